"""Danny Kleinman's winning chance from the pip counts. It gives no verdict."""

from math import erf, sqrt

from ..position import Position


def winning_chance(position: Position) -> float | None:
    """Returns the roller's chance, or None in a race of four pips or fewer, where the formula has no value."""
    lead, length = lead_and_length(position)
    return _chance(lead / sqrt(length)) if length > 0 else None


def lead_and_length(position: Position) -> tuple[int, int]:
    """Returns the roller's lead and the total of both sides' pips, counting the roll as 4 pips."""
    leader, trailer = position.pips
    return trailer - leader + 4, leader + trailer - 4


def leaders_chance(ratio: float) -> float:
    """Returns the leader's chance from the lead squared over the length, a ratio that a player can work out."""
    return _chance(sqrt(ratio))


def _chance(scaled_lead: float) -> float:
    return (1 + erf(scaled_lead / 2)) / 2
