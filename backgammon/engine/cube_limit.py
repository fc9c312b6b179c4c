"""Corrects an engine's money equities for a cube limit, which it knows nothing of."""

import numpy as np

from ..position import Owner, Position
from ..solution import Chances

_CUBE_EFFICIENCY = 0.68  # This is Rick Janowski's figure for a typical position.


def within_limit(equity: float, chances: Chances, position: Position, cube: int, owner: Owner) -> float:
    """Corrects the roller's equity at this cube for the cube limit. Both equities are for a stake of 1."""
    if position.away or position.cube_limit <= 2 or position.cube_limit > 2 * cube:
        return equity
    gammons_wait = position.jacoby and owner is Owner.CENTRE
    won, lost = _average_points(chances), _average_points(chances.turned())
    if position.cube_limit <= cube:
        return 2 * chances.win - 1 if gammons_wait else chances.win * won - (1 - chances.win) * lost
    # One double is left, so whoever takes it gets no recube, and must pass sooner.
    limited, unlimited = (_live_equity(chances.win, won, lost, owner, recube=recube) for recube in (0, 0.5))
    if gammons_wait:  # Until the cube is turned, neither side can win more than its value.
        return _one_point(equity + _CUBE_EFFICIENCY * (_one_point(limited) - _one_point(unlimited)))
    return equity + _CUBE_EFFICIENCY * (limited - unlimited)


def _one_point(equity: float) -> float:
    return min(max(equity, -1.0), 1.0)


def _average_points(chances: Chances) -> float:
    """Returns the points that the roller wins on average in the games that they win."""
    return 1 + (chances.gammon[0] + chances.backgammon[0]) / chances.win if chances.win else 1


def _live_equity(win: float, won: float, lost: float, owner: Owner, *, recube: float) -> float:
    """Returns the equity in Janowski's model, where each side doubles just as the other reaches its take point."""
    corners = {0.0: -lost, 1.0: won}
    if owner is not Owner.ROLLER:
        corners[(lost - 0.5) / (won + lost + recube)] = -1
    if owner is not Owner.OPPONENT:
        corners[1 - (won - 0.5) / (won + lost + recube)] = 1
    chances = sorted(corners)
    return float(np.interp(win, chances, [corners[chance] for chance in chances]))
