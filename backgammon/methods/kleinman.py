"""Danny Kleinman's winning chance from the pip counts. It gives no verdict."""

from math import erf, sqrt

from ..position import Position


def winning_chance(position: Position) -> float | None:
    """None in a race of four pips or fewer, where the formula has no value."""
    leader, trailer = position.pips
    if leader + trailer <= 4:
        return None
    return (1 + erf((trailer - leader + 4) / (2 * sqrt(leader + trailer - 4)))) / 2
