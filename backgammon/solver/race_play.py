"""How one side plays a race: every roll at once, for many positions at once.

A position is a key: its rank among home positions, or minus its rank on the whole board when a checker
is outside. Home positions follow the table of best plays. Outside, a narrow search picks the play that
a guide table likes best.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cache

import numpy as np

from ..dice import AVERAGE_ROLL, ROLLS
from ..position import HOME, Side, side
from .numbering import ANYWHERE, AT_HOME, BOARD, Floats, Ints, Moves, tails_of
from .one_sided import DICE, GUIDE, ONE_SIDED

WINNERS_HOME = 19  # A loser with a checker on this point or beyond is backgammoned.
_HIGH, _LOW = np.array(ROLLS).T - 1


class Aim(Enum):
    """What a side plays for. The value names its guide table."""

    FINISH = "rolls_to_finish"
    SAVE_GAMMON = "rolls_to_first_off"


def keys_of(sides: Sequence[Side]) -> Ints:
    return _keys(tails_of(sides))


def side_of(key: int) -> Side:
    tails = (ANYWHERE if key < 0 else AT_HOME).unrank(np.array([abs(key)]))[:, 0].tolist()
    return side(sum(count > checker for count in tails) for checker in range(tails[0]))


def far_tails(keys: Ints) -> Ints:
    """The positions behind far keys, without the empty rows beyond the rearmost checker."""
    tails = ANYWHERE.unrank(-keys)
    return tails[: np.count_nonzero(tails.any(axis=1))]


def rolls_needed(tails: Ints, aim: Aim = Aim.FINISH) -> Floats:
    """The guide's figure. A position beyond the guide pays for the pips that would bring it in."""
    rows = len(tails)
    excess = np.maximum(tails - GUIDE.limits[:rows], 0)
    rolls: Floats = ONE_SIDED[aim.value].take(GUIDE.rank(tails)) + _pip_costs(aim)[:rows] @ excess
    return rolls


def play_rolls(keys: Ints, aim: Aim = Aim.FINISH) -> Ints:
    """The key that each position (rows) leaves with each of the 21 rolls (columns)."""
    after: Ints = ONE_SIDED["home_plays"].take(keys, axis=0, mode="clip")
    if (far := keys < 0).any():
        after = after.astype(np.int64)
        after[far] = _play_far(far_tails(keys[far]), aim)
    return after


def _keys(tails: Ints) -> Ints:
    return np.where(tails[HOME] == 0, AT_HOME.rank(tails), -ANYWHERE.rank(tails))


@cache
def _pip_costs(aim: Aim) -> Floats:
    """The rolls that the pip from point k + 1 to point k costs, where the guide does not count it."""
    costs = np.full(BOARD, 1 / AVERAGE_ROLL, dtype=np.float32)
    if aim is Aim.SAVE_GAMMON:
        costs[WINNERS_HOME - 1 :] *= 2  # Leave the winner's home first.
        costs[[12, 18]] += 0.05  # Crossing into the next quarter saves a die.
    # Of moves that the guide cannot tell apart, prefer the rearmost.
    return costs + np.arange(BOARD, dtype=np.float32) * 1e-6


@cache
def _rows_lowered(die: int) -> Ints:
    """Indexed [row, point moved from - 1]."""
    row, start = np.ogrid[:BOARD, 1 : BOARD + 1]
    return ((start - die <= row) & (row < start)).astype(np.int8)


class _Search:
    """The guide's best one-die moves in many positions."""

    def __init__(self, tails: Ints, aim: Aim) -> None:
        self._tails, self._guide = tails, ONE_SIDED[aim.value]
        self._moves = Moves(tails, GUIDE)
        self._excess_costs = np.where(
            tails > GUIDE.limits[: len(tails)], _pip_costs(aim)[: len(tails), None], 0
        )

        if aim is Aim.SAVE_GAMMON:
            # In mid-turn many moves leave the same mean rolls, so favour those that bring checkers in.
            self._excess_costs[HOME:] += 0.02
            self._excess_costs[HOME] += 0.03

    def best(self, die: int, *, keep: int) -> Ints:
        """Every position after its best move; then, to keep two, after its second best."""
        lowered = _rows_lowered(die)[: len(self._tails), : len(self._tails)]
        rolls = self._guide.take(self._moves.ranks(die), mode="clip") - lowered.T @ self._excess_costs
        rolls += ~self._moves.legal(die) * np.float32(1000)
        starts = [rolls.argmin(axis=0)]
        if keep == 2:
            rolls[starts[0], np.arange(rolls.shape[1])] += 500  # Still ahead of any illegal move.
            starts.append(rolls.argmin(axis=0))
        return np.hstack([np.maximum(self._tails - lowered.take(start, axis=1), 0) for start in starts])


def _play_far(tails: Ints, aim: Aim) -> Ints:
    rows, count = tails.shape
    first = _Search(tails, aim)
    after_one = [first.best(die, keep=2) for die in DICE]
    second = _Search(np.hstack(after_one), aim)
    # Indexed [row, second die, first die, choice, position].
    after_two = np.stack([second.best(die, keep=1) for die in DICE], axis=1).reshape(rows, 6, 6, 2, count)
    # Four candidates for each roll: two for each order of the dice, or four ways to play a double.
    ends = np.concatenate([after_two[:, _HIGH, _LOW], after_two[:, _LOW, _HIGH]], axis=2)
    for die, partly_played in zip(DICE, after_one, strict=True):
        for keep in (2, 1, 1):
            partly_played = _Search(partly_played, aim).best(die, keep=keep)
        ends[:, ROLLS.index((die, die))] = partly_played.reshape(rows, 4, count)
    best = rolls_needed(ends.reshape(rows, -1), aim).reshape(-1, 4, count).argmin(axis=1)
    chosen = ends[:, np.arange(len(ROLLS))[:, None], best, np.arange(count)]
    return _keys(chosen.reshape(rows, -1)).reshape(-1, count).T
