"""Tom Keith's count."""

from ..position import Position, Side, pips
from .verdict import MethodName, Verdict, added_up, signed


def count(checkers: Side) -> tuple[int, str]:
    return added_up(
        pips(checkers),
        {
            "1 point": 2 * max(checkers[1] - 1, 0),
            "2 point": max(checkers[2] - 1, 0),
            "3 point": max(checkers[3] - 3, 0),
            "gaps": checkers[4:7].count(0),
        },
    )


def judge(position: Position) -> Verdict:
    (ours, our_sum), (theirs, their_sum) = map(count, position.sides)
    excess = ours + ours // 7 - theirs
    arithmetic = f"{ours} + {ours // 7} − {theirs} = {signed(excess)}"
    return Verdict(
        name=MethodName.KEITH,
        title="Keith",
        count=arithmetic,
        counts=(ours, theirs),
        working=(
            f"{position.names[0]}: {our_sum}.",
            f"{position.names[1]}: {their_sum}.",
            f"Add a seventh for the roller, then compare: {arithmetic}.",
            "Double at 4 or less, redouble at 3 or less, take at 2 or more.",
        ),
        double=excess <= 4,
        redouble=excess <= 3,
        take=excess >= 2,
    )
