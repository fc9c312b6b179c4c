"""The take point that agrees with a position's own equities, and what it is made of."""

from typing import NamedTuple

from .match_table import worth
from .position import Position
from .score_guide import gammonless_double
from .solution import Chances, Solution

_A_TRIFLE = 0.0005
_TOO_FEW_WINS = 0.02  # A smaller chance is too little to show what a win is worth.


class TakePointParts(NamedTuple):
    """The parts add up to the position's own take point."""

    usual: float  # This is the take point for money, with no gammons and a typical recube.
    score: float
    gammons: float
    recube: float  # The taker's recube is less useful than usual or, if this is negative, more.
    rest: float  # No recube could account for this.
    has_no_recube: bool


def own_take_point(position: Position, solution: Solution) -> float:
    """Returns the winning chance that the opponent needs to take, with this position's recubes and gammons.

    It is below their actual chance exactly when taking is right. The roller must be able to double.
    """
    assert solution.double_take is not None
    takers_wins = 1 - solution.chances.win
    with_no_losses = _average_win(position, solution.chances, 2 * position.cube)

    # The doubler's equity falls in a straight line as the taker's wins rise from none.
    if takers_wins > _TOO_FEW_WINS and with_no_losses > solution.double_take:
        slope = (with_no_losses - solution.double_take) / takers_wins
    else:
        slope = with_no_losses - worth(position, -_takers_stake(position))
    return min(max(takers_wins + (solution.double_take - 1) / slope, 0.0), 1.0)


def take_point_parts(position: Position, solution: Solution) -> TakePointParts:
    """Splits the take point by cause. The roller must be able to double."""
    for_money = gammonless_double(position.at_score(None), 1)
    here = gammonless_double(position, position.cube) if position.away else for_money
    assert for_money
    assert here
    without_gammons = _with_no_recube(position, Chances(solution.chances.win))
    with_gammons = _with_no_recube(position, solution.chances)
    # A recube lowers a take point by the same share whether or not there are gammons.
    share_left = here.take_point / without_gammons if without_gammons else 1
    gammons = share_left * (with_gammons - without_gammons)
    left = own_take_point(position, solution) - here.take_point - gammons
    usual_worth = (1 - share_left) * with_gammons  # Even a useless recube adds no more than this.
    recube = min(left, usual_worth) if usual_worth > _A_TRIFLE else 0.0
    score = here.take_point - for_money.take_point
    has_no_recube = recube > 0 and left > usual_worth - _A_TRIFLE
    return TakePointParts(for_money.take_point, score, gammons, recube, left - recube, has_no_recube)


def _with_no_recube(position: Position, chances: Chances) -> float:
    doublers_win = _average_win(position, chances, 2 * position.cube)
    takers_win = _average_win(position.turned(), chances.turned(), _takers_stake(position))
    return (doublers_win - 1) / (doublers_win + takers_win)


def _takers_stake(position: Position) -> int:
    """Returns the cube after a take. A taker who would lose the match with this game redoubles at once."""
    stake = 2 * position.cube
    return 2 * stake if position.away and position.away[0] <= stake else stake


def _average_win(position: Position, chances: Chances, stake: int) -> float:
    """Returns what the roller's wins are worth on average with the cube at `stake`, gammons included."""
    single, gammon, backgammon = (worth(position, stake * points) for points in (1, 2, 3))
    extra = chances.gammon[0] * (gammon - single) + chances.backgammon[0] * (backgammon - gammon)
    return single + extra / max(chances.win, _TOO_FEW_WINS)
