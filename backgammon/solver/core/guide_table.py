"""The guide table of each side's mean rolls with best play. It is exact within its limits, and steers play beyond."""

import numpy as np
from numpy.typing import NDArray

from ...dice import AVERAGE_ROLL
from ...position import CHECKERS, HOME, OFF
from .compiled import Floats, Ints, helper, kernel, smaller
from .moves import DICE, ROLL_CHANCES, ROLL_COUNT, can_move
from .numbering import FURTHEST, CheckerRows, fill, locate, new_side, numbering, unpack

GUIDE = numbering(1, [CHECKERS] * HOME + [6, 4, 2, 2, 2, 1, 1])
"""A side that is all home has the same number here as its key."""

_ROW = 1 + 3 * HOME


@helper
def rolls_needed(side: CheckerRows, top: int, mean_rolls: Floats) -> float:
    """Returns a side's mean rolls. A side beyond the limits also pays for the pips that bring it within them."""
    number, excess = locate(side, top, GUIDE)
    return mean_rolls[number] + excess / AVERAGE_ROLL  # type: ignore[no-any-return]


@kernel
def rolls_needed_by(keys: Ints, mean_rolls: Floats) -> Floats:
    side, rolls = new_side(), np.zeros(len(keys), dtype=np.float32)
    for index in range(len(keys)):
        rolls[index] = rolls_needed(side, unpack(keys[index], side), mean_rolls)
    return rolls


def build_guide() -> Floats:
    """Builds the guide a die at a time, so that whole plays are never listed."""
    pips = _pips()
    sizes = np.bincount(pips)
    # A move loses at most 6 pips, so only the last few pip counts' working is kept, in a ring of rows.
    ring = int(np.convolve(sizes, np.ones(HOME + 1, dtype=np.int64)).max())
    least = np.zeros((ring + 1, _ROW), dtype=np.float32)
    row_of = np.zeros(GUIDE.size, dtype=np.int32)
    mean_rolls = np.zeros(GUIDE.size, dtype=np.float32)
    done = 0
    for count in range(1, len(sizes)):
        numbers = np.flatnonzero(pips == count)
        row_of[numbers] = 1 + np.arange(done, done + len(numbers)) % ring  # Row 0 is for the finished side.
        _solve(numbers, row_of, least, mean_rolls)
        done += len(numbers)
    return mean_rolls


@kernel
def _pips() -> CheckerRows:
    side, pips = new_side(), np.zeros(GUIDE.size, dtype=np.uint8)
    for number in range(GUIDE.size):
        for point in range(fill(side, number, GUIDE) + 1):
            pips[number] += point * side[point]
    return pips


@kernel
def _solve(numbers: Ints, row_of: NDArray[np.int32], least: Floats, mean_rolls: Floats) -> None:
    """Solves these sides. A side's row of `least` gets the lowest mean it can reach with some dice left to play."""
    side, after = new_side(), np.zeros((HOME + 1, CHECKERS), dtype=np.uint32)
    moves, to_bear_off = np.zeros(HOME + 1, dtype=np.int64), np.zeros(FURTHEST + 1, dtype=np.int64)
    both = np.zeros((HOME + 1, HOME + 1), dtype=np.float32)  # It is indexed [first die, second die].
    for number in numbers:
        last, row = fill(side, number, GUIDE), row_of[number]
        _costs_to_bear_off(side, last, to_bear_off)
        for die in range(1, HOME + 1):
            moves[die] = 0
            for start in range(1, last + 1):
                if can_move(side, start, die, last):
                    after[die, moves[die]] = row_of[
                        number - to_bear_off[start] + to_bear_off[max(start - die, OFF)]
                    ]
                    moves[die] += 1
        for die in range(1, HOME + 1):
            rows = after[die, : moves[die]]
            for second in range(1, HOME + 1):
                both[die, second] = _least(least, rows, _column(1, second))
            for more in range(3):
                least[row, _column(more + 1, die)] = _least(least, rows, _column(more, die))

        mean = 1.0
        for roll in range(ROLL_COUNT):
            high, low = DICE[roll, 0], DICE[roll, 1]
            if high == low:
                mean += ROLL_CHANCES[roll] * _least(least, after[high, : moves[high]], _column(3, high))
            else:
                mean += ROLL_CHANCES[roll] * smaller(both[high, low], both[low, high])
        mean_rolls[number] = least[row, _column(0, 0)] = mean


@helper
def _column(dice: int, die: int) -> int:
    """Returns the column in which a row keeps its figure for up to three more dice, all showing `die`."""
    return (dice - 1) * HOME + die if dice else 0


@helper
def _costs_to_bear_off(side: CheckerRows, last: int, costs: Ints) -> None:
    """Fills in how far the side's number falls from each point to off. A move costs one entry minus another."""
    tail = CHECKERS - side[OFF]
    for point in range(1, last + 1):
        costs[point] = costs[point - 1] + GUIDE.terms[point, tail] - GUIDE.terms[point, tail - 1]
        tail -= side[point]


@helper
def _least(least: Floats, rows: NDArray[np.uint32], column: int) -> np.float32:
    lowest = np.float32(np.inf)
    for index in range(len(rows)):
        lowest = smaller(lowest, least[rows[index], column])
    return lowest
