"""The solver's or the engine's results for a position. Equities are scaled so that double/pass is 1."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cube import CubeAction
from .plays import Play
from .position import Dice

_TIE = 5e-5  # This covers rounding in the solver's tables, and is less than any figure that is shown.

_NO_GAMMON = 0.001

MOST_RANKED = 8
"""A ranking holds this many plays, and any that it was asked to include."""

PLAYS_SHOWN = 3
"""A reply shows this many plays, so the engine searches that many to its full depth."""


def is_a_take(double_take: float) -> bool:
    """Says whether the doubler's equity after a take is less than a pass would pay. A tie counts as a pass."""
    return double_take < 1 - _TIE


class Basis(StrEnum):
    EXACT = "exact"
    SOLVED = "solved"
    ENGINE = "engine"
    XG = "xg"  # The figures are those that XG stored in a match file.


@dataclass(frozen=True, slots=True)
class Chances:
    """Cubeless chances. Pairs are (roller, opponent), and gammons include backgammons."""

    win: float
    gammon: tuple[float, float] = (0.0, 0.0)
    backgammon: tuple[float, float] = (0.0, 0.0)

    def turned(self) -> "Chances":
        return Chances(
            1 - self.win, (self.gammon[1], self.gammon[0]), (self.backgammon[1], self.backgammon[0])
        )


class Rollout(NamedTuple):
    trials: int
    standard_error: float  # This is the largest among the cube's equities or the gaps between plays.


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """The roller's prospects before rolling. If they cannot double, the cube's gains and action raise ValueError."""

    basis: Basis
    chances: Chances
    no_double: float
    double_take: float | None  # This assumes a take, not a beaver. It is None if the roller cannot double.
    beavers: bool = False
    jacoby: bool = False  # If true, gammons count only once the cube is turned, and it is still centred.
    error: float = 0.0  # A margin smaller than this is too close to call.
    plies: int | None = None  # This is the depth of the engine's search.
    rollout: Rollout | None = None
    risks_nothing: bool = False  # The roller loses the match with this game, whether or not they double.

    @property
    def double_pass(self) -> float | None:
        return None if self.double_take is None else 1.0

    @property
    def taker_is_favourite(self) -> bool:
        return self.double_take is not None and self.double_take < -_TIE

    @property
    def is_beaver(self) -> bool:
        return self.beavers and self.taker_is_favourite

    @property
    def beavering_is_close(self) -> bool:
        return abs(self.double_take or 0) <= max(self.error, _TIE)

    @property
    def may_take_or_beaver(self) -> bool:
        """Says whether beavers are allowed, and the choice between one and a take is too close to call."""
        return self.beavers and self.double_take is not None and self.beavering_is_close

    @property
    def _taken(self) -> float:
        if self.double_take is None:
            raise ValueError("The roller cannot double.")
        return self.double_take * (2 if self.is_beaver else 1)

    @property
    def doubling_gain(self) -> float:
        """Returns what doubling gains over holding the cube, against the opponent's best answer."""
        return min(self._taken, 1.0) - self.no_double

    @property
    def taking_gain(self) -> float:
        """Returns what the opponent saves by taking rather than passing."""
        return 1.0 - self._taken

    @property
    def equity(self) -> float:
        """Returns the roller's equity when both players make the best cube decision."""
        return self.no_double if self.double_take is None else self.no_double + max(self.doubling_gain, 0)

    @property
    def doubles_at_once(self) -> bool:
        """Says whether doubling cannot lose. Even with nothing to risk, it can give up playing on for a gammon."""
        return self.risks_nothing and (is_a_take(self._taken) or self.doubling_gain > -_TIE)

    @property
    def action(self) -> CubeAction:
        if is_a_take(self._taken):
            doubles = self.doubling_gain > _TIE or self.doubles_at_once
            return CubeAction.DOUBLE_TAKE if doubles else CubeAction.NO_DOUBLE
        return CubeAction.DOUBLE_PASS if self.doubling_gain > -_TIE or self.jacoby else CubeAction.TOO_GOOD

    @property
    def _is_plain_cash(self) -> bool:
        """Says whether the double is a pass with no gammon to play on for, so that cashing cannot be wrong."""
        return not is_a_take(self._taken) and (self.jacoby or self.chances.gammon[0] < _NO_GAMMON)

    @property
    def doubling_is_close(self) -> bool:
        if self._is_plain_cash or self.doubles_at_once:
            return False
        return abs(self.doubling_gain) <= max(self.error, _TIE)

    @property
    def taking_is_close(self) -> bool:
        return abs(self.taking_gain) <= max(self.error, _TIE)

    @property
    def is_close(self) -> bool:
        """Says whether either player's decision is too close to call. A take matters only if there is a double."""
        return self.doubling_is_close or (self.taking_is_close and self.action.doubles)

    @property
    def margin(self) -> float:
        """Returns what the doubler's error loses or, where doubling is right, the smaller of that and the taker's."""
        if self._is_plain_cash:
            return abs(self.taking_gain)
        if self.action.doubles:
            return min(abs(self.doubling_gain), abs(self.taking_gain))
        return abs(self.doubling_gain)

    def doubling_loss(self, *, doubles: bool) -> float:
        return max(-self.doubling_gain if doubles else self.doubling_gain, 0.0)

    def taking_loss(self, *, takes: bool) -> float:
        return max(-self.taking_gain if takes else self.taking_gain, 0.0)

    def loss(self, action: CubeAction) -> float:
        """Returns what an action loses, which is the doubler's error plus the taker's."""
        return self.doubling_loss(doubles=action.doubles) + self.taking_loss(takes=action.takes)


@dataclass(frozen=True, slots=True)
class RankedPlay:
    """A play, with the equity and chances of the player who made it."""

    play: Play
    equity: float
    chances: Chances
    plies: int | None = None  # The engine looks less deeply at poor plays.


@dataclass(frozen=True, slots=True)
class Ranking:
    basis: Basis
    plays: tuple[RankedPlay, ...]  # The best play comes first.
    error: float = 0.0
    plies: int | None = None  # This is the depth of the engine's search.
    rollout: Rollout | None = None

    def loss(self, play: RankedPlay) -> float:
        """Returns what a play loses against the best one. The result is never negative."""
        return max(self.plays[0].equity - play.equity, 0.0)


class RollOutcome(NamedTuple):
    """One roll's best play, and the roller's equity after it."""

    play: Play
    equity: float
    # This is the share of replies after which a double is a pass, or None if the roller cannot double.
    pass_next_turn: float | None = None


Outcomes = dict[Dice, RollOutcome]
