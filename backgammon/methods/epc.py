"""Walter Trice's cube rule for effective pip counts."""

from math import floor

from ..position import Position
from ..solver import effective_pips
from .estimates import estimate_epc
from .verdict import MethodName, Verdict, by_last_take


def judge(position: Position) -> Verdict:
    counts = effective_pips(position.roller), effective_pips(position.opponent)
    return _judge_counts(counts, position.names, "Exact EPC")


def judge_estimates(position: Position) -> Verdict | None:
    """Returns the verdict that a player could reach, or None unless a rule of thumb fits each side."""
    ours, theirs = map(estimate_epc, position.sides)
    if not ours or not theirs:
        return None
    return _judge_counts((ours.pips, theirs.pips), position.names, "Estimated EPC")


def _judge_counts(counts: tuple[float, float], names: tuple[str, str], title: str) -> Verdict:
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
        count=trailer,
        window=2,
    )


def whole_pips(count: float) -> int:
    """Rounds to a whole number of pips. Halves go up, as players round them."""
    return floor(count + 0.5)


def breaks_down(roller_count: float) -> bool:
    """Says whether the race is three rolls or fewer, which is too short for the rule."""
    return whole_pips(roller_count) // 7 <= 3
