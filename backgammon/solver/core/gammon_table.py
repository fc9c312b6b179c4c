"""The chance of saving a gammon or a backgammon within each number of turns.

What matters is where the outside checkers are, and which home points are empty: a checker comes off only if the
die finds one. The table assumes that the 6 point is filled, and that no spare die is used to fill a gap.
"""

import numpy as np
from numpy.typing import NDArray

from ...position import HOME
from .compiled import Floats, helper, kernel, larger
from .moves import DICE, ROLL_CHANCES, move
from .numbering import WINNERS_HOME, CheckerRows, Numbering, fill, locate, new_side, numbering

# A checker beyond the limit on the 7 point still needs a die of its own, which costs more than its one pip.
OUTSIDE = numbering(HOME + 1, [8, 6, 5, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1], lowest_pip=3)
ESCAPE = numbering(WINNERS_HOME, [8, 7, 6, 5, 4, 4], lowest_pip=3)

GAMMON_TURNS = 13
CERTAIN = 2**16 - 1  # Chances are stored as whole numbers out of this.
HOME_BOARDS = 2 ** (HOME - 1)
FULL_BOARD = HOME_BOARDS - 1
_ARRIVED = 0  # This is the number of the side with no checker left to bring in.

PackedChances = NDArray[np.uint16]
Moves = NDArray[np.int32]


@helper
def home_board(side: CheckerRows) -> int:
    """Returns a bit for each of the points 1 to 5, which is set if the point has a checker."""
    board = 0
    for point in range(1, HOME):
        if side[point]:
            board = _with_point(board, point)
    return board


@helper
def _with_point(board: int, point: int) -> int:
    return board | 1 << (point - 1) if point < HOME else board


def build_first_off() -> PackedChances:
    """Builds the chances of bearing off a first checker, indexed [number in OUTSIDE, home board, turns]."""
    return _chances_within(_one_die_moves(OUTSIDE), done_on_arrival=False)


def build_escape() -> PackedChances:
    """Builds the chances of clearing the winner's home, indexed [number in ESCAPE, FULL_BOARD, turns]."""
    return _chances_within(_one_die_moves(ESCAPE), done_on_arrival=True)


def _chances_within(moves: Moves, *, done_on_arrival: bool) -> PackedChances:
    table = np.zeros((len(moves), HOME_BOARDS, GAMMON_TURNS), dtype=np.uint16)
    chances = np.zeros((len(moves), HOME_BOARDS), dtype=np.float32)
    if done_on_arrival:
        chances[_ARRIVED] = 1
    for turns in range(GAMMON_TURNS):
        table[:, :, turns] = np.rint(CERTAIN * chances)
        chances = _with_one_more_turn(chances, moves)
    return table


def _with_one_more_turn(chances: Floats, moves: Moves) -> Floats:
    with_die = {die: _with_one_more_die(chances, moves, die) for die in range(1, HOME + 1)}
    total = np.zeros_like(chances)
    for (high, low), roll_chance in zip(DICE.tolist(), ROLL_CHANCES, strict=True):
        best = _with_one_more_die(with_die[low], moves, high)
        if high == low:
            best = _with_one_more_die(_with_one_more_die(best, moves, high), moves, high)
        else:
            best = np.maximum(best, _with_one_more_die(with_die[high], moves, low))
        total += roll_chance * best
    return total


@kernel
def _with_one_more_die(chances: Floats, moves: Moves, die: int) -> Floats:
    best = np.zeros_like(chances)
    for board in range(HOME_BOARDS):
        bears_off = _with_point(board, die) == board
        best[_ARRIVED, board] = 1 if bears_off else chances[_ARRIVED, _with_point(board, HOME - die)]
    for number in range(_ARRIVED + 1, len(chances)):
        for choice in range(moves.shape[2]):
            after, landing = moves[number, die, choice, 0], moves[number, die, choice, 1]
            if not landing:
                break
            if landing >= HOME:  # Most moves fill no point, and this loop is vectorised.
                for board in range(HOME_BOARDS):
                    best[number, board] = larger(best[number, board], chances[after, board])
            else:
                for board in range(HOME_BOARDS):
                    best[number, board] = larger(
                        best[number, board], chances[after, _with_point(board, landing)]
                    )
    return best


@kernel
def _one_die_moves(within: Numbering) -> Moves:
    """Tables each move's resulting number and landing point, indexed [number, die, choice]. Unused choices are 0."""
    moves = np.zeros((within.size, HOME + 1, within.limits[within.lowest], 2), dtype=np.int32)
    side = new_side()
    for number in range(within.size):
        last, choice = fill(side, number, within), 0
        for start in range(within.lowest, last + 1):
            if not side[start]:
                continue
            for die in range(1, HOME + 1):
                move(side, start, start - die)
                moves[number, die, choice, 0] = locate(side, last, within)[0]
                moves[number, die, choice, 1] = start - die
                move(side, start - die, start)
            choice += 1
    return moves
