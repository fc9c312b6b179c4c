"""Small bear-offs solved exactly: each play stays a choice, which may depend on the opponent and the cube."""

from collections.abc import Iterator

import numpy as np

from ..dice import ROLLS, ways
from ..position import Position, side
from .cache import Arrays, CachedTable
from .numbering import Floats, Ints
from .small_plays import PIPS, SMALL, sensible_plays
from .stakes import SINGLE, Stakes

_TABLE_SCALE = 2**15 - 1
_WAYS = np.array([ways(roll) for roll in ROLLS])
_BATCH = 12  # Positions at a time: small enough to stay in the processor's cache.


class _Roll:
    """The roll and the best play of it, for some positions. `among` lists those that they can reach."""

    def __init__(self, plays: Ints, among: Ints) -> None:
        # Many rolls offer the same choices. With the widest first, those with an nth choice are a prefix.
        offers = plays.reshape(-1, plays.shape[2])
        as_bytes = offers.view(np.dtype((np.void, offers[0].nbytes))).ravel()
        _, examples, offer_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        offers = among.searchsorted(offers[examples])
        widths = 1 + (offers[:, 1:] != offers[:, :1]).sum(axis=1)
        order = np.argsort(-widths)
        self._choices = [offers[order[: np.count_nonzero(widths > nth)], nth] for nth in range(widths.max())]
        self._offer_of = order.argsort()[offer_of].reshape(plays.shape[:2]).T

    def average_best(self, values: Floats) -> Floats:
        """From the mover's values after playing, indexed first by position, the same before rolling."""
        best = values[self._choices[0]]
        for choice in self._choices[1:]:
            np.maximum(best[: len(choice)], values[choice], out=best[: len(choice)])
        total = np.zeros((len(self._offer_of[0]), *values.shape[1:]), dtype=np.float32)
        for weight, scale in ((2, 2), (1, 1 / 36)):
            for offers in self._offer_of[weight == _WAYS]:
                total += best[offers]
            total *= scale
        return total


def reachable(keys: Ints, plays: Ints) -> Ints:
    """These positions and all that they can lead to, in order. The first is 0, finished."""
    found = np.zeros(SMALL, dtype=bool)
    while len(keys):
        found[keys] = True
        later = np.unique(plays[keys])
        keys = later[~found[later]]
    return np.flatnonzero(found)


def hold_values(rollers: Ints, opponents: Ints, stakes: Stakes, plays: Ints) -> Floats:
    """The roller's equity for not doubling now, indexed [state, roller, opponent]."""
    ours, theirs = reachable(rollers, plays), reachable(opponents, plays)
    their_roll, wanted = _Roll(plays[theirs], theirs), theirs.searchsorted(opponents)
    win, loss = stakes.wins[0, :, SINGLE, None], -stakes.wins[1, :, SINGLE]
    # Our equity just after our play, indexed [our position, state, their position].
    after_play = np.zeros((len(ours), len(stakes), len(theirs)), dtype=np.float32)
    after_play[0] = win
    answer = np.zeros((len(stakes), len(rollers), len(opponents)), dtype=np.float32)
    # Every play loses pips, so each group needs only the groups before it.
    for group in _by_pips(ours):
        on_roll = _Roll(plays[ours[group]], ours).average_best(after_play).swapaxes(0, 1)
        on_roll[:, :, 0] = loss[:, None]
        asked = np.flatnonzero(np.isin(rollers, ours[group]))
        answer[:, asked] = on_roll[:, ours[group].searchsorted(rollers[asked])][:, :, wanted]
        stakes.use_cube(on_roll, 0)
        on_their_roll = their_roll.average_best(np.negative(on_roll.transpose(2, 0, 1), order="C"))
        stakes.use_cube(on_their_roll.swapaxes(0, 1), 1)
        after_play[group] = -on_their_roll.transpose(2, 1, 0)
    return answer


def _by_pips(keys: Ints) -> Iterator[Ints]:
    for pips in np.unique(PIPS[keys[1:]]):
        places = np.flatnonzero(PIPS[keys] == pips)
        yield from np.array_split(places, 1 + len(places) // _BATCH)


def money_hold_values(rollers: Ints, opponents: Ints) -> Floats:
    """The same for a plain money game, from the table."""
    # The four states of one pair sit together, so they are fetched as one 64-bit word.
    words = TWO_SIDED["money"].take(rollers[:, None] * SMALL + opponents)
    values = words.view(np.int16).reshape(*words.shape, 4).transpose(2, 0, 1)
    scaled: Floats = np.multiply(values, np.float32(1 / _TABLE_SCALE), order="C")
    return scaled


def _build() -> Arrays:
    plays, everyone = sensible_plays(), np.arange(SMALL)
    stakes = Stakes([Position(side([1]), side([1]))])
    money = np.empty((SMALL, SMALL, len(stakes)), dtype=np.int16)
    for state, values in enumerate(hold_values(everyone, everyone, stakes, plays)):
        money[:, :, state] = np.rint(values * _TABLE_SCALE)
    return {"plays": plays, "money": money.view(np.int64).ravel()}


TWO_SIDED = CachedTable("two-sided-1", _build)
