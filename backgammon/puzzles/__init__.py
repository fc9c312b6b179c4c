"""Race puzzles: made from a seed or from a given position, and graded by the solver."""

import random

from .counting import COUNTING_PUZZLES
from .cube_puzzles import cube_puzzle
from .puzzle import Choice, Kind, Level, Puzzle, puzzle_from

__all__ = ["Choice", "Kind", "Level", "Puzzle", "make_puzzle", "puzzle_from"]


def make_puzzle(seed: bytes | int, kind: Kind, level: Level | None = None) -> Puzzle:
    """The same arguments give the same puzzle. With no level, the seed picks one."""
    chance = random.Random(seed)
    level = level or chance.choice(list(Level))
    if kind in COUNTING_PUZZLES:
        return COUNTING_PUZZLES[kind](chance, level)
    return cube_puzzle(chance, kind, level)
