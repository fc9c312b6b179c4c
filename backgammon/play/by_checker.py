"""A play that is being made one checker at a time."""

from functools import cache
from typing import NamedTuple

from ..dice import moves_in
from ..plays import Play, legal_plays, with_one_more_move
from ..position import Position


class PartPlay(NamedTuple):
    onward: list[Play]  # Each has one more move, and can still become a legal play.
    endings: set[Play]  # These are the legal plays that it can become.


def part_play(position: Position, so_far: Play) -> PartPlay:
    assert position.dice
    legal, dice = set(legal_plays(position, position.dice)), list(moves_in(position.dice))
    for move in so_far.moves:
        dice.remove(move.die)

    def steps(play: Play, left: tuple[int, ...]) -> list[tuple[Play, tuple[int, ...]]]:
        return [
            (longer, left[:place] + left[place + 1 :])
            for place, die in enumerate(left)
            if die not in left[:place]
            for longer in with_one_more_move(play, die)
        ]

    @cache
    def endings(play: Play, left: tuple[int, ...]) -> set[Play]:
        onward = steps(play, left)
        return set().union(*(endings(*each) for each in onward)) if onward else {play} & legal

    left = tuple(sorted(dice, reverse=True))
    return PartPlay(
        [play for play, rest in steps(so_far, left) if endings(play, rest)], endings(so_far, left)
    )
