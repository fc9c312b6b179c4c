"""One-sided tables: how many rolls a side needs, and its best play for each roll.

Each is filled in order of pips and one die at a time, from the best that one, two or three further
dice can do, so that whole plays are never listed.
"""

from collections.abc import Iterator

import numpy as np

from ..dice import ROLLS, ways
from ..position import CHECKERS
from .cache import Arrays, CachedTable
from .numbering import AT_HOME, Floats, Ints, Moves, Numbering

GUIDE = Numbering([CHECKERS] * 7 + [4, 2, 2, 1])
"""The two million positions of the guide tables, which steer play outside home."""

ROLL_CHANCES = np.array([ways(roll) / 36 for roll in ROLLS])
DICE = range(1, 7)


def _by_pips(tails: Ints, first: int) -> Iterator[Ints]:
    """The ranks from `first` up, in groups of equal pips, fewest first."""
    pips = tails[:, first:].sum(axis=0, dtype=np.uint8)
    for count in range(int(pips.min()), int(pips.max()) + 1):
        yield first + np.flatnonzero(pips == count).astype(np.int32)


def _mean_rolls(tails: Ints, checkers_left: int) -> Floats:
    """For each guide position, the mean rolls with best play to get down to `checkers_left` checkers."""
    groups = list(_by_pips(tails, GUIDE.count(checkers_left)))
    # A move loses at most 6 pips, so a ring that holds the last few groups is enough.
    ring = 7 * max(map(len, groups))
    done, illegal = ring, ring + 1
    row_of = np.full(GUIDE.count(), done, dtype=np.int32)
    least = np.zeros((ring + 2, 19), dtype=np.float32)  # After no die; one, two and three of each.
    least[illegal] = np.inf
    means = np.zeros(GUIDE.count(), dtype=np.float32)
    filled = 0
    # Small batches stay in the processor's cache, and keep the memory needed low.
    for group in (batch for whole in groups for batch in np.array_split(whole, 1 + len(whole) // 3000)):
        moves = Moves(tails[:, group], GUIDE)
        # after[die][:, column]: the least that can be reached by playing that die first.
        after = {}
        for die in DICE:
            legal = moves.legal(die)
            rows = np.where(legal, row_of.take(moves.ranks(die), mode="clip"), illegal)
            after[die] = least.take(rows[legal.any(axis=1)], axis=0).min(axis=0)
        means[group] = 1 + sum(
            chance * (after[a][:, 12 + a] if a == b else np.minimum(after[a][:, b], after[b][:, a]))
            for (a, b), chance in zip(ROLLS, ROLL_CHANCES, strict=True)
        )
        row_of[group] = rows = np.arange(filled, filled + len(group)) % ring
        least[rows] = np.column_stack(
            [
                means[group],
                *(after[die][:, 0] for die in DICE),
                *(after[die][:, die] for die in DICE),
                *(after[die][:, 6 + die] for die in DICE),
            ]
        )
        filled += len(group)
    return means


def _best_plays(tails: Ints, means: Floats) -> Ints:
    """For each home position and roll, the rank of the position with the least mean that it can leave."""
    moves, everyone = Moves(tails, AT_HOME), np.arange(len(means))

    def best_after(die: int, then: Ints) -> Ints:
        legal = moves.legal(die)
        ends = then[np.where(legal, moves.ranks(die), 0)]
        best: Ints = ends[np.where(legal, means[ends], np.inf).argmin(axis=0), everyone]
        return best

    last_die = {die: best_after(die, everyone) for die in DICE}

    def best_play(high: int, low: int) -> Ints:
        one = best_after(high, last_die[low])
        if high == low:
            return best_after(high, best_after(high, one))
        other = best_after(low, last_die[high])
        return np.where(means[one] <= means[other], one, other)

    return np.column_stack([best_play(*roll) for roll in ROLLS])


def _spreads(tails: Ints, means: Floats, plays: Ints) -> Floats:
    """The standard deviation of each home position's rolls."""
    variances = np.zeros(len(means))
    for group in _by_pips(tails, 1):
        after = plays[group]
        variances[group] = (variances[after] + (1 + means[after] - means[group, None]) ** 2) @ ROLL_CHANCES
    return np.sqrt(variances)


def _build() -> Arrays:
    guide = np.hstack([GUIDE.unrank(part) for part in np.array_split(np.arange(GUIDE.count()), 32)])
    to_finish = _mean_rolls(guide, 0)
    # Among plays that save the gammon equally well, a little of the other table picks the best.
    to_first_off = _mean_rolls(guide, CHECKERS - 1) + to_finish / 64
    home = AT_HOME.unrank(np.arange(AT_HOME.count()))
    means = to_finish[GUIDE.rank(home)]
    plays = _best_plays(home, means)
    return {
        "rolls_to_finish": to_finish,
        "rolls_to_first_off": to_first_off,
        "home_means": means,
        "home_spreads": _spreads(home, means, plays).astype(np.float32),
        "home_plays": plays.astype(np.int32),
    }


ONE_SIDED = CachedTable("one-sided-1", _build)
