"""Tallies how many checkers stand on each point, in games that the engine plays against itself."""

import random
from pathlib import Path

import numpy as np

from ...backgammon.engine.network import best_at_a_glance
from ...backgammon.position import BAR, HOME, rearmost
from ...backgammon.self_play import plays_of_a_game
from ..outputs import COUNTS

_GAMES = 400


def tally_habits(seed: int, file: Path) -> None:
    """Writes a row for each point of a side that is on its way home, and then of one that is bearing off."""
    chance = random.Random(seed)
    tally = np.zeros((2, BAR, COUNTS), int)
    for _ in range(_GAMES):
        for turn in plays_of_a_game(chance, best_at_a_glance):
            checkers = turn.position.roller
            tally[int(rearmost(checkers) <= HOME), np.arange(BAR), checkers[1:]] += 1
    np.savetxt(file, tally.reshape(-1, COUNTS), fmt="%d", delimiter="\t")
