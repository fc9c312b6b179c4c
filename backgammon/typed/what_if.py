"""A position as it would be after a change that a member has typed."""

from dataclasses import dataclass, replace

from ..cube import after_take
from ..plays import Play
from ..position import Colour, Position, PositionError
from .edits import with_checkers, with_named_cube
from .named_plays import MOST_NAMED, Aim, BestOf, NamedPlay, no_judge, plays_for_and_against, read_named_play
from .notation import read_dice
from .score import with_score

NO_DICE = ("none", "no", "0", "00")


@dataclass(frozen=True, slots=True)
class WhatIf:
    before: Position
    after: Position
    edits: tuple[str, ...] = ()  # These describe the changes to the checkers, in words.
    made: NamedPlay | None = None  # After this play, the other side is on roll.
    made_in: Position | None = None  # This has every change but the play that was made.
    named: tuple[NamedPlay, ...] = ()  # These are only to be graded, so the same side stays on roll.

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(dict.fromkeys(each.play for each in self.named))

    def plays_with(self, earlier: tuple[Play, ...]) -> tuple[Play, ...]:
        """Returns the plays that were named, or else any earlier ones that are still plays of this position."""
        before, after = self.before, self.after
        is_same_roll = before.sides == after.sides and sorted(before.dice or ()) == sorted(after.dice or ())
        return self.plays or (earlier if is_same_roll else ())


@dataclass(frozen=True, slots=True)
class Change:
    """A change to a position. Each part is as it was typed, or empty."""

    checkers: str = ""
    score: str = ""
    cube: str = ""
    dice: str = ""
    play: str = ""
    makes_play: bool = True
    rivals: tuple[str, ...] = ()  # These are to be graded beside a play that is not made.
    aim: Aim | None = None
    reply: str = ""  # The other side rolls these dice after a play that is made.
    on_roll: Colour | None = None  # This comes first, so the score is from this player's side.
    jacoby: bool | None = None
    beavers: bool | None = None

    def applied_to(self, before: Position, best_of: BestOf = no_judge) -> WhatIf:
        """Raises PositionError, which names the fault, or UnsettledPlayError if it needs `best_of` and has none."""
        position, edits = before, list[str]()
        if self.on_roll is before.colour.other:
            position = replace(before.turned(), dice=before.dice)
        if self.checkers:
            position, edits = with_checkers(position, self.checkers)
        what_if = WhatIf(before, self._with_conditions(position), tuple(edits))
        if not self.play and not self.aim:
            return what_if
        if what_if.after.finished:
            raise PositionError("The game is over, so there is no play to make.")
        position, named = self._named_plays(what_if.after, best_of)
        if not self.makes_play:
            return replace(what_if, after=position, named=tuple(named))
        after = named[0].play.applied_to(position)
        if self.reply and not after.finished:
            after = replace(after, dice=read_dice(self.reply))
        return replace(what_if, after=after, made=named[0], made_in=position)

    def _with_conditions(self, position: Position) -> Position:
        if self.score:
            position = with_score(position, self.score)
        if self.jacoby is not None:
            position = replace(position, jacoby=self.jacoby)
        if self.beavers is not None:
            position = replace(position, beavers=self.beavers)
        if self.cube:
            position = with_named_cube(position, self.cube)
        if self.dice.lower() in NO_DICE:
            return replace(position, dice=None)
        if self.dice:
            return replace(_once_taken(position), dice=read_dice(self.dice))
        return position

    def _named_plays(self, position: Position, best_of: BestOf) -> tuple[Position, list[NamedPlay]]:
        """Also returns the position with its dice, which the first play may have had to show."""
        if self.aim:
            return position, plays_for_and_against(self.aim, position, best_of)
        if len(self.rivals) >= MOST_NAMED:
            raise PositionError(f"I can compare up to {MOST_NAMED} plays at once.")
        named = []
        for text in (self.play, *self.rivals):
            roll, play = read_named_play(text, position, best_of)
            position = replace(_once_taken(position), dice=roll)
            named.append(play)
        return position, named


def _once_taken(position: Position) -> Position:
    """Takes any pending double, since the dice are rolled after a double only if it was taken."""
    return after_take(position) if position.offer else position
