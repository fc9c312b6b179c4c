"""Computes the tables of dice odds."""

from collections import Counter
from typing import NamedTuple

from .dice import ROLLS, moves_in, ways
from .position import BAR, CHECKERS, HOME, Dice, Owner, Position, side
from .shots import entering_rolls, open_board_shots
from .solution import Solution
from .solver import solve

MOST_ROLLS = 8


class HitOdds(NamedTuple):
    distance: int
    ways: int
    rolls: tuple[Dice, ...]


class EnteringOdds(NamedTuple):
    closed_points: int
    enter_one: int
    enter_two: int


class PipOdds(NamedTuple):
    pips: int
    exactly: int
    at_least: int


class NRollRace(NamedTuple):
    """A money race with every checker on the ace point, solved with the cube centred and with it owned."""

    rolls: tuple[int, int]
    centred: Solution
    owned: Solution


def hit_odds(distance: int) -> HitOdds:
    """Returns the rolls that hit a blot from 1 to 24 away, with nothing in between."""
    [blot] = open_board_shots(distance).blots
    return HitOdds(distance, blot.ways, blot.rolls)


def all_hit_odds() -> list[HitOdds]:
    return [hit_odds(distance) for distance in range(1, BAR)]


def entering_odds() -> list[EnteringOdds]:
    return [
        EnteringOdds(closed, entering_rolls(closed, 1), entering_rolls(closed, 2))
        for closed in range(1, HOME + 1)
    ]


def pip_odds() -> list[PipOdds]:
    """Returns the odds of each total that a roll can give, lowest first."""
    by_pips: Counter[int] = Counter()
    for roll in ROLLS:
        by_pips[sum(moves_in(roll))] += ways(roll)
    return [
        PipOdds(pips, exactly, sum(count for total, count in by_pips.items() if total >= pips))
        for pips, exactly in sorted(by_pips.items())
    ]


def n_roll_race(rolls: tuple[int, int]) -> NRollRace:
    """Solves a race in which each side has from 1 to MOST_ROLLS rolls left."""
    roller, opponent = (side([1] * min(2 * count, CHECKERS)) for count in rolls)
    owned = Position(roller, opponent, cube=2, owner=Owner.ROLLER)
    return NRollRace(rolls, solve(Position(roller, opponent)), solve(owned))
