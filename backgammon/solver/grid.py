"""Solves the cube game backwards over two graphs, for every pairing of their starts."""

from dataclasses import dataclass

import numpy as np

from ..match_table import worth
from ..solution import Basis, Chances, Solution
from .core.compiled import Floats
from .core.induction import CUBELESS, step_back
from .graphs import Graph
from .stakes import GammonStates, Stakes

_SWING_FOR_MONEY = 4  # This is the swing from winning a doubled game to losing it.
_NO_GAMMON = 1e-5
_WIDEST_ROW = 512  # A row holds one outcome's values. Wider rows fall out of the processor's cache.


@dataclass(frozen=True)
class Grid:
    """The answers for each of several games, for every pairing of some rollers and some opponents."""

    stakes: Stakes
    hold: Floats  # These are the roller's no-double equities, indexed [roller, state, opponent].
    margin: float  # For money, this much is too close to call. It is 0 where the answers are exact.

    @property
    def basis(self) -> Basis:
        return Basis.SOLVED if self.margin else Basis.EXACT

    def solution(self, roller: int = 0, opponent: int = 0, *, game: int = 0) -> Solution:
        values, start = self.hold[roller, :, opponent].tolist(), self.stakes.starts[game]
        double, position = self.stakes.doubles[0].get(start), self.stakes.games[game]
        # At some scores a little more chance of winning is worth far more than it is for money.
        swing = worth(position, 2 * position.cube) - worth(position, -2 * position.cube) if double else 0
        chances = self._chances(values)
        return Solution(
            basis=self.basis,
            chances=chances,
            no_double=_payable(values[start], chances),
            double_take=double.scale * values[double.taken] if double else None,
            beavers=position.beavers,
            jacoby=position.gammons_wait_for_the_cube,
            error=self.margin * max(swing / _SWING_FOR_MONEY, 1),
        )

    def _chances(self, values: list[float]) -> Chances:
        if not self.stakes.gammons:
            return Chances(_within((values[CUBELESS] + 1) / 2, 1))
        win = _within(values[GammonStates.WIN], 1)
        ours, theirs = (
            _within(values[GammonStates.GAMMON_WON], win),
            _within(values[GammonStates.GAMMON_LOST], 1 - win),
        )
        backgammons = (
            _within(values[GammonStates.BACKGAMMON_WON], ours),
            _within(values[GammonStates.BACKGAMMON_LOST], theirs),
        )
        return Chances(win, (ours, theirs), backgammons)


def _within(chance: float, most: float) -> float:
    """Clamps a chance, since rounding can leave it just outside what is possible."""
    return min(max(chance, 0.0), most)


def _payable(equity: float, chances: Chances) -> float:
    """Clamps an equity to ±1 where there is no gammon to pay more, since blends can overshoot a little."""
    if chances.gammon[0] < _NO_GAMMON:
        equity = min(equity, 1.0)
    if chances.gammon[1] < _NO_GAMMON:
        equity = max(equity, -1.0)
    return equity


def turns_played(roller: Graph, opponent: Graph) -> list[tuple[int, int]]:
    """Returns each turn of the game in order, as (side, that side's turn)."""
    count = min(2 * len(roller.turns), 2 * len(opponent.turns) + 1)
    return [(ply % 2, ply // 2) for ply in range(count)]


def hold_values(roller: Graph, opponent: Graph, stakes: Stakes) -> Floats:
    """Returns the roller's equity for not doubling now, indexed [roller's start, state, opponent's start]."""
    graphs, payoffs = (roller, opponent), (stakes.payoffs(0), stakes.payoffs(1))
    values, at_once = None, max(_WIDEST_ROW // len(stakes), 16)
    for side, turn in reversed(turns_played(roller, opponent)):
        mover, perils = graphs[side], graphs[1 - side].perils(turn + side)
        if values is None:  # Whatever is left of the game by then is too unlikely to count.
            later = np.zeros((len(mover.nodes[turn + 1]), len(stakes), len(perils)), dtype=np.float32)
        else:
            later = values.transpose()
        values = np.empty((len(mover.nodes[turn]), len(stakes), len(perils)), dtype=np.float32)
        for first in range(0, len(perils), at_once):
            some = slice(first, first + at_once)
            values[:, :, some] = step_back(
                later[:, :, some].copy(), mover.turns[turn], payoffs[side], payoffs[1 - side], perils[some]
            )
    assert values is not None
    return values
