"""The 8-9-12 rule."""

from ..position import Position
from .verdict import MethodName, Verdict, signed


def judge(position: Position) -> Verdict:
    leader, trailer = position.pips
    lead = trailer - leader
    arithmetic = f"lead {signed(lead)} ÷ {leader} = {signed(round(100 * lead / leader, 1))}%"
    return Verdict(
        name=MethodName.PERCENT,
        title="8-9-12",
        count=arithmetic,
        working=(
            f"{position.names[0]}'s {arithmetic}.",
            "Double above 8%, redouble above 9%, pass above 12%.",
        ),
        double=100 * lead > 8 * leader,
        redouble=100 * lead > 9 * leader,
        take=100 * lead <= 12 * leader,
    )
