"""The rolls that hit a blot or enter from the bar."""

from dataclasses import dataclass
from typing import NamedTuple

from .dice import ROLLS, ways_of
from .plays import Play, legal_plays
from .position import BAR, HOME, Dice, Position, Side, side

PointMask = int
"""A set of points as bits, numbered for the roller."""


class Blot(NamedTuple):
    point: int  # This is in the roller's numbering.
    rolls: tuple[Dice, ...]  # These rolls hit it.

    @property
    def ways(self) -> int:
        return ways_of(self.rolls)


@dataclass(frozen=True, slots=True)
class Shots:
    """The roller's hitting rolls."""

    blots: tuple[Blot, ...]  # Every opposing blot is here, in range or not, from the highest point down.

    @property
    def at_any(self) -> int:
        return ways_of({roll for blot in self.blots for roll in blot.rolls})


def shots(position: Position) -> Shots:
    """Finds, for each of the opponent's blots, the rolls with which some legal play hits it."""
    board = _Board(position.roller, position.opponent)
    landings = {roll: board.landings(roll) for roll in ROLLS}
    blots = [
        Blot(point, tuple(roll for roll in ROLLS if landings[roll] & 1 << point))
        for point in range(BAR - 1, 0, -1)
        if board.blots & 1 << point
    ]
    return Shots(tuple(blots))


def shots_left_by(play: Play, *, on_points: PointMask = ~0) -> int:
    """Returns how many of the opponent's 36 rolls hit after this play."""
    board = _Board(play.opponent, play.roller)
    blots = board.blots & on_points
    return ways_of(roll for roll in ROLLS if blots and board.landings(roll) & blots)


def shots_that_matter(play: Play) -> int:
    """Leaves out the hits inside the opponent's home, which players do not count since they lose so little ground."""
    return shots_left_by(play, on_points=~0 << HOME + 1)


def exposure(play: Play) -> tuple[int, int]:
    """Sorts plays with the safest first."""
    return shots_that_matter(play), shots_left_by(play)


def blots_left_by(play: Play) -> list[Blot]:
    """Lists the blots that can be hit after this play, the most exposed first, numbered for the player who made it."""
    in_range = (blot for blot in shots(Position(play.opponent, play.roller)).blots if blot.rolls)
    return sorted((blot._replace(point=BAR - blot.point) for blot in in_range), key=lambda blot: -blot.ways)


def most_at_risk(blots: list[Blot]) -> list[Blot]:
    """Orders a player's blots by the ground that each stands to lose, counting how often it is hit."""
    return sorted(blots, key=lambda blot: -blot.ways * (BAR - blot.point))


class _Board:
    """A board that tracks only where checkers can land, since listing every play of every roll is too slow to do
    for each candidate play. It asks the move generator when the duty to use both dice may forbid a move.
    """

    def __init__(self, ours: Side, theirs: Side) -> None:
        self._sides, self._on_bar = (ours, theirs), ours[BAR]
        self._ours = sum(1 << point for point in range(1, BAR) if ours[point])
        self._open = sum(1 << point for point in range(1, BAR) if theirs[BAR - point] < 2)
        self.blots: PointMask = sum(1 << point for point in range(1, BAR) if theirs[BAR - point] == 1)
        self._scarce = {
            die for die in range(1, 7) if self._step(self._ours, die).bit_count() < 2 - self._on_bar
        }

    def _step(self, points: PointMask, die: int) -> PointMask:
        return points >> die & self._open

    def landings(self, roll: Dice) -> PointMask:
        high, low = roll
        if high == low:
            return self._with_double(high)
        if self._on_bar > 1:
            return self._step(1 << BAR, high) | self._step(1 << BAR, low)
        if high in self._scarce or low in self._scarce:
            return sum(
                {1 << move.end for play in legal_plays(Position(*self._sides), roll) for move in play.moves}
            )
        landed = 0
        for first, second in (roll, (low, high)):
            if after_first := self._step(1 << BAR if self._on_bar else self._ours, first):
                landed |= after_first | self._step(self._ours | after_first, second)
        return landed

    def _with_double(self, die: int) -> PointMask:
        landed = self._step(1 << BAR, die) if self._on_bar else 0
        if self._on_bar and not landed:
            return 0
        for _ in range(4 - self._on_bar):
            landed |= self._step(self._ours | landed, die)
        return landed


def entering_rolls(closed: int, checkers: int) -> int:
    """Returns how many of the 36 rolls enter this many checkers against this many closed points."""
    open_points = HOME - closed
    return {1: 36 - closed**2, 2: open_points**2, 3: open_points, 4: open_points}.get(checkers, 0)


def closed_points(position: Position) -> int:
    """Counts the closed points in the board that the roller must enter."""
    return sum(count > 1 for count in position.opponent[1 : HOME + 1])


def open_board_shots(distance: int) -> Shots:
    """Returns the shots at a lone blot from 1 to 24 away, with nothing in between."""
    return shots(Position(side([BAR]), side([distance])))
