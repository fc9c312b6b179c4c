"""Positions that look like real games, made by playing races out.

The sides of a race never touch, so any two of these sides make a position that a game could reach.
"""

import random
from typing import NamedTuple

from ..dice import ROLLS, ways
from ..position import Side, in_play, side
from ..solver import quickest_plays, rolls_needed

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
    side: Side
    rolls: float  # The mean rolls left.


def play_out(chance: random.Random) -> list[Snapshot]:
    """Each different position that one side passes through in a few dozen races, in random order."""
    sides, seen = [_start(chance) for _ in range(_GAMES)], set()
    while sides:
        thrown = chance.choices(range(len(ROLLS)), [ways(roll) for roll in ROLLS], k=len(sides))
        sides = [after for after in quickest_plays(sides, thrown) if in_play(after)]
        seen.update(sides)
    different = sorted(seen)
    snapshots = list(map(Snapshot, different, rolls_needed(different)))
    chance.shuffle(snapshots)
    return snapshots


def _start(chance: random.Random) -> Side:
    [(made, spares)] = chance.choices(_STORIES, [5, 3, 2])
    return side([*made, *chance.choices(list(spares), list(spares.values()), k=15 - len(made))])
