"""Axel Reichert's Isight method."""

from ..position import Position, Side, crossovers, in_play, pips
from .verdict import MethodName, Verdict, added_up, signed


def gaps(checkers: Side, other: Side) -> int:
    """Counts the empty 4, 5 and 6 points that the other side has filled."""
    return sum(not checkers[point] and other[point] > 0 for point in (4, 5, 6))


def count(checkers: Side, other: Side) -> tuple[int, str]:
    return added_up(
        pips(checkers),
        {
            "1 point": 2 * max(checkers[1] - 2, 0),
            "2 point": max(checkers[2] - 2, 0),
            "3 point": max(checkers[3] - 3, 0),
            "extra checkers": max(in_play(checkers) - in_play(other), 0),
            "extra crossovers": max(crossovers(checkers) - crossovers(other), 0),
            "gaps": gaps(checkers, other),
        },
    )


def judge(position: Position) -> Verdict:
    (ours, our_sum), (theirs, their_sum) = count(*position.sides), count(position.opponent, position.roller)
    sixths = 7 * ours - 6 * theirs
    arithmetic = f"{ours} + {ours}/6 − {theirs} = {signed(round(sixths / 6, 1))}"
    return Verdict(
        name=MethodName.ISIGHT,
        title="Isight",
        count=arithmetic,
        counts=(ours, theirs),
        working=(
            f"{position.names[0]}: {our_sum}.",
            f"{position.names[1]}: {their_sum}.",
            f"Add a sixth for the roller, then compare: {arithmetic}.",
            "Double at 6 or less, redouble at 5 or less, take at 2 or more.",
        ),
        double=sixths <= 36,
        redouble=sixths <= 30,
        take=sixths >= 12,
        room=(sixths - 12) // 6,
    )
