"""Solves races: picks the exact solver or the chains, and decides when to run from a gammon."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..position import HOME, Position, Side, rearmost
from ..solution import Basis, Chances, Solution
from . import exact, induction
from .chain import ROUGH, Chain, chain_of
from .exact import TWO_SIDED
from .numbering import AT_HOME, Floats
from .race_play import Aim, keys_of
from .small_plays import SMALL
from .stakes import CUBELESS, Stakes

# What counts as too close to call. docs/solver.md has the measurements behind these.
BEAR_OFF_ERROR = 0.006
LONG_RACE_ERROR = 0.014
MATCH_ERROR = 0.015

_EXACT_AT_A_SCORE = AT_HOME.count(6)
_MOST_EXACT_VALUES = 12 * _EXACT_AT_A_SCORE**2  # Any one score fits; a chart of scores may not.
_LEAST_WORTH_SAVING = 0.002


@dataclass(frozen=True)
class Grid:
    """The answers for each of several games, for every pairing of some rollers and some opponents."""

    games: Sequence[Position]
    stakes: Stakes
    error: float  # For money. It is 0 where the answers are exact.
    hold: Floats  # Indexed [state, roller, opponent].
    gammons: Floats  # Indexed [winning side, gammon or backgammon, roller, opponent].

    @property
    def basis(self) -> Basis:
        return Basis.SOLVED if self.error else Basis.EXACT

    @property
    def cubeless_money(self) -> Floats:
        equity: Floats = self.hold[CUBELESS] + self.gammons[0].sum(axis=0) - self.gammons[1].sum(axis=0)
        return equity

    def solution(self, roller: int = 0, opponent: int = 0, *, game: int = 0) -> Solution:
        values, start = self.hold[:, roller, opponent], self.stakes.starts[game]
        (ours, our_backgammons), (theirs, their_backgammons) = self.gammons[:, :, roller, opponent].tolist()
        win = min(max(float(values[CUBELESS] + 1) / 2, 0.0), 1.0)
        double = self.stakes.doubles[0].get(start)
        return Solution(
            basis=self.basis,
            chances=Chances(win, (ours, theirs), (our_backgammons, their_backgammons)),
            no_double=float(values[start]),
            double_take=double.scale * float(values[double.taken]) if double else None,
            beavers=self.games[game].beavers,
            error=MATCH_ERROR if self.error and self.games[game].away else self.error,
        )


@lru_cache(maxsize=256)  # A reply's buttons ask again about the same position.
def solve(position: Position) -> Solution:
    """A race before the roll, for money or at a score that the match table covers."""
    return solve_grid([position], [position.roller], [position.opponent]).solution()


def is_small(sides: Sequence[Side], game: Position) -> bool:
    """Whether every pairing of these is solved exactly in this game."""
    keys = keys_of(sides)
    return bool(keys.min() >= 0 and keys.max() < (SMALL if Stakes([game]).plain_money else _EXACT_AT_A_SCORE))


def solve_grid(
    games: Sequence[Position], rollers: Sequence[Side], opponents: Sequence[Side], *, rough: bool = False
) -> Grid:
    """The games give only the cube, score and rules. An opponent may have finished; a roller may not.

    A `rough` grid is quicker, and is good for sorting positions, not for quoting their equities.
    """
    stakes = Stakes(games)
    try_exact = is_small([*rollers, *opponents], games[0]) and (stakes.plain_money or not rough)
    if try_exact and (hold := _exactly(rollers, opponents, stakes)) is not None:
        return Grid(games, stakes, 0.0, hold, np.zeros((2, *hold[:2].shape)))

    long = max(map(rearmost, [*rollers, *opponents])) > HOME
    error = LONG_RACE_ERROR if long else BEAR_OFF_ERROR
    detail = ROUGH if rough or (long and len(games) > 1) else None

    def over(roller: Chain, opponent: Chain) -> Grid:
        hold = induction.hold_values(roller, opponent, stakes)
        return Grid(games, stakes, error, hold, induction.gammon_chances(roller, opponent))

    sides = tuple(rollers), tuple(opponents)
    chains = [chain_of(each, Aim.FINISH, detail) for each in sides]
    racing = over(*chains)
    loser = int(racing.gammons[0, 0].max() > racing.gammons[1, 0].max())
    wins = (1 + (-1 if loser else 1) * racing.hold[CUBELESS]) / 2
    worth_saving = (racing.gammons[1 - loser, 0] > np.maximum(_LEAST_WORTH_SAVING, wins / 10)).any()
    if not worth_saving or max(map(rearmost, sides[loser])) <= HOME:
        return racing
    chains[loser] = chain_of(sides[loser], Aim.SAVE_GAMMON, detail)
    return _better_for(loser, racing, over(*chains))


def _exactly(rollers: Sequence[Side], opponents: Sequence[Side], stakes: Stakes) -> Floats | None:
    ours, theirs = keys_of(rollers), keys_of(opponents)
    if stakes.plain_money:
        return exact.money_hold_values(ours, theirs)
    plays = TWO_SIDED["plays"]
    if (
        len(exact.reachable(ours, plays)) * len(exact.reachable(theirs, plays)) * len(stakes)
        > _MOST_EXACT_VALUES
    ):
        return None
    return exact.hold_values(ours, theirs, stakes, plays)


def _better_for(side: int, racing: Grid, saving: Grid) -> Grid:
    """The side in danger races or saves the gammon, whichever is better at each score and cube."""
    sign = -1 if side else 1
    hold = sign * np.maximum(sign * racing.hold, sign * saving.hold)
    saves = sign * saving.cubeless_money >= sign * racing.cubeless_money
    hold[CUBELESS] = np.where(saves, saving.hold[CUBELESS], racing.hold[CUBELESS])
    return replace(racing, hold=hold, gammons=np.where(saves, saving.gammons, racing.gammons))
