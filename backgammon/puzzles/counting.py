"""Puzzles that practise one step of a formula: the pip count, the EPC, or the pippish check."""

import random
from collections.abc import Callable
from itertools import islice

from ..methods.epc import whole_pips
from ..methods.estimates import estimate_epc
from ..methods.pippish import MINIMUM_CHECKERS, check_pippish
from ..position import HOME, Colour, Position, Side, in_play, pips, rearmost
from ..solver import effective_pips
from .playouts import play_out
from .puzzle import MISCOUNT, Choice, Kind, Level, Puzzle

_OPTIONS = 4


def _position(chance: random.Random, wanted: Callable[[Side], bool]) -> Position:
    """A roller that is as wanted, against whichever of a few other sides makes the closest race."""
    while True:
        sides = (each.side for each in play_out(chance) if each.rolls > 2.5)
        clear_of_contact = (each for each in sides if rearmost(each) <= 12)
        opponents = list(islice(clear_of_contact, 8))
        if roller := next(filter(wanted, clear_of_contact), None):
            opponent = min(opponents, key=lambda each: abs(pips(each) - pips(roller)))
            return Position(roller, opponent, colour=chance.choice(list(Colour)))


def _choice(label: str, right: bool) -> Choice:
    return Choice(label, 0.0 if right else MISCOUNT, right)


def _numbers(chance: random.Random, right: int, gap: int) -> tuple[Choice, ...]:
    """Evenly spaced, with the right one as likely to be in any place."""
    lowest = right - gap * chance.randrange(_OPTIONS)
    return tuple(
        _choice(str(number), number == right) for number in range(lowest, lowest + gap * _OPTIONS, gap)
    )


def _pips_puzzle(chance: random.Random, level: Level) -> Puzzle:
    gap, fewest = {Level.EASY: (5, 25), Level.MEDIUM: (2, 45), Level.HARD: (1, 65)}[level]
    position = _position(chance, lambda each: pips(each) >= fewest)
    return Puzzle(position, Kind.PIPS, Kind.PIPS, _numbers(chance, position.pips[0], gap))


def _estimate_puzzle(chance: random.Random, level: Level) -> Puzzle:
    gap = {Level.EASY: 5, Level.MEDIUM: 3, Level.HARD: 2}[level]

    def can_be_estimated(each: Side) -> bool:
        if rearmost(each) > HOME or not (estimate := estimate_epc(each)):
            return False
        return abs(estimate.pips - whole_pips(effective_pips(each))) < min(gap / 2, 1.5)

    position = _position(chance, can_be_estimated)
    choices = _numbers(chance, whole_pips(effective_pips(position.roller)), gap)
    return Puzzle(position, Kind.ESTIMATE, Kind.ESTIMATE, choices)


def _pippish_level(checkers: Side) -> Level:
    """Hard turns on the minimum checker counts, and medium on one checker of the 1-2-3 rule."""
    profile = check_pippish(checkers).profile
    minimum = MINIMUM_CHECKERS.get(profile)
    if minimum and minimum - 3 <= in_play(checkers) < minimum + 3:
        return Level.HARD
    excess = max(sum(profile[:most]) - most for most in (1, 2, 3))
    passes_only_on_paper = excess <= 0 and not check_pippish(checkers).passed
    return Level.MEDIUM if excess in (0, 1) or passes_only_on_paper else Level.EASY


def _pippish_puzzle(chance: random.Random, level: Level) -> Puzzle:
    pippish = chance.random() < 0.5
    position = _position(
        chance, lambda each: check_pippish(each).passed == pippish and _pippish_level(each) is level
    )
    choices = _choice("Pippish", pippish), _choice("Not pippish", not pippish)
    return Puzzle(position, Kind.PIPPISH, Kind.PIPPISH, choices)


COUNTING_PUZZLES = {Kind.PIPS: _pips_puzzle, Kind.ESTIMATE: _estimate_puzzle, Kind.PIPPISH: _pippish_puzzle}
