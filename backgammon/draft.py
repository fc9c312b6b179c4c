"""A position that is still being set up. Unlike a Position, it may be empty or have too many checkers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from .ids.xgid import read_board, write_board
from .match import OPENING
from .position import BAR, CHECKERS, Colour, Dice, Offer, Position, PositionError, Side, side, signed_sides


@dataclass(frozen=True, slots=True)
class Draft:
    white: Side  # A side with too many checkers has fewer than none off.
    black: Side
    conditions: Position = OPENING  # Only its turn, dice, cube and score count.

    @classmethod
    def of(cls, position: Position) -> Self:
        white, black = position.sides if position.colour is Colour.WHITE else position.sides[::-1]
        return cls(white, black, replace(position, roller=OPENING.roller, opponent=OPENING.opponent))

    @classmethod
    def from_counts(cls, counts: Sequence[int]) -> Self:
        """Reads 26 counts in the order of an XGID's board, with White's positive."""
        return cls(*signed_sides(counts))

    @classmethod
    def from_xgid(cls, xgid: str) -> Self:
        board, _, fields = xgid.partition(":")
        return cls(*read_board(board), Position.from_xgid(f"{write_board(*OPENING.sides)}:{fields}"))

    def to_xgid(self) -> str:
        """Writes an XGID with no prefix, whose board need not be legal."""
        _, _, fields = self.conditions.to_xgid().partition(":")
        return f"{write_board(self.white, self.black)}:{fields}"

    def checkers(self, colour: Colour) -> Side:
        return self.white if colour is Colour.WHITE else self.black

    def position(self) -> Position:
        """Raises PositionError if the board is empty, or a side has too many checkers."""
        roller = self.conditions.colour
        return replace(self.conditions, roller=self.checkers(roller), opponent=self.checkers(roller.other))

    @property
    def fault(self) -> str | None:
        """Says why this is not yet a game that can be judged."""
        try:
            position = self.position()
        except PositionError as error:
            return str(error)
        if position.finished:
            return f"{position.names[position.off.index(CHECKERS)]} has no checkers on the board."
        return None

    def with_checkers(self, colour: Colour, point: int, count: int) -> Self:
        """Puts so many checkers on one of this side's points, in place of whatever was there."""
        ours, theirs = _with_count(self.checkers(colour), point, count), self.checkers(colour.other)
        if count and point != BAR:
            theirs = _with_count(theirs, BAR - point, 0)
        white, black = (ours, theirs) if colour is Colour.WHITE else (theirs, ours)
        return replace(self, white=white, black=black)

    def with_turn(self, roller: Colour, dice: Dice | None = None, offer: Offer | None = None) -> Self:
        conditions = self.conditions if self.conditions.colour is roller else self.conditions.turned()
        return replace(self, conditions=replace(conditions, dice=dice, offer=offer))

    def with_board_of(self, other: "Draft") -> Self:
        return replace(self, white=other.white, black=other.black)

    def renumbered(self, numbers: Sequence[int]) -> Self:
        """Gives each side, on each point from OFF to BAR, the checkers that it had on `numbers[point]`."""
        white, black = (
            tuple(checkers[number] for number in numbers) for checkers in (self.white, self.black)
        )
        return replace(self, white=white, black=black)


def _with_count(checkers: Side, point: int, count: int) -> Side:
    in_play = [*checkers[1:point], count, *checkers[point + 1 :]]
    return (CHECKERS - sum(in_play), *in_play)


EMPTY = Draft(side([]), side([]))
STARTING = Draft.of(OPENING)
