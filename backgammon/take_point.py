"""The take point that agrees with a position's own equities."""

from .match_table import worth
from .position import Position
from .solution import Solution

_TOO_FEW_WINS = 0.02  # A smaller chance is too little to show what a win is worth.


def own_take_point(position: Position, solution: Solution) -> float:
    """Returns the winning chance that the opponent needs to take, with this position's recubes and gammons.

    It is below their actual chance exactly when taking is right. The roller must be able to double.
    """
    assert solution.double_take is not None
    chances, stake = solution.chances, 2 * position.cube
    takers_wins = 1 - chances.win
    single, gammon, backgammon = (worth(position, stake * points) for points in (1, 2, 3))
    extra = chances.gammon[0] * (gammon - single) + chances.backgammon[0] * (backgammon - gammon)
    with_no_losses = single + extra / max(chances.win, _TOO_FEW_WINS)

    # The doubler's equity falls in a straight line as the taker's wins rise from none.
    if takers_wins > _TOO_FEW_WINS and with_no_losses > solution.double_take:
        slope = (with_no_losses - solution.double_take) / takers_wins
    else:
        redoubles_at_once = position.away and position.away[0] <= stake
        slope = with_no_losses - worth(position, -2 * stake if redoubles_at_once else -stake)
    return min(max(takers_wins + (solution.double_take - 1) / slope, 0.0), 1.0)
