"""Positions that look like real games, made by playing races out.

The sides of a race never touch, so any two of these sides make a position that a game could reach.
"""

import random
from typing import NamedTuple

import numpy as np

from ..position import Side, side
from ..solver.chain import Positions
from ..solver.one_sided import ROLL_CHANCES
from ..solver.race_play import Aim, keys_of, play_rolls, side_of

_GAMES = 48
# How likely a spare checker is to stand on each point when contact ends.
_AFTER_RUNNING = {3: 1, 4: 2, 5: 3, 6: 5, 7: 2, 8: 4, 9: 1, 10: 1, 11: 1, 13: 2}
_AFTER_HOLDING = {1: 1, 2: 2, 3: 3, 4: 3, 5: 2, 6: 2, 7: 1, 8: 2, 13: 1}
_AFTER_CRUNCHING = {1: 5, 2: 5, 3: 4, 4: 2, 5: 1, 13: 1}
_STORIES = [
    ([6, 6, 6, 5, 5, 4], _AFTER_RUNNING),
    ([6, 6, 5, 5, 4, 4], _AFTER_HOLDING),
    ([3, 3, 2, 2], _AFTER_CRUNCHING),
]


class Snapshot(NamedTuple):
    key: int
    rolls: float  # The mean rolls left.

    @property
    def side(self) -> Side:
        return side_of(self.key)


def play_out(chance: random.Random) -> list[Snapshot]:
    """Each different position that one side passes through in a few dozen races, in random order."""
    keys = keys_of([_start(chance) for _ in range(_GAMES)])
    seen = []
    while keys.any():
        thrown = chance.choices(range(len(ROLL_CHANCES)), ROLL_CHANCES.tolist(), k=_GAMES)
        keys = play_rolls(keys)[np.arange(_GAMES), thrown]
        seen.append(keys[keys != 0])
    positions = Positions.describe(np.unique(np.concatenate(seen)), Aim.FINISH)
    snapshots = list(map(Snapshot, positions.keys.tolist(), positions.rolls.tolist()))
    chance.shuffle(snapshots)
    return snapshots


def _start(chance: random.Random) -> Side:
    [(made, spares)] = chance.choices(_STORIES, [5, 3, 2])
    return side([*made, *chance.choices(list(spares), list(spares.values()), k=15 - len(made))])
