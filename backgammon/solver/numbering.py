"""One side's race positions as NumPy arrays, numbered so that a move is a subtraction.

Many positions are held as `tails[k, i]`: how many checkers position i has on point k + 1 or higher.
Moving a checker from point a to point b takes one from rows b to a - 1. A position's rank is a sum with
one term for each row (the combinatorial number system), so a move lowers it by a difference of two
running totals. Ranks run from 0, all off, through positions with ever more checkers.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..position import CHECKERS, HOME, Side

# NumPy's stubs cannot follow dtypes through bincount and unique, so these two are for the reader.
Ints = NDArray[Any]
Floats = NDArray[Any]
Flags = NDArray[np.bool_]

BOARD = 24
_COUNTS = np.arange(CHECKERS + 1)


class Numbering:
    """Ranks the positions with at most `limits[k]` checkers on point k + 1 or higher.

    Any other position gets the rank that it would have with its excess checkers moved in.
    """

    def __init__(self, limits: Sequence[int]) -> None:
        self.points = len(limits)
        self.limits = np.pad(limits, (0, BOARD - self.points)).astype(np.int8)[:, None]
        self._terms = np.zeros((BOARD, CHECKERS + 1), dtype=np.int64)
        at_most = np.ones(CHECKERS + 1, dtype=np.int64)
        for row in reversed(range(self.points)):
            exactly = at_most * (limits[row] >= _COUNTS)
            at_most = np.cumsum(exactly)
            self._terms[row] = (at_most - exactly)[np.minimum(_COUNTS, limits[row])]
        self._at_most = at_most
        self.steps = np.diff(self._terms, prepend=0).astype(np.int32)

    def count(self, checkers: int = CHECKERS) -> int:
        """How many positions have this many checkers or fewer. They hold the lowest ranks."""
        return int(self._at_most[checkers])

    def rank(self, tails: Ints) -> Ints:
        total: Ints = np.zeros(tails.shape[1], dtype=np.int64)
        for terms, row in zip(self._terms[: self.points], tails, strict=False):
            total += terms.take(row)
        return total

    def unrank(self, ranks: Ints) -> Ints:
        tails = np.empty((self.points, len(ranks)), dtype=np.int8)
        for row in range(self.points):
            terms = self._terms[row, : self.limits[row, 0] + 1]
            tails[row] = checkers = terms.searchsorted(ranks, side="right") - 1
            ranks = ranks - terms[checkers]
        return tails


AT_HOME = Numbering([CHECKERS] * HOME)
ANYWHERE = Numbering([CHECKERS] * BOARD)


def tails_of(sides: Sequence[Side]) -> Ints:
    counts = np.array(sides, dtype=np.int8).T
    return np.cumsum(counts[BOARD:0:-1], axis=0, dtype=np.int8)[::-1]


class Moves:
    """Every one-die move in many positions. Results are indexed [point moved from - 1, position]."""

    def __init__(self, tails: Ints, numbering: Numbering) -> None:
        # Row p holds what the rank loses when a checker goes all the way from point p to off.
        self._to_bear_off = np.zeros((len(tails) + 1, tails.shape[1]), dtype=np.int32)
        for row, checkers in enumerate(tails):
            np.add(
                self._to_bear_off[row], numbering.steps[row].take(checkers), out=self._to_bear_off[row + 1]
            )
        self._after_bearing_off = numbering.rank(tails).astype(np.int32) - self._to_bear_off[1:]
        higher = np.zeros_like(tails)
        higher[:-1] = tails[1:]
        self._occupied = tails > higher
        self._is_rearmost = higher == 0

    def ranks(self, die: int) -> Ints:
        """The rank after each move. It means nothing where the move is illegal."""
        after: Ints = self._after_bearing_off.copy()
        after[die:] += self._to_bear_off[1:-die]
        return after

    def legal(self, die: int) -> Flags:
        legal: Flags = self._occupied.copy()
        legal[: die - 1] &= self._is_rearmost[: die - 1]
        legal[die - 1] &= self._is_rearmost[HOME - 1]
        return legal
