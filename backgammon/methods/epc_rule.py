"""Walter Trice's cube rule for effective pip counts, and its use with the estimates that a player can make."""

from math import floor

from ..position import Position
from .estimates import estimate_epc
from .verdict import MethodName, Verdict, by_last_take

FOUR_ROLLS = 28  # With a smaller estimate, the race is too short for the rule.


def is_pips_against_rolls(position: Position) -> bool:
    """Says whether a rule of thumb fits each side, just one goes by rolls, and the roller has four rolls or more."""
    ours, theirs = map(estimate_epc, position.sides)
    if not ours or not theirs:
        return False
    return ours.goes_by_rolls != theirs.goes_by_rolls and ours.pips >= FOUR_ROLLS


def judge_estimates(position: Position) -> Verdict | None:
    """Returns the verdict that a player could reach, or None unless a rule of thumb fits each side."""
    ours, theirs = map(estimate_epc, position.sides)
    if not ours or not theirs:
        return None
    return judge_counts((ours.pips, theirs.pips), position.names, "Estimated EPC")


def judge_counts(counts: tuple[float, float], names: tuple[str, str], title: str) -> Verdict:
    leader, trailer = map(whole_pips, counts)
    rolls = leader // 7
    return by_last_take(
        name=MethodName.EPC,
        title=title,
        steps=[
            f"In whole pips {names[0]} has {leader}. Rolls to go: {leader} ÷ 7, rounded down, is {rolls}."
        ],
        arithmetic=f"{leader} + {rolls} − 3",
        last_take=leader + rolls - 3,
        trailer=names[1],
        counts=counts,
        count=trailer,
        window=2,
    )


def whole_pips(count: float) -> int:
    """Rounds to a whole number of pips. Halves go up, as players round them."""
    return floor(count + 0.5)


def breaks_down(roller_count: float) -> bool:
    """Says whether the race is three rolls or fewer, which is too short for the rule."""
    return whole_pips(roller_count) // 7 <= 3
