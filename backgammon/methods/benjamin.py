"""Art Benjamin's formulas for races in which both sides are pippish."""

from ..position import Position
from .verdict import MethodName, Verdict, by_last_take

FEWEST_PIPS = 19


def judge(position: Position) -> Verdict:
    return judge_pips(position.pips, position.names)


def judge_pips(pips: tuple[int, int], names: tuple[str, str]) -> Verdict:
    leader, trailer = pips
    terms: tuple[int, ...]
    if leader > 60:
        rule, terms = "over 60: drop the last digit and add 2", (leader // 10, 2)
    elif leader >= 30:
        rule, terms = "30 to 60: divide by 9, round down and add 1", (leader // 9, 1)
    else:
        rule, terms = "under 30: take off 5, divide by 7 and round down", (max(leader - 5, 0) // 7,)
    return by_last_take(
        name=MethodName.BENJAMIN,
        title="Benjamin",
        steps=[f"{names[0]} has {leader} pips, {rule}."],
        arithmetic=" + ".join(map(str, (leader, *terms))),
        last_take=leader + sum(terms),
        trailer=names[1],
        count=trailer,
        window=3,
    )
