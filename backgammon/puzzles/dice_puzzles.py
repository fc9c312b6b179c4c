"""Puzzles on counting rolls: those that hit, and those that enter."""

import random

from ..position import BAR, CHECKERS, HOME, Colour, Position, side
from ..shots import entering_rolls, shots
from .counting import OPTIONS, count_choice, middle_game, numbers_around
from .puzzle import Kind, Level, Puzzle

_USUAL_ORDER = (6, 5, 4, 3, 2, 1)  # A board's points are usually made in this order.
_CLOSED = range(1, HOME)


def _shots_puzzle(chance: random.Random, level: Level) -> Puzzle:
    """Makes a puzzle on counting shots. An easy one has one blot in range, and a hard one has several."""
    gap, place = {Level.EASY: 3, Level.MEDIUM: 2, Level.HARD: 1}[level], chance.randrange(OPTIONS)
    blots = {Level.EASY: range(1, 2), Level.MEDIUM: range(1, 3), Level.HARD: range(2, CHECKERS)}[level]
    spread = gap * (OPTIONS - 1)

    def suits(position: Position) -> bool:
        found = shots(position)
        return sum(bool(blot.rolls) for blot in found.blots) in blots and spread < found.at_any <= 36 - spread

    position = middle_game(chance, suits)
    return Puzzle(position, Kind.SHOTS, Kind.SHOTS, numbers_around(shots(position).at_any, gap, place))


def _entering_puzzle(chance: random.Random, level: Level) -> Puzzle:
    """Builds an entering puzzle directly, since games seldom reach a strong board with a checker on the bar."""
    closed, on_bar = chance.choice(_CLOSED), 2 if level is Level.HARD else 1
    order = sorted(_USUAL_ORDER, key=lambda point: chance.uniform(0, 3 if point < HOME else 0) - point)
    made, slots = order[:closed], order[closed : closed + (level is not Level.EASY)]
    theirs = [*made, *made, *slots]
    theirs += chance.choices([*made, 6, 7, 8, 8, 9, 13, 13, 13], k=CHECKERS - len(theirs))
    ours = [*[BAR] * on_bar, 6, 6, 6, 8, 8, 5, 5]
    ours += chance.choices([3, 4, 4, 5, 6, 7, 8, 9, 13, 13, 13, 13], k=CHECKERS - len(ours))
    position = Position(side(ours), side(theirs), colour=chance.choice(list(Colour)))
    choices = (count_choice(str(entering_rolls(each, on_bar)), each == closed) for each in reversed(_CLOSED))
    return Puzzle(position, Kind.ENTERING, Kind.ENTERING, tuple(choices))


DICE_PUZZLES = {Kind.SHOTS: _shots_puzzle, Kind.ENTERING: _entering_puzzle}
