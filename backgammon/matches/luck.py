"""Luck: what a roll was worth, less what an average roll would have been."""

from collections.abc import Mapping
from typing import NamedTuple

from ..dice import ROLLS, ways
from ..game import Turn
from ..match_table import chance_after, covers
from ..position import Dice, Position


class Roll(NamedTuple):
    game: int
    move: int
    player: int
    dice: Dice
    luck: float  # This is in equity scaled to the cube, as XG gives it.
    swing: float  # This is the same in match winning chances or, with no match table, in points.

    @classmethod
    def of(cls, turn: Turn, luck: float) -> "Roll":
        assert turn.position.dice
        return cls(turn.game, turn.move, turn.roller, turn.position.dice, luck, luck * _stake(turn.position))


def average_equity(equities: Mapping[Dice, float], *, with_doubles: bool = True) -> float:
    """`equities` has the equity after each roll's best play."""
    rolls = [roll for roll in ROLLS if with_doubles or roll[0] != roll[1]]
    return sum(ways(roll) * equities[roll] for roll in rolls) / sum(map(ways, rolls))


def _stake(position: Position) -> float:
    if not position.away or not covers(position):
        return position.cube
    return (chance_after(position.away, position.cube) - chance_after(position.away, -position.cube)) / 2
