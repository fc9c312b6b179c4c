"""Measures the luck of a match's rolls, at 1-ply."""

from collections.abc import Sequence

from ..analysis import as_solved
from ..game import Turn
from ..matches.luck import Roll, average_equity
from .network import each_roll_at_a_glance


def luck_of(turns: Sequence[Turn]) -> list[Roll]:
    return [Roll.of(turn, _luck(turn)) for turn in turns]


def _luck(turn: Turn) -> float:
    position = as_solved(turn.position)
    assert position.dice
    equities = each_roll_at_a_glance(position)
    rolled = equities[max(position.dice), min(position.dice)]
    if turn.move > 1 or position.roller != position.opponent:
        return rolled - average_equity(equities)
    # Either player may win the opening roll, and it is never a double.
    ours = average_equity(equities, with_doubles=False)
    theirs = average_equity(each_roll_at_a_glance(position.turned()), with_doubles=False)
    return rolled - (ours - theirs) / 2
