"""The short count, which is Pippish's own method for small bear-offs. `tests/benchmarks/fit.py` fits its numbers."""

from typing import NamedTuple

from ..position import HOME, Position, Side, in_play, pips, rearmost
from .isight import gaps
from .verdict import MethodName, Verdict, added_up, by_last_take

MOST_CHECKERS = 10


class Count(NamedTuple):
    total: int
    is_rolls: bool  # The rolls that it needs count for at least as much as its pips do.
    written: str


def applies(position: Position) -> bool:
    return all(rearmost(each) <= HOME and in_play(each) <= MOST_CHECKERS for each in position.sides)


def count(checkers: Side, other: Side) -> Count:
    total, written = added_up(
        pips(checkers),
        {
            "checkers": in_play(checkers),
            "always": 2,
            "low points": checkers[1] + max(checkers[2] - 2, 0) + max(checkers[3] - 3, 0),
            "gaps": gaps(checkers, other),
        },
    )
    rolls = (in_play(checkers) + 1) // 2
    if 7 * rolls >= total:
        return Count(7 * rolls, True, f"{written}, but it goes by rolls: 7 × {rolls} = {7 * rolls}")
    return Count(total, False, written)


def judge(position: Position) -> Verdict:
    ours, theirs = count(*position.sides), count(position.opponent, position.roller)
    roller, opponent = position.names
    steps = [f"{roller}: {ours.written}.", f"{opponent}: {theirs.written}."]
    taken_off = 4 if theirs.is_rolls else 3
    against = f", as {opponent} goes by rolls" if theirs.is_rolls else ""
    return by_last_take(
        name=MethodName.SHORT,
        title="Short count",
        steps=[*steps, f"Add a sixth for {roller}, rounded down, and take off {taken_off}{against}."],
        arithmetic=f"{ours.total} + {ours.total // 6} − {taken_off}",
        last_take=ours.total + ours.total // 6 - taken_off,
        trailer=opponent,
        count=theirs.total,
        counts=(ours.total, theirs.total),
        window=3,
        redoubles_later=False,
    )
