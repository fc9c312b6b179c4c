"""Says how a member's words were read: what they change, and what they ask."""

from pippish.backgammon.dice import roll_name
from pippish.backgammon.typed.named_plays import NamedPlay
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import WhatIf

from .blocks import Code, Note, Text
from .describe import cube_state, stakes

WHAT_IF = "What if: "

_ASKED = {
    Asks.VERDICT: "for the verdict as it stands",
    Asks.WHY: "why",
    Asks.ROLLS: "about each roll",
    Asks.SCORES: "about each score",
    Asks.ROLLOUT: "for a rollout",
    Asks.SHOTS: "about the shots",
    Asks.METHODS: "about the counts",
    Asks.IDS: "for the IDs",
}


def change_note(what_if: WhatIf, asks: Asks = Asks.VERDICT) -> Note:
    """Never names a play that the bot chose, since the note stands outside any spoiler."""
    changes = [*what_if.edits, *_conditions(what_if), *_plays_and_dice(what_if)]
    if not changes:
        return Note(f"You asked {_ASKED[asks]}.")
    if asks is not Asks.VERDICT:
        changes.append(f"you asked {_ASKED[asks]}")
    first, *others = changes
    return Note((WHAT_IF, first, *(("; ", change) for change in others)))


def _conditions(what_if: WhatIf) -> list[Text]:
    before, after = what_if.before, what_if.made_in or what_if.after
    changes: list[Text] = []
    if before.colour is not after.colour:
        changes.append(f"{after.names[0]} is on roll")
        before = before.turned()
    if (before.away, before.crawford) != (after.away, after.crawford):
        is_uneven = after.away is not None and after.away[0] != after.away[1]
        changes.append(f"{after.names[0]} is {stakes(after)}" if is_uneven else stakes(after))
    if not after.away and before.jacoby != after.jacoby:
        changes.append("the Jacoby rule" if after.jacoby else "no Jacoby rule")
    if not after.away and before.beavers != after.beavers:
        changes.append("beavers" if after.beavers else "no beavers")
    if (before.cube, before.owner) != (after.cube, after.owner):
        changes.append(cube_state(after))
    return changes


def _plays_and_dice(what_if: WhatIf) -> list[Text]:
    before, after = what_if.before, what_if.after
    rolls = f"{after.names[0]} rolls {roll_name(after.dice)}" if after.dice else ""
    if what_if.made:
        on_roll = f"{after.names[0]} is on roll"
        then = "" if after.finished else f", and {rolls or on_roll}"
        return [(f"{after.names[1]} plays ", _as_given(what_if.made), _completion(what_if.made), then)]
    changes: list[Text] = []
    if sorted(before.dice or ()) != sorted(after.dice or ()):
        changes.append(rolls or "before the roll")
    if not what_if.named:
        return changes
    first, *others = what_if.named
    if first.aim:
        return [*changes, f"the play is the best that {first.aim.verb}"]
    rivals = ((" or ", _as_given(each)) for each in others)
    return [*changes, ("the play is ", _as_given(first), *rivals, _completion(*what_if.named))]


def _as_given(named: NamedPlay) -> Code:
    return Code(named.part or str(named.play))


def _completion(*named: NamedPlay) -> str:
    return ", with the rest played in the best way" if any(each.part for each in named) else ""
