"""A table of the plays in small bear-offs, without those that provably cannot be best at any score or cube."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...position import CHECKERS, HOME, OFF
from .compiled import Ints, helper, kernel
from .home_table import home_plays
from .moves import MOST_ROWS, ROLL_COUNT, Choices, new_rows
from .numbering import FINISHED, HOME_SIDES, new_side, unpack

SMALL_CHECKERS = 7
_SMALL_SIDES = comb(SMALL_CHECKERS + HOME, HOME)
_PLAYS_A_ROLL = 16  # The average is no more than this.


class SmallSides(NamedTuple):
    keys: Ints  # The keys are sorted, and a side's index among them is called its place.
    choices: Choices  # Both its sides and its results are places.

    def places(self, keys: Ints) -> Ints | None:
        """Returns the places of these keys, or None unless every one of them is a small side."""
        places = self.keys.searchsorted(keys)
        return places if (self.keys.take(places, mode="clip") == keys).all() else None


def build_small() -> SmallSides:
    keys, every_play = _every_play()
    return SmallSides(keys, _without_dominated(every_play, _never_slower(every_play)))


@kernel
def small_choices(places: Ints, small: SmallSides) -> Choices:
    """Returns the keys that each roll may leave, for the sides at these places."""
    first = np.zeros(len(places) * ROLL_COUNT + 1, dtype=np.int64)
    results, end = np.empty(len(first) * _PLAYS_A_ROLL, dtype=np.int64), 0
    for slot in range(len(first) - 1):
        stored = places[slot // ROLL_COUNT] * ROLL_COUNT + slot % ROLL_COUNT
        for index in range(small.choices.first[stored], small.choices.first[stored + 1]):
            results[end] = small.keys[small.choices.results[index]]
            end += 1
        first[slot + 1] = end
    return Choices(first, results[:end])


@kernel
def _every_play() -> tuple[Ints, Choices]:
    keys, place_of = np.zeros(_SMALL_SIDES, dtype=np.int64), np.zeros(HOME_SIDES, dtype=np.int64)
    first = np.zeros(_SMALL_SIDES * ROLL_COUNT + 1, dtype=np.int64)
    results = np.zeros(_SMALL_SIDES * ROLL_COUNT * _PLAYS_A_ROLL, dtype=np.int64)
    side, rows, plays = new_side(), new_rows(), np.zeros(MOST_ROWS, dtype=np.int64)
    place = end = 0
    for key in range(HOME_SIDES):
        unpack(key, side)
        if CHECKERS - side[OFF] > SMALL_CHECKERS:
            continue
        keys[place], place_of[key] = key, place
        for roll in range(ROLL_COUNT):
            for after in plays[: home_plays(side, roll, rows, plays)]:
                results[end] = place_of[after]
                end += 1
            first[place * ROLL_COUNT + roll + 1] = end
        place += 1
    return keys, Choices(first, results)


@kernel
def _never_slower(plays: Choices) -> NDArray[np.bool_]:
    """Returns a table in which [a, b] says whether side a can finish no later than side b, whatever the dice."""
    never_slower = np.zeros((_SMALL_SIDES, _SMALL_SIDES), dtype=np.bool_)
    never_slower[FINISHED, FINISHED] = True
    for b in range(FINISHED + 1, _SMALL_SIDES):
        for a in range(_SMALL_SIDES):
            never_slower[a, b] = _keeps_up(a, b, plays, never_slower)
    return never_slower


@helper
def _keeps_up(a: int, b: int, plays: Choices, never_slower: NDArray[np.bool_]) -> bool:
    """Says whether, for every roll and every way that b plays it, a has a play that is again never slower."""
    first, results = plays
    for roll in range(ROLL_COUNT):
        ours, theirs = a * ROLL_COUNT + roll, b * ROLL_COUNT + roll
        for their_play in range(first[theirs], first[theirs + 1]):
            for our_play in range(first[ours], first[ours + 1]):
                if never_slower[results[our_play], results[their_play]]:
                    break
            else:
                return False
    return True


@kernel
def _without_dominated(plays: Choices, never_slower: NDArray[np.bool_]) -> Choices:
    first, results, end = np.zeros_like(plays.first), np.zeros_like(plays.results), 0
    for slot in range(len(first) - 1):
        rivals = plays.results[plays.first[slot] : plays.first[slot + 1]]
        for play in rivals:
            for rival in rivals:
                # Of two plays that are equally good, the one with the lower place stays.
                if never_slower[rival, play] and (rival < play or not never_slower[play, rival]):
                    break
            else:
                results[end] = play
                end += 1
        first[slot + 1] = end
    return Choices(first, results[:end].copy())
