"""Picks the plays worth keeping for each roll. The induction chooses among them, since it knows the opponent."""

import numpy as np

from ...position import CHECKERS, OFF
from .compiled import Floats, Ints, helper, kernel, maker
from .deadlines import Deadlines, Tables, rate
from .guide_table import rolls_needed
from .moves import ROLL_COUNT, Choices, list_plays, new_rows, offer
from .numbering import HOME_SIDES, CheckerRows, key_of, new_side, unpack

_MOST_AT_HOME = 8  # This limits the plays kept for one roll.
_FEW_CHECKERS = 8  # With this few checkers, even an odd-looking play may be right.
_AS_QUICK = 0.05  # Rolls.
_OTHER_DEADLINES = 0.25  # The other deadlines together get this weight beside the one that a play is for.
_TIE_BREAK = 1e-5  # A play's score loses this much for each roll that it still needs.


@kernel
def choose(keys: Ints, deadlines: Deadlines, running: bool, width: int, tables: Tables) -> Choices:
    """Returns the quickest plays or, for sides that are `running` from a gammon, the best for each deadline.

    The deadlines count from after the play. Outside home, up to `width` plays that are about as quick are kept.
    A side with more than a few checkers keeps a third as many, since its end is still far off.
    """
    most = max(_MOST_AT_HOME, width, len(deadlines.goals) + 1)
    first = np.zeros(len(keys) * ROLL_COUNT + 1, dtype=np.int64)
    results = np.empty(len(keys) * ROLL_COUNT * most, dtype=np.int64)
    side, rows, end = new_side(), new_rows(), 0
    costs = np.zeros(len(rows), dtype=np.float32)
    for index in range(len(keys)):
        top = unpack(keys[index], side)
        for roll in range(ROLL_COUNT):
            if running and not side[OFF]:
                from_row, to_row = list_plays(side, roll, rows, keys[index] < HOME_SIDES)
                end = _for_each_deadline(rows[from_row:to_row], top, deadlines, tables, results, end)
            elif keys[index] < HOME_SIDES:
                end = _from_table(keys[index] * ROLL_COUNT + roll, tables.home_choices, results, end)
            else:
                few = CHECKERS - side[OFF] <= _FEW_CHECKERS
                from_row, to_row = list_plays(side, roll, rows, few)
                kept = width if few else (width + 2) // 3
                end = _quickest(rows[from_row:to_row], top, kept, tables.mean_rolls, costs, results, end)
            first[index * ROLL_COUNT + roll + 1] = end
    return Choices(first, results[:end])


@helper
def _from_table(slot: int, table: Choices, results: Ints, end: int) -> int:
    for index in range(table.first[slot], table.first[slot + 1]):
        results[end] = table.results[index]
        end += 1
    return end


@helper
def _quickest(
    plays: CheckerRows, top: int, width: int, mean_rolls: Floats, costs: Floats, results: Ints, end: int
) -> int:
    start, limit = end, np.inf
    for play in range(len(plays)):
        costs[play] = rolls_needed(plays[play], top, mean_rolls)
    while end - start < width:
        best = 0
        for play in range(len(plays)):
            if costs[play] < costs[best]:
                best = play
        if costs[best] > limit:
            break
        end = offer(results, start, end, key_of(plays[best], top))
        limit = min(limit, costs[best] + _AS_QUICK)
        costs[best] = np.inf
    return end


@maker
def _for_each_deadline(
    plays: CheckerRows, top: int, deadlines: Deadlines, tables: Tables, results: Ints, end: int
) -> int:
    """Adds to `results` the best play over all the deadlines, then the best for each. Returns their new end."""
    count, all_weights = len(deadlines.goals), 1e-9
    for weight in deadlines.weights:
        all_weights += weight
    chances = np.zeros(count, dtype=np.float32)
    best, best_scores = np.zeros(count + 1, dtype=np.int64), np.full(count + 1, -np.inf)
    for play in range(len(plays)):
        rate(plays[play], top, deadlines, tables, chances)
        overall = -_TIE_BREAK * rolls_needed(plays[play], top, tables.mean_rolls)
        for index in range(count):
            overall += chances[index] * deadlines.weights[index] / all_weights
        for aim in range(count + 1):
            score = chances[aim - 1] + _OTHER_DEADLINES * overall if aim else overall
            if score > best_scores[aim]:
                best[aim], best_scores[aim] = play, score
    start = end
    for aim in range(count + 1):
        end = offer(results, start, end, key_of(plays[best[aim]], top))
    return end
