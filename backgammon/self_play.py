"""Games that a program plays against itself, with no cube."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from .game import Turn
from .match import Match
from .plays import Play, legal_plays
from .position import BAR, HOME, Colour, Dice, Position, pips, rearmost

Player = Callable[[Position, Dice], Play]

# A novice's rules of thumb give these values, in pips.
_POINT_WORTH = {2: 2, 3: 6, 4: 11, 5: 13, 6: 14, 7: 9, 8: 8, 9: 5, 13: 4, 18: 6, 20: 8, 21: 7}
_DIRECT_SHOT, _CHECKER_OUT_OF_PLAY, _CHECKER_ON_A_TOWER, _BACK_CHECKER = 6, 4, 1, 2
_TALLEST_STACK = 4


def roll(chance: random.Random) -> Dice:
    return chance.randint(1, 6), chance.randint(1, 6)


def plays_of_a_game(chance: random.Random, choose: Player) -> Iterator[Turn]:
    """Yields each play of a game from the usual start, as it is made. White moves first."""
    game = Match().next_game(Colour.WHITE)
    while not game.result:
        dice = roll(chance)
        game = game.rolled(dice).played(choose(game.position, dice))
        yield game.turns[-1]


def novice_game(chance: random.Random) -> Iterator[Position]:
    """Yields each position of a game between novices, before its roll, for as long as there is contact."""
    positions = (replace(turn.position, dice=None) for turn in plays_of_a_game(chance, novice))
    return takewhile(lambda position: position.contact, positions)


def novice(position: Position, dice: Dice) -> Play:
    """Picks a play that hits, makes points and keeps safe. That gives lifelike boards, and needs no engine."""
    return max(legal_plays(position, dice), key=appeal)


def appeal(play: Play) -> float:
    ours, theirs = play.roller, play.opponent
    worth = float(pips(theirs))
    for point in range(1, BAR):
        if ours[point] > 1:
            worth += _POINT_WORTH.get(point, 0) - _CHECKER_ON_A_TOWER * max(ours[point] - _TALLEST_STACK, 0)
        elif ours[point] and any(theirs[BAR - point + 1 : BAR - point + 1 + HOME]):
            worth -= _DIRECT_SHOT * (BAR - point) / 12
    worth -= _CHECKER_OUT_OF_PLAY * (ours[1] + ours[2])
    return worth - _BACK_CHECKER * sum(ours[BAR - HOME :]) - rearmost(ours) / 4
