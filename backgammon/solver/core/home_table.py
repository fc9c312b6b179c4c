"""A table of each all-home side's plays, and of its chance of finishing within each number of turns."""

import numpy as np

from ...position import HOME
from .compiled import Floats, Ints, helper, kernel, larger
from .moves import MOST_ROWS, ROLL_CHANCES, ROLL_COUNT, Choices, list_plays, new_rows, offer
from .numbering import FINISHED, HOME_SIDES, CheckerRows, key_of, new_side, unpack

HOME_TURNS = 18  # Any side at home is all but sure to finish in fewer.
_WORTH_OFFERING = 0.0003  # A play must add this much to the chance of meeting some deadline.
_CHOICES_A_ROLL = 3  # The average is no more than this.


@kernel
def build_home(mean_rolls: Floats) -> tuple[Floats, Choices]:
    """Returns the plays and the chances, which are indexed [key, turns] and assume the best play for those turns.

    A roll offers its quickest play, and any other that is better for some number of turns and that no play beats.
    """
    within = np.zeros((HOME_SIDES, HOME_TURNS), dtype=np.float32)
    within[FINISHED].fill(1)
    first = np.zeros(HOME_SIDES * ROLL_COUNT + 1, dtype=np.int64)
    results = np.zeros(HOME_SIDES * ROLL_COUNT * _CHOICES_A_ROLL, dtype=np.int64)
    side, rows, keys = new_side(), new_rows(), np.zeros(MOST_ROWS, dtype=np.int64)
    end = 0
    for key in range(FINISHED + 1, HOME_SIDES):
        unpack(key, side)
        for roll in range(ROLL_COUNT):
            plays = keys[: home_plays(side, roll, rows, keys)]
            start = end
            end = offer(results, start, end, _quickest(plays, mean_rolls))
            for turns in range(HOME_TURNS - 1):
                within[key, turns + 1] += ROLL_CHANCES[roll] * _best_chance(plays, within, turns)
            for play in plays:
                if _has_an_edge(play, results[start:end], within) and not _is_beaten(play, plays, within):
                    end = offer(results, start, end, play)
            first[key * ROLL_COUNT + roll + 1] = end
    return within, Choices(first, results[:end].copy())


@helper
def home_plays(side: CheckerRows, roll: int, rows: CheckerRows, keys: Ints) -> int:
    """Writes the different keys that a roll can leave into `keys`, and returns how many there are."""
    first, end = list_plays(side, roll, rows, True)
    count = 0
    for row in range(first, end):
        count = offer(keys, 0, count, key_of(rows[row], HOME))
    return count


@helper
def _quickest(keys: Ints, mean_rolls: Floats) -> int:
    best: int = keys[0]
    for key in keys:
        if mean_rolls[key] < mean_rolls[best]:
            best = key
    return best


@helper
def _best_chance(keys: Ints, within: Floats, turns: int) -> np.float32:
    best = np.float32(0)
    for key in keys:
        best = larger(best, within[key, turns])
    return best


@helper
def _greatest_edge(key: int, rival: int, within: Floats) -> np.float32:
    edge = np.float32(0)
    for turns in range(HOME_TURNS):
        edge = larger(edge, within[key, turns] - within[rival, turns])
    return edge


@helper
def _has_an_edge(key: int, rivals: Ints, within: Floats) -> bool:
    """Says whether the key is better than each of the rivals at some deadline."""
    for rival in rivals:  # noqa: SIM110
        if _greatest_edge(key, rival, within) <= _WORTH_OFFERING:
            return False
    return True


@helper
def _is_beaten(key: int, rivals: Ints, within: Floats) -> bool:
    """Says whether some rival is as good as the key at every deadline, and better at one."""
    for rival in rivals:  # noqa: SIM110
        if _greatest_edge(key, rival, within) < 1e-6 < _greatest_edge(rival, key, within):
            return True
    return False
