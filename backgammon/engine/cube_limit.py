"""Corrects an engine's money equities for a cube limit, which it knows nothing of."""

import numpy as np

from ..position import Owner, Position
from ..solution import Chances

_CUBE_EFFICIENCY = 0.68  # This is Rick Janowski's figure for a typical position.


def within_limit(equity: float, chances: Chances, position: Position, cube: int, owner: Owner) -> float:
    """Corrects the roller's equity at this cube for the cube limit. Both equities are for a stake of 1."""
    if position.away or position.cube_limit <= 2 or position.cube_limit > 2 * cube:
        return equity
    won, lost = _average_points(chances), _average_points(chances.turned())
    if position.cube_limit <= cube:
        return chances.win * won - (1 - chances.win) * lost
    # One double is left, so whoever takes it gets no recube, and must pass sooner.
    limited = _live_equity(chances.win, won, lost, owner, recube=0)
    unlimited = _live_equity(chances.win, won, lost, owner, recube=0.5)
    return equity + _CUBE_EFFICIENCY * (limited - unlimited)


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
