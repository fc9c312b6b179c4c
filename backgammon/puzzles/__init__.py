"""Makes puzzles from a seed or from a given position. The solver or the engine grades their choices."""

import random
from collections.abc import Callable

from .counting import COUNTING_PUZZLES
from .cube_puzzles import cube_puzzle
from .dice_puzzles import DICE_PUZZLES
from .grading import puzzle_from
from .play_puzzles import PLAY_PUZZLES
from .puzzle import Choice, Kind, Level, Puzzle

__all__ = ["Choice", "Kind", "Level", "Puzzle", "make_puzzle", "puzzle_from"]

_MAKERS: dict[Kind, Callable[[random.Random, Level], Puzzle]] = {
    **COUNTING_PUZZLES,
    **DICE_PUZZLES,
    **PLAY_PUZZLES,
}


def make_puzzle(seed: bytes | int, kind: Kind, level: Level | None = None) -> Puzzle:
    """Makes a puzzle, which is always the same for the same arguments. With no level, the seed picks one.

    Raises ValueError for a kind that needs the engine: `contact_puzzles` makes those.
    """
    if kind.needs_engine:
        raise ValueError(f"Only the engine can make a puzzle of the kind {kind}.")
    chance = random.Random(seed)
    level = level or chance.choice(list(Level))
    if kind in _MAKERS:
        return _MAKERS[kind](chance, level)
    return cube_puzzle(chance, kind, level)
