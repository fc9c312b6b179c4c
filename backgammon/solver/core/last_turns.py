"""Every play of a side that has only a few turns left in which to save a gammon or a backgammon.

Sides that are bound to fare alike in the turns left are of one *kind*, and the first one met stands for them all.
That loses nothing. A kind is a key, or one of the negative numbers below.
"""

import numpy as np

from ...position import CHECKERS, HOME, OFF
from .compiled import Ints, helper, kernel
from .deadlines import Peril, peril_of
from .moves import DICE, ROLL_COUNT, Choices, list_plays, new_rows, offer
from .numbering import WINNERS_HOME, CheckerRows, key_of, locate, new_side, numbering, unpack

_DICE_A_TURN = 4
_TRAPPED = numbering(WINNERS_HOME, [CHECKERS] * HOME)

# Each of these starts a range of kinds, which runs downwards from it.
_BY_PERIL = -1
_BY_LAST_ROLLS = -10
_BY_TRAPPED_CHECKERS = -10_000


@kernel
def every_play(keys: Ints, turns_after: int, most_plays: int) -> tuple[Choices, bool]:
    """Returns every play of these sides, and whether the search finished.

    It gives up on a side that could still win, and as soon as it expects to look at more than `most_plays`.
    """
    side, rows, scratch = new_side(), new_rows(), new_rows()
    first = np.zeros(len(keys) * ROLL_COUNT + 1, dtype=np.int64)
    results = np.empty(most_plays + ROLL_COUNT * len(rows), dtype=np.int64)
    example_of_kind: dict[int, int] = {}
    example_of_kind[0] = 0  # Numba takes a dictionary's types from its first entry.
    end, looked_at = 0, 0
    for index in range(len(keys)):
        top = unpack(keys[index], side)
        could_win = CHECKERS - side[OFF] <= _DICE_A_TURN * (turns_after + 1)
        if could_win or looked_at * len(keys) > most_plays * index:
            return Choices(first, results[:0].copy()), False
        for roll in range(ROLL_COUNT):
            from_row, to_row = list_plays(side, roll, rows, True)
            looked_at += to_row - from_row
            start = end
            for row in range(from_row, to_row):
                kind = _kind(rows[row], top, turns_after, scratch)
                if kind not in example_of_kind:
                    # Counting the last rolls merges more sides, but is too slow to do for every play.
                    is_last_turn = turns_after == 1 and kind > 0
                    broader = _kind_by_last_rolls(rows[row], top, scratch) if is_last_turn else kind
                    example_of_kind[kind] = example_of_kind.setdefault(broader, key_of(rows[row], top))
                end = offer(results, start, end, example_of_kind[kind])
            first[index * ROLL_COUNT + roll + 1] = end
    return Choices(first, results[:end].copy()), True


@helper
def _kind(side: CheckerRows, top: int, turns: int, scratch: CheckerRows) -> int:
    if side[OFF] or not turns:
        return _BY_PERIL - peril_of(side, top)
    crossovers = 0
    for point in range(HOME + 1, top + 1):
        crossovers += side[point] * ((point - 1) // HOME)
    if crossovers >= _DICE_A_TURN * turns:  # The gammon is lost, so only the backgammon is in doubt.
        return _BY_TRAPPED_CHECKERS - locate(side, top, _TRAPPED)[0]
    return key_of(side, top) if turns > 1 else _key_without_spares(side, top, scratch[0])


@helper
def _key_without_spares(side: CheckerRows, top: int, trimmed: CheckerRows) -> int:
    """Leaves out the checkers that cannot affect whether one comes off this turn.

    One turn cannot clear the four rearmost checkers and also bear one off. Below those, all that matters
    is whether a point is occupied.
    """
    behind = 0
    for point in range(top, OFF, -1):
        trimmed[point] = min(side[point], max(_DICE_A_TURN - behind, 1))
        behind += side[point]
    return key_of(trimmed, top)


@helper
def _kind_by_last_rolls(side: CheckerRows, top: int, scratch: CheckerRows) -> int:
    saving, trapped = _last_rolls(side, top, scratch)
    return _BY_LAST_ROLLS - ((saving * 37 + trapped) * 3 + peril_of(side, top))


@helper
def _last_rolls(side: CheckerRows, top: int, rows: CheckerRows) -> tuple[int, int]:
    """Counts the rolls, out of 36, that bear a checker off, and those that cannot clear the winner's home."""
    saving = trapped = 0
    for roll in range(ROLL_COUNT):
        least = Peril.BACKGAMMON.value
        from_row, to_row = list_plays(side, roll, rows, False)
        for row in range(from_row, to_row):
            least = min(least, peril_of(rows[row], top))
        ways = 1 if DICE[roll, 0] == DICE[roll, 1] else 2
        if least == Peril.SINGLE:
            saving += ways
        elif least == Peril.BACKGAMMON:
            trapped += ways
    return saving, trapped
