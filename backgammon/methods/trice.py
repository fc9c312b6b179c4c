"""Walter Trice's rule of 62."""

from math import ceil

from ..position import Position
from .verdict import MethodName, Verdict, by_last_take


def judge(position: Position) -> Verdict:
    leader, trailer = position.pips
    if leader >= 62:
        rule, deficit = "62 or more: divide by 10, round up and add 1", ceil(leader / 10) + 1
    else:
        rule, deficit = "under 62: take off 5, divide by 7 and round down", (leader - 5) // 7
    return by_last_take(
        name=MethodName.TRICE,
        title="Rule of 62",
        steps=[f"{position.names[0]} has {leader} pips, {rule}."],
        arithmetic=f"{leader} {'−' if deficit < 0 else '+'} {abs(deficit)}",
        last_take=leader + deficit,
        trailer=position.names[1],
        count=trailer,
        window=3,
    )
