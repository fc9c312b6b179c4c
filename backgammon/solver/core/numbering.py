"""One side's checkers in a race, and the numbers that stand for them in tables.

A side is an array of counts by point, from OFF to 24. Its *tail* at a point is how many checkers are on that
point or a higher one. Sides are numbered in the order of their tails, the highest point's first. So every move
lowers the number, side 0 has finished, and the sides that are all home come before any other.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...position import BAR, CHECKERS, HOME, OFF, Side
from .compiled import Floats, Ints, helper, kernel, maker

CheckerRows = NDArray[np.uint8]

FURTHEST = 24
WINNERS_HOME = 19  # A loser with a checker on this point or beyond is backgammoned.
FINISHED = 0
HOME_SIDES = comb(CHECKERS + HOME, HOME)
"""The sides that are all home have the keys below this."""


class Numbering(NamedTuple):
    """Numbers the sides whose tails keep within some limits. The tables are indexed [point, tail].

    Any other side gets the number that it would have with its excess checkers moved in.
    """

    lowest: int  # Checkers below this point are not told apart.
    size: int
    limits: Ints
    before: Ints  # This counts the ways to go on downwards from this point with a smaller tail here.
    terms: Ints  # A side's number is the sum of these over its points.
    excess: Floats  # The sum of these over a side's points is the pips that were moved in.


def numbering(lowest: int, limits: list[int], *, lowest_pip: float = 1) -> Numbering:
    """Builds a numbering. `limits` are the largest tails from `lowest` up. A pip from there costs `lowest_pip`."""
    by_point = np.zeros(FURTHEST + 1, dtype=np.int64)
    by_point[lowest : lowest + len(limits)] = limits
    tails = np.arange(CHECKERS + 1)
    before, terms = np.zeros((2, FURTHEST + 1, CHECKERS + 1), dtype=np.int64)
    excess = np.zeros((FURTHEST + 1, CHECKERS + 1), dtype=np.float32)
    ways_on = np.ones(CHECKERS + 1, dtype=np.int64)  # This counts the ways on from each tail at this point.
    for point in range(lowest, FURTHEST + 1):
        allowed = np.where(tails <= by_point[point], ways_on, 0)
        clipped = np.minimum(tails, by_point[point])
        before[point] = allowed.cumsum() - allowed
        terms[point] = before[point, clipped] - before[point - 1, clipped]
        excess[point] = tails - clipped
        ways_on = allowed.sum() - before[point]
    excess[lowest] *= lowest_pip
    return Numbering(lowest, int(ways_on[0]), by_point, before, terms, excess)


KEYS = numbering(1, [CHECKERS] * FURTHEST)
"""This numbering gives every side a number of its own, which is called its *key*."""


@helper
def locate(side: CheckerRows, top: int, within: Numbering) -> tuple[int, float]:
    """Returns a side's number, and the pips by which it exceeds the limits. It must have no checker above `top`."""
    tail, number, excess = 0, 0, 0.0
    for point in range(top, within.lowest - 1, -1):
        tail += side[point]
        number += within.terms[point, tail]
        excess += within.excess[point, tail]
    return number, excess


@helper
def fill(side: CheckerRows, number: int, within: Numbering) -> int:
    """Fills `side` with the side of this number, and returns its rearmost point. Uncounted checkers are OFF."""
    tail, top = 0, OFF
    for point in range(FURTHEST, OFF, -1):
        above = tail
        if point >= within.lowest:
            number += within.before[point, above]
            while tail < within.limits[point] and within.before[point, tail + 1] <= number:
                tail += 1
            number -= within.before[point, tail]
        side[point] = tail - above
        if tail and not above:
            top = point
    side[OFF] = CHECKERS - tail
    return top


@maker
def new_side() -> CheckerRows:
    return np.zeros(FURTHEST + 1, dtype=np.uint8)


@helper
def key_of(side: CheckerRows, top: int) -> int:
    return locate(side, top, KEYS)[0]


@helper
def unpack(key: int, side: CheckerRows) -> int:
    """Fills `side` with the side of this key, and returns its rearmost point."""
    return fill(side, key, KEYS)


@kernel
def _keys_of(sides: CheckerRows) -> Ints:
    keys = np.zeros(len(sides), dtype=np.int64)
    for index in range(len(sides)):
        keys[index] = key_of(sides[index], FURTHEST)
    return keys


@kernel
def _sides_of(keys: Ints) -> CheckerRows:
    sides = np.zeros((len(keys), BAR + 1), dtype=np.uint8)
    for index in range(len(keys)):
        unpack(keys[index], sides[index])
    return sides


def keys_of(sides: Sequence[Side]) -> Ints:
    return _keys_of(np.array(sides, dtype=np.uint8))


def sides_of(keys: Ints) -> list[Side]:
    return [tuple(side) for side in _sides_of(keys).tolist()]
