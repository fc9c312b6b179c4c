"""Says how a member's words were read: what they change, and what they ask."""

from collections.abc import Sequence

from pippish.backgammon.dice import roll_name
from pippish.backgammon.game import Action
from pippish.backgammon.phrases import joined
from pippish.backgammon.typed.named_plays import NamedPlay, Wanted
from pippish.backgammon.typed.notation import written
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import Happened, WhatIf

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
    Asks.COUNTS: "for a figure",
    Asks.PLAYS: "for the top plays",
    Asks.NEXT: "about the rolls that leave a shot",
    Asks.FLIPS: "where the decision flips",
    Asks.PLAY_ON: "to play it out",
    Asks.VOTE: "for a vote",
    Asks.SAVE: "to save it",
}
_CHOSEN = {
    Action.DOUBLE: "doubling",
    Action.NO_DOUBLE: "not doubling",
    Action.TAKE: "taking",
    Action.PASS: "passing",
}


def change_note(what_if: WhatIf, asks: Asks = Asks.VERDICT, chosen: Action | None = None) -> Note:
    """Never names a play that the bot chose, since the note stands outside any spoiler."""
    changes = [*_board(what_if), *_conditions(what_if), *_plays_and_dice(what_if)]
    asked = f"what {_CHOSEN[chosen]} costs" if chosen else _ASKED[asks]
    if not changes:
        return Note(f"You asked {asked}.")
    if chosen or asks is not Asks.VERDICT:
        changes.append(f"you asked {asked}")
    first, *others = changes
    return Note((WHAT_IF, first, *(("; ", change) for change in others)))


def unused_note(unused: Sequence[str]) -> str:
    """The words are from a fixed list, or are numbers, so they are safe to repeat."""
    return f"I couldn't use {joined(f'“{words[:30]}”' for words in unused[:3])} there"


def _board(what_if: WhatIf) -> list[Text]:
    is_restarted = not what_if.edits and what_if.changed.sides not in (
        what_if.before.sides,
        what_if.before.sides[::-1],
    )
    return ["from the start"] if is_restarted else list(map(str, what_if.edits))


def _conditions(what_if: WhatIf) -> list[Text]:
    before, after = what_if.before, what_if.changed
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
    changes: list[Text] = list(map(_happened, what_if.happened))
    rolls = f"{after.names[0]} rolls {roll_name(after.dice)}" if after.dice else ""
    if changes and not after.finished:
        changes[-1] = changes[-1], f", and {rolls or f'{after.names[0]} is on roll'}"
    elif before.roll != after.roll and not changes:
        changes.append(rolls or "before the roll")
    if named := [each for each in what_if.named if each.part != Wanted()]:
        first, *others = named
        changes.append(
            (
                "the play is ",
                _as_given(first),
                *((" or ", _as_given(each)) for each in others),
                _completion(*named),
            )
        )
    return changes


def _happened(step: Happened) -> Text:
    name = step.position.names[0]
    if not isinstance(step.what, NamedPlay):
        return f"{name} dances"
    if step.what.is_picked and step.what.part and not step.what.part.legs:
        assert step.position.dice
        return f"with {roll_name(step.position.dice)} {name} plays ", _as_given(step.what)
    return f"{name} plays ", _as_given(step.what), _completion(step.what)


def _as_given(named: NamedPlay) -> Text:
    if not named.part or not (named.is_picked or named.part.legs):
        return Code(str(named.play))
    legs, aims = named.part
    which = f" that {joined(map(str, aims))}" if aims else ""
    return (Code(written(legs)), which) if legs else f"the best{which}"


def _completion(*named: NamedPlay) -> str:
    is_partial = any(each.part and each.part.legs for each in named)
    return ", with the rest played in the best way" if is_partial else ""
