"""Every play worth considering in bear-offs of a few checkers."""

from itertools import chain

import numpy as np

from ..dice import ROLLS, moves_in
from .numbering import AT_HOME, Flags, Ints, Moves
from .one_sided import DICE

SMALL_CHECKERS = 7
SMALL = AT_HOME.count(SMALL_CHECKERS)
"""Small positions have the keys from 0 to just under this."""

PIPS = AT_HOME.unrank(np.arange(SMALL)).sum(axis=0)


def sensible_plays() -> Ints:
    """Every play but those that provably cannot be best, indexed [key, roll, choice].

    A roll with fewer choices than the widest repeats its first.
    """
    every_play = _every_play()
    matched_by = _matched_by(every_play)

    def sensible(plays: set[int]) -> list[int]:
        kept: list[int] = []
        for play in sorted(plays):
            if not any(matched_by[play, other] for other in kept):
                kept = [other for other in kept if not matched_by[other, play]] + [play]
        return kept

    choices = [sensible(plays) for plays in chain.from_iterable(every_play)]
    widest = max(map(len, choices))
    padded = [kept + kept[:1] * (widest - len(kept)) for kept in choices]
    return np.array(padded, dtype=np.int16).reshape(SMALL, len(ROLLS), widest)


def _every_play() -> list[list[set[int]]]:
    """For each position and roll, every position that it can leave."""
    moves = Moves(AT_HOME.unrank(np.arange(SMALL)), AT_HOME)
    after_die = {
        die: [
            set(row[legal].tolist()) or {0}
            for row, legal in zip(moves.ranks(die).T, moves.legal(die).T, strict=True)
        ]
        for die in DICE
    }

    def play(key: int, dice: tuple[int, ...]) -> set[int]:
        reached = {key}
        for die in dice:
            reached = {after for before in reached for after in after_die[die][before]}
        return reached

    return [
        [play(key, moves_in(roll)) | play(key, moves_in(roll)[::-1]) for roll in ROLLS]
        for key in range(SMALL)
    ]


def _matched_by(every_play: list[list[set[int]]]) -> Flags:
    """[a, b] is whether position b is at least as good as position a, at any score and cube.

    It is if, for every roll and every way that a plays it, b has a play that leaves it at least as good
    again. Then b finishes no later than a with any dice.
    """
    play_sets = list(chain.from_iterable(every_play))
    flat = np.fromiter(chain.from_iterable(play_sets), dtype=np.intp)
    starts = np.cumsum([0, *map(len, play_sets[:-1])])
    matched_by = np.zeros((SMALL, SMALL), dtype=bool)
    # Bit b of [a, roll]: whether b can play that roll to be at least as good as a.
    caught_by = np.zeros((SMALL, len(ROLLS), (SMALL + 7) // 8), dtype=np.uint8)
    for key in PIPS.argsort():
        if key == 0:
            matched_by[0, 0] = True
        else:
            needed = [caught_by[after, roll] for roll, plays in enumerate(every_play[key]) for after in plays]
            matched_by[key] = np.unpackbits(np.bitwise_and.reduce(needed), count=SMALL)
        catches = np.logical_or.reduceat(matched_by[key].take(flat), starts)
        caught_by[key] = np.packbits(catches.reshape(SMALL, -1).T, axis=1)
    return matched_by
