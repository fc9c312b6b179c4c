"""The legal plays of a race, where nothing blocks and nothing is hit."""

from typing import NamedTuple

import numpy as np

from ...dice import ROLLS, ways
from ...position import HOME, OFF
from .compiled import Ints, helper, maker
from .numbering import FURTHEST, CheckerRows

DICE = np.array(ROLLS)
ROLL_CHANCES = np.array([ways(roll) / 36 for roll in ROLLS], dtype=np.float32)
ROLL_COUNT = len(ROLLS)

MOST_ROWS = 8192  # A double has under 5,000 whole and part plays.
_LAST_START = FURTHEST + 1  # A row holds a side, and then the point that its last move was from.


class Choices(NamedTuple):
    """The results that each roll may leave for some sides. Those of side s and roll r run from
    `first[s * ROLL_COUNT + r]` up to the next entry of `first`, and the most natural play comes first.
    """

    first: Ints
    results: Ints


@helper
def rearmost(side: CheckerRows, top: int) -> int:
    while top > OFF and not side[top]:
        top -= 1
    return top


@helper
def can_move(side: CheckerRows, start: int, die: int, last: int) -> bool:
    """Says whether the die can move a checker from `start`. `last` is the side's rearmost point."""
    if not side[start]:
        return False
    if start > die:
        return True
    return last <= HOME and start == min(die, last)  # A die bears off its own point, or else the highest.


@helper
def move(side: CheckerRows, start: int, end: int) -> None:
    side[start] -= 1
    side[end] += 1


@maker
def new_rows() -> CheckerRows:
    return np.zeros((MOST_ROWS, _LAST_START + 1), dtype=np.uint8)


@helper
def list_plays(side: CheckerRows, roll: int, rows: CheckerRows, every_play: bool) -> tuple[int, int]:
    """Writes the sides that a roll can leave into `rows`, and returns their range. Some sides may repeat.

    Without `every_play`, only a roll's last die moves a checker at home while others are still outside.
    """
    high, low = DICE[roll, 0], DICE[roll, 1]
    for point in range(FURTHEST + 1):
        rows[0, point] = side[point]
    rows[0, _LAST_START] = FURTHEST
    if high == low:
        first, end = 0, 1
        for played in range(4):
            first, end = end, _play_die(rows, first, end, end, high, every_play or played == 3)
        return first, end
    after_high = 1
    after_low = _play_die(rows, 0, 1, after_high, high, every_play)
    first = _play_die(rows, 0, 1, after_low, low, every_play)
    end = _play_die(rows, after_high, after_low, first, low, True)
    return first, _play_die(rows, after_low, first, end, high, True)


@helper
def _play_die(rows: CheckerRows, first: int, end: int, free: int, die: int, home_too: bool) -> int:
    """Plays a die every way from the rows `first` to `end`, into those from `free`. Returns the next free row.

    Any play can be made with its moves in order from the back, so no other order is tried.
    """
    for row in range(first, end):
        last = rearmost(rows[row], FURTHEST)
        lowest = 1 if home_too or last <= HOME else HOME + 1
        if last == OFF:
            _copy(rows, row, free)
            free += 1
        for start in range(min(last, rows[row, _LAST_START]), lowest - 1, -1):
            if can_move(rows[row], start, die, last):
                _copy(rows, row, free)
                move(rows[free], start, max(start - die, OFF))
                rows[free, _LAST_START] = start
                free += 1
    return free


@helper
def _copy(rows: CheckerRows, source: int, target: int) -> None:
    for column in range(_LAST_START + 1):
        rows[target, column] = rows[source, column]


@helper
def offer(results: Ints, first: int, end: int, key: int) -> int:
    """Adds a key to one roll's results unless it is there already, and returns their new end."""
    for index in range(first, end):
        if results[index] == key:
            return end
    results[end] = key
    return end + 1
