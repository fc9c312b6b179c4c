"""Describes a member's change to a position, as it was read."""

from pippish.backgammon.dice import roll_name
from pippish.backgammon.typed.what_if import WhatIf

from .blocks import Code, Note, Text
from .describe import cube_state, stakes

WHAT_IF = "What if: "


def change_note(what_if: WhatIf) -> Note:
    before, after = what_if.before, what_if.after
    unmoved = after.turned() if what_if.made else after
    changes: list[Text] = list(what_if.edits)
    if (before.away, before.crawford) != (unmoved.away, unmoved.crawford):
        changes.append(
            f"{before.names[0]} is {stakes(unmoved)}" if _is_uneven(unmoved.away) else stakes(unmoved)
        )
    if (before.cube, before.owner) != (unmoved.cube, unmoved.owner):
        changes.append(cube_state(unmoved))
    if what_if.made:
        then = "" if after.finished else f", and {after.names[0]} is on roll"
        changes.append((f"{before.names[0]} plays ", Code(str(what_if.made)), then))
    elif sorted(before.dice or ()) != sorted(after.dice or ()):
        changes.append(f"{after.names[0]} rolls {roll_name(after.dice)}" if after.dice else "before the roll")
    if what_if.tried:
        changes.append(("the play is ", Code(str(what_if.tried))))
    first, *others = changes or ["nothing changes"]
    return Note((WHAT_IF, first, *(("; ", change) for change in others)))


def _is_uneven(away: tuple[int, int] | None) -> bool:
    return away is not None and away[0] != away[1]
