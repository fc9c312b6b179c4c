"""Positions that look like real games, made by playing races out.

The sides of a race never touch, so any two of these sides that have passed each other make a position that a
game could reach.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ..dice import ROLLS, ways
from ..position import CHECKERS, Side, in_play, side
from ..solver import quickest_plays, rolls_needed

_GAMES = 48


class Story(NamedTuple):
    """A recipe for one side's checkers at the moment when contact ends."""

    made: list[int]
    spares: dict[int, int]  # This weights each point by how likely a spare checker is to stand on it.


_RAN = Story([6, 6, 6, 5, 5, 4], {3: 1, 4: 2, 5: 3, 6: 5, 7: 2, 8: 4, 9: 1, 10: 1, 11: 1, 13: 2})
_HELD = Story([6, 6, 5, 5, 4, 4], {1: 1, 2: 2, 3: 3, 4: 3, 5: 2, 6: 2, 7: 1, 8: 2, 13: 1})
_CRUNCHED = Story([3, 3, 2, 2], {1: 5, 2: 5, 3: 4, 4: 2, 5: 1, 13: 1})
_RAN_EARLY = Story([6, 6, 6, 6, 5, 5, 8, 8], {3: 1, 4: 3, 5: 1, 7: 2, 8: 2, 9: 2, 10: 2, 11: 2, 12: 2, 13: 6})
_CLOSED_UP = Story([6, 6, 5, 5, 4, 4, 3, 3, 13, 13], {1: 2, 2: 4, 3: 1, 7: 1, 8: 2, 9: 1, 11: 1, 13: 1})
_LEFT_AN_ANCHOR = Story([6, 6, 5, 5, 4, 4, 18, 20], {1: 1, 2: 2, 3: 3, 4: 1, 5: 1, 6: 2, 7: 1, 8: 2})
_LEFT_LATE = Story([6, 6, 5, 5, 4, 4, 3, 3, 20, 18], {1: 1, 2: 2, 3: 1, 6: 2, 8: 1, 13: 2, 16: 1, 21: 2})

ANY_RACE = (*[_RAN] * 5, *[_HELD] * 3, *[_CRUNCHED] * 2)
LONG_RACE = (*[_RAN_EARLY] * 5, *[_RAN] * 3, *[_HELD] * 2)
LONG_AND_WASTEFUL = (*[_CLOSED_UP] * 3, *[_LEFT_AN_ANCHOR] * 4, *[_RAN_EARLY] * 2, _RAN)
RUN_FROM_A_GAMMON = (_LEFT_LATE,)


class Snapshot(NamedTuple):
    side: Side
    rolls: float  # This is the mean number of rolls left.


def play_out(chance: random.Random, stories: Sequence[Story] = ANY_RACE) -> list[Snapshot]:
    """Returns each distinct position that one side passes through in a few dozen races, in random order."""
    sides, seen = [_start(chance, chance.choice(stories)) for _ in range(_GAMES)], set()
    while sides:
        thrown = chance.choices(range(len(ROLLS)), [ways(roll) for roll in ROLLS], k=len(sides))
        sides = [after for after in quickest_plays(sides, thrown) if in_play(after)]
        seen.update(sides)
    different = sorted(seen)
    snapshots = list(map(Snapshot, different, rolls_needed(different)))
    chance.shuffle(snapshots)
    return snapshots


def _start(chance: random.Random, story: Story) -> Side:
    made, spares = story
    return side([*made, *chance.choices(list(spares), list(spares.values()), k=CHECKERS - len(made))])
