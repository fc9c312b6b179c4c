"""A position as it would be after a change that a member has typed."""

from dataclasses import dataclass, replace

from ..cube import after_take
from ..plays import Play
from ..position import Position, PositionError
from .edits import with_checkers, with_named_cube
from .notation import read_dice, read_play_of_any_roll
from .score import with_score

_NO_DICE = ("none", "no", "0", "00")


@dataclass(frozen=True, slots=True)
class WhatIf:
    before: Position
    after: Position
    edits: tuple[str, ...] = ()  # These describe the changes to the checkers, in words.
    made: Play | None = None  # After this play, the other side is on roll.
    tried: Play | None = None  # This play is only to be graded, so the same side stays on roll.


@dataclass(frozen=True, slots=True)
class Change:
    """A change to a position. Each part is as it was typed, or empty, and they are applied in this order."""

    checkers: str = ""
    score: str = ""
    cube: str = ""
    dice: str = ""
    play: str = ""
    makes_play: bool = True

    def applied_to(self, before: Position) -> WhatIf:
        """Applies the change to a position. Raises PositionError, which names the fault."""
        position, edits = before, list[str]()
        if self.checkers:
            position, edits = with_checkers(position, self.checkers)
        if self.score:
            position = with_score(position, self.score)
        if self.cube:
            position = with_named_cube(position, self.cube)
        if self.dice.lower() in _NO_DICE:
            position = replace(position, dice=None)
        elif self.dice:
            position = replace(_once_taken(position), dice=read_dice(self.dice))
        if not self.play:
            return WhatIf(before, position, tuple(edits))
        if position.finished:
            raise PositionError("The game is over, so there is no play to make.")
        roll, play = read_play_of_any_roll(self.play, position)
        position = replace(_once_taken(position), dice=roll)
        if self.makes_play:
            return WhatIf(before, play.applied_to(position), tuple(edits), made=play)
        return WhatIf(before, position, tuple(edits), tried=play)


def _once_taken(position: Position) -> Position:
    """Takes any pending double, since the dice are rolled after a double only if it was taken."""
    return after_take(position) if position.offer else position
