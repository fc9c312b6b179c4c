"""Contact positions, as the bgsage neural network estimates them.

bgsage is native code that can crash or hang, so call this only in a process that can be lost.
"""

from collections.abc import Sequence

from ..analysis import Analysis, as_solved, complete
from ..plays import Play
from ..position import Position, side
from ..solution import PLAYS_SHOWN
from .network import DEEPEST, solve
from .screening import rank_plays


def load_engine() -> None:
    """Evaluates one position, because a processor without AVX2 fails only at the first evaluation."""
    rank_plays(Position(side([13, 8]), side([13, 8])), (2, 1))


def engine_analysis(
    position: Position, including: Sequence[Play] = (), *, deep_plays: int = PLAYS_SHOWN
) -> Analysis:
    """Ranks the plays if the dice are rolled, or else judges the cube. `rank_plays` explains the other arguments."""
    solved_as = as_solved(position)
    if position.dice:
        return complete(
            position, rank_plays(solved_as, position.dice, including, deep_plays=deep_plays), including
        )
    return complete(position, solve(solved_as, DEEPEST))
