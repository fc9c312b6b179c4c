"""Walter Trice's cube rule for effective pip counts."""

from math import floor

from ..position import Position
from ..solver import effective_pips
from .verdict import MethodName, Verdict, by_last_take


def judge(position: Position) -> Verdict:
    return judge_counts((effective_pips(position.roller), effective_pips(position.opponent)), position.names)


def judge_counts(counts: tuple[float, float], names: tuple[str, str]) -> Verdict:
    leader, trailer = map(whole_pips, counts)
    rolls = leader // 7
    return by_last_take(
        name=MethodName.EPC,
        title="EPC",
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
