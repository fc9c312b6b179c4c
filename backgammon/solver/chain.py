"""One side's race as a Markov chain: the positions that it may have after each turn, merged into nodes."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..dice import AVERAGE_ROLL
from ..position import CHECKERS, Side
from .numbering import AT_HOME, Floats, Ints
from .one_sided import ONE_SIDED, ROLL_CHANCES
from .race_play import WINNERS_HOME, Aim, far_tails, keys_of, play_rolls, rolls_needed
from .small_plays import SMALL
from .stakes import BACKGAMMON, FINISHED, GAMMON, SINGLE


class Detail(NamedTuple):
    """How finely a turn is kept. Buckets are (bands of mean, steps to a roll of shape)."""

    likeliest: int  # This many positions always go on to the next turn.
    carried: tuple[int, int]  # Of the others, one goes on for each of these buckets.
    nodes: tuple[int, int]


_BEAR_OFF = Detail(60, (44, 8), (24, 8))
_LONG_RACE = Detail(60, (56, 16), (24, 8))  # Errors build up over more turns.
ROUGH = Detail(24, (28, 6), (14, 4))  # For a very long race's first turns, and for many scores at once.
_NEARLY_OVER, _VERY_LONG = 7.5, 14  # Mean rolls.
# Rival plays share a chain, so that its errors cancel. Its first turns must keep them apart.
_RIVALS = (Detail(250, (128, 16), (300, 16)), Detail(150, (96, 16), (64, 8)))

_SLOTS_A_ROLL = 128
_FEWEST_BANDS_A_ROLL = 2
_BY_SIZE = np.array([1, SMALL, AT_HOME.count(CHECKERS - 1)])
_PERIL_OF_KIND = np.array([FINISHED, SINGLE, SINGLE, GAMMON, BACKGAMMON])
_SMALL_KIND = 1


class Positions(NamedTuple):
    """Distinct positions, with the figures by which they are merged."""

    keys: Ints
    rolls: Floats  # The mean rolls left.
    shape: Floats  # The spread of those rolls or, when saving a gammon, how many come after it is saved.
    kind: Ints  # Finished, small, larger, none off, or in the winner's home. Kinds are never merged.

    @classmethod
    def describe(cls, keys: Ints, aim: Aim) -> "Positions":
        rolls = ONE_SIDED["home_means"].take(keys, mode="clip")
        shape = ONE_SIDED["home_spreads"].take(keys, mode="clip")
        kind = _BY_SIZE.searchsorted(keys, side="right")
        if (far := keys < 0).any():
            tails = far_tails(keys[far])
            rolls[far] = rolls_needed(tails)
            spreads = ONE_SIDED["home_spreads"].take(AT_HOME.rank(tails))
            shape[far] = spreads if aim is Aim.FINISH else (rolls[far] - rolls_needed(tails, aim)).clip(0) / 3
            kind[far] = 2 + (tails[0] == CHECKERS) * (1 + tails[WINNERS_HOME - 1 :].any(axis=0))
        return cls(keys, rolls, shape, kind)

    def buckets(self, chances: Floats, count: int, per_shape: int) -> Ints:
        """About `count` bands of mean, narrowest where the chances are, each split by shape and kind.

        The finished position's bucket is the lowest.
        """
        slot = (self.rolls * _SLOTS_A_ROLL).astype(np.intp)
        # The cube root of the density is the spacing that loses least to rounding.
        weights = np.cbrt(np.bincount(slot, chances))
        band = (
            (weights * (count / weights.sum()) + _FEWEST_BANDS_A_ROLL / _SLOTS_A_ROLL)
            .cumsum()
            .astype(np.intp)
        )
        buckets: Ints = (band[slot] * 2048 + (self.shape * per_shape).astype(np.intp)) * 8 + self.kind
        return buckets

    def only(self, chosen: Ints) -> "Positions":
        return Positions(self.keys[chosen], self.rolls[chosen], self.shape[chosen], self.kind[chosen])


class Plan(NamedTuple):
    """How a chain goes on from a turn."""

    aim: Aim
    details: tuple[Detail, ...]  # For each turn to come. The last serves all the rest.

    @property
    def later(self) -> "Plan":
        return Plan(self.aim, self.details[1:] or self.details)


class Turn:
    """A side's nodes after some number of turns. Node 0 is always the side that has finished."""

    def __init__(
        self, positions: Positions, chances: Floats, node_of: Ints, plan: Plan, drift: float = 0
    ) -> None:
        self.positions, self.chances, self.node_of = positions, chances, node_of
        node_chances = np.bincount(node_of, chances)
        self.unfinished = float(node_chances[1:].sum())
        self.peril: Ints = np.zeros(len(node_chances), dtype=np.intp)
        self.peril[node_of] = _PERIL_OF_KIND[positions.kind]
        self.drift = drift  # The mean rolls lost so far by letting positions stand in for others.
        self._shares = chances / node_chances[node_of]
        self._plan = plan

    @cached_property
    def large(self) -> float:
        """The chance that the side has a position that is not in the two-sided table."""
        return float(self.chances @ (self.positions.kind > _SMALL_KIND))

    @cached_property
    def small(self) -> tuple[Ints, Ints, Floats]:
        """The nodes of small positions, those positions' keys, and each position's share of each node."""
        members = np.flatnonzero(self.positions.kind == _SMALL_KIND)
        shares = np.zeros((len(self.peril), len(members)), dtype=np.float32)
        shares[self.node_of[members], np.arange(len(members))] = self._shares[members]
        nodes = np.flatnonzero(shares.any(axis=1))
        return nodes, self.positions.keys[members], shares[nodes]

    @property
    def next(self) -> "Turn":
        return self._step[0]

    @property
    def transitions(self) -> Floats:
        """The chance of going from each node (rows) to each of the next turn's (columns)."""
        return self._step[1]

    def _detail(self) -> Detail:
        planned, rolls = self._plan.details[0], self.chances @ self.positions.rolls
        if planned is not _LONG_RACE:
            return planned
        return ROUGH if rolls > _VERY_LONG else _BEAR_OFF if rolls < _NEARLY_OVER else planned

    @cached_property
    def _step(self) -> tuple["Turn", Floats]:
        detail = self._detail()
        after = play_rolls(self.positions.keys, self._plan.aim)
        keys, leads_to = np.unique(after.ravel(), return_inverse=True)
        chances = np.bincount(leads_to, (self.chances[:, None] * ROLL_CHANCES).ravel())
        reached = Positions.describe(keys, self._plan.aim)
        kept, stand_in = _stand_ins(reached, chances, detail)
        carried, carried_chances = reached.only(kept), np.bincount(stand_in, chances)
        drift = self.drift + float(chances @ reached.rolls - carried_chances @ carried.rolls)
        _, node_of = np.unique(carried.buckets(carried_chances, *detail.nodes), return_inverse=True)
        following = Turn(carried, carried_chances, node_of, self._plan.later, drift)

        rows, columns = len(self.peril), len(following.peril)
        cells = self.node_of[:, None] * columns + node_of[stand_in][leads_to].reshape(after.shape)
        flows = np.bincount(cells.ravel(), (self._shares[:, None] * ROLL_CHANCES).ravel(), rows * columns)
        return following, flows.reshape(rows, columns).astype(np.float32)


def _stand_ins(positions: Positions, chances: Floats, detail: Detail) -> tuple[Ints, Ints]:
    """The positions to carry forward, and for every position the one of those that stands for it."""
    if len(chances) <= detail.likeliest:
        return np.arange(len(chances)), np.arange(len(chances))
    groups = positions.buckets(chances, *detail.carried)
    groups[chances.argpartition(-detail.likeliest)[-detail.likeliest :]] = -1 - np.arange(detail.likeliest)
    distinct, group_of = np.unique(groups, return_inverse=True)
    means = np.bincount(group_of, chances * positions.rolls) / np.bincount(group_of, chances)
    most_typical_last = np.argsort(-abs(positions.rolls - means[group_of]) / chances)
    chosen = np.zeros(len(distinct), dtype=np.intp)
    np.maximum.at(chosen, group_of[most_typical_last], np.arange(len(chances)))
    return most_typical_last[chosen], group_of


class Chain:
    """A chain that starts from one or more positions. Its turns are worked out as they are needed."""

    def __init__(self, sides: Sequence[Side], aim: Aim, detail: Detail | None = None) -> None:
        keys, places = np.unique(np.append(0, keys_of(sides)), return_inverse=True)
        # Home keys are positive and far ones negative, so 0 may lie anywhere among them.
        node_of = (np.arange(len(keys)) - places[0]) % len(keys)
        chances = np.where(keys == 0, 1e-30, 1 / max(len(keys) - 1, 1))
        detail = detail or (_LONG_RACE if keys[0] < 0 else _BEAR_OFF)
        plan = Plan(aim, (*_RIVALS * (len(sides) > 1), detail))
        self.first = Turn(Positions.describe(keys, aim), chances, node_of, plan)
        self.starts: Ints = node_of[places[1:]]


@lru_cache(maxsize=4)
def chain_of(sides: tuple[Side, ...], aim: Aim, detail: Detail | None) -> Chain:
    """One answer asks for the same chain several times: for the EPC, the cube and each play."""
    return Chain(sides, aim, detail)


@lru_cache(maxsize=1024)
def effective_pips(checkers: Side) -> float:
    """The mean rolls to bear off, in pips. Exact when every checker is home."""
    turn, rolls = chain_of((checkers,), Aim.FINISH, None).first, 0.0
    while turn.chances @ (turn.positions.keys < 0) > 1e-3:
        rolls += turn.unfinished
        turn = turn.next
    return (rolls + float(turn.chances @ turn.positions.rolls) + turn.drift) * AVERAGE_ROLL
