"""Rates a side by its chances of reaching each goal in the turns that the other side may allow it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...dice import AVERAGE_ROLL
from ...position import CHECKERS, HOME, OFF
from .compiled import Floats, Ints, helper, kernel
from .gammon_table import CERTAIN, ESCAPE, FULL_BOARD, GAMMON_TURNS, OUTSIDE, PackedChances, home_board
from .guide_table import rolls_needed
from .home_table import HOME_TURNS
from .moves import Choices, rearmost
from .numbering import HOME_SIDES, WINNERS_HOME, CheckerRows, locate, new_side, numbering, unpack
from .small_table import SmallSides

_MOVED_HOME = numbering(1, [CHECKERS] * HOME)


class Goal(IntEnum):
    FINISH = 0
    SAVE_GAMMON = 1
    SAVE_BACKGAMMON = 2


class Tables(NamedTuple):
    mean_rolls: Floats
    home_within: Floats
    home_choices: Choices
    first_off: PackedChances
    escape: PackedChances
    small: SmallSides


class Deadlines(NamedTuple):
    """A deadline is a goal, the turns in which to reach it, and the chance that the game will depend on it."""

    goals: Ints
    turns: Ints
    weights: Floats

    def only(self, chosen: Ints | NDArray[np.bool_] | slice) -> "Deadlines":
        return Deadlines(self.goals[chosen], self.turns[chosen], self.weights[chosen])


@kernel
def chances_in_time(keys: Ints, deadlines: Deadlines, tables: Tables) -> Floats:
    """Returns each side's chance of meeting each deadline, indexed [side, deadline]."""
    side, chances = new_side(), np.zeros((len(keys), len(deadlines.goals)), dtype=np.float32)
    only_to_finish = not len(deadlines.goals) or deadlines.goals[-1] == Goal.FINISH
    for index in range(len(keys)):
        if only_to_finish and keys[index] < HOME_SIDES:  # The commonest case needs no twin.
            for deadline in range(len(deadlines.goals)):
                turns = min(deadlines.turns[deadline], HOME_TURNS - 1)
                chances[index, deadline] = tables.home_within[keys[index], turns]
        else:
            rate(side, unpack(keys[index], side), deadlines, tables, chances[index])
    return chances


@helper
def rate(side: CheckerRows, top: int, deadlines: Deadlines, tables: Tables, chances: Floats) -> None:
    """Fills in a side's chance of meeting each deadline. The deadlines come grouped by goal.

    A side that is beyond a table borrows the chances of a *twin* within it, delayed by the extra rolls that it needs.
    """
    top = rearmost(side, top)
    goal, twin, board, delay = -1, 0, 0, 0.0
    for index in range(len(chances)):
        if deadlines.goals[index] != goal:
            goal = deadlines.goals[index]
            twin, board, delay = _twin(side, top, goal, tables.mean_rolls)
        turns = deadlines.turns[index] - delay
        whole = int(np.floor(turns))
        fewer = _chance_within(goal, twin, board, whole, tables)
        more = _chance_within(goal, twin, board, whole + 1, tables)
        chances[index] = 1 if goal != Goal.FINISH and side[OFF] else fewer + (turns - whole) * (more - fewer)


@helper
def _twin(side: CheckerRows, top: int, goal: int, mean_rolls: Floats) -> tuple[int, int, float]:
    """Returns the twin's number in the goal's table, its home board, and the delay in rolls."""
    if goal == Goal.FINISH:
        twin = locate(side, top, _MOVED_HOME)[0]
        return twin, FULL_BOARD, rolls_needed(side, top, mean_rolls) - mean_rolls[twin]
    if goal == Goal.SAVE_GAMMON:
        twin, excess = locate(side, top, OUTSIDE)
        return twin, home_board(side), excess / AVERAGE_ROLL
    twin, excess = locate(side, top, ESCAPE)
    return twin, FULL_BOARD, excess / AVERAGE_ROLL


@helper
def _chance_within(goal: int, twin: int, board: int, turns: int, tables: Tables) -> float:
    if turns < 0:
        return 0.0
    if goal == Goal.FINISH:
        return float(tables.home_within[twin, turns]) if turns < HOME_TURNS else 1.0
    if turns >= GAMMON_TURNS:
        return 1.0
    if goal == Goal.SAVE_GAMMON:
        return float(tables.first_off[twin, board, turns] / CERTAIN)
    return float(tables.escape[twin, board, turns] / CERTAIN)


class Peril(IntEnum):
    """The kind of game that a side loses if the other side finishes now."""

    SINGLE = 0
    GAMMON = 1
    BACKGAMMON = 2


@helper
def peril_of(side: CheckerRows, top: int) -> int:
    if side[OFF]:
        return Peril.SINGLE.value
    return Peril.BACKGAMMON.value if rearmost(side, top) >= WINNERS_HOME else Peril.GAMMON.value


@kernel
def perils_of(keys: Ints) -> Ints:
    side, perils = new_side(), np.zeros(len(keys), dtype=np.int64)
    for index in range(len(keys)):
        perils[index] = peril_of(side, unpack(keys[index], side))
    return perils
