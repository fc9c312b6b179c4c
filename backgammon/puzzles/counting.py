"""Puzzles that practise one step of a formula: the pip count, the EPC, the pippish check, or the chances."""

import random
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise

from ..methods import kleinman
from ..methods.epc_rule import whole_pips
from ..methods.estimates import estimate_epc
from ..methods.pippish import MINIMUM_CHECKERS, check_pippish
from ..position import BAR, HOME, OFF, Colour, Position, Side, in_play, pips, rearmost
from ..self_play import novice_game
from ..solver import effective_pips, solve
from .cube_puzzles import is_long_race
from .playouts import LONG_RACE, play_out
from .puzzle import ANOTHER_COUNT, MISCOUNT, Choice, Kind, Level, Puzzle

OPTIONS = 4
_OPENING_TURNS, _LAST_TURN = 8, 30


def _position(chance: random.Random, wanted: Callable[[Side], bool]) -> Position:
    """Returns a wanted roller against whichever of a few other sides makes the closest race."""
    while True:
        sides = (each.side for each in play_out(chance) if each.rolls > 2.5)
        clear_of_contact = (each for each in sides if rearmost(each) <= 12)
        opponents = list(islice(clear_of_contact, 8))
        if roller := next(filter(wanted, clear_of_contact), None):
            opponent = min(opponents, key=lambda each: abs(pips(each) - pips(roller)))
            return Position(roller, opponent, colour=chance.choice(list(Colour)))


def count_choice(label: str, right: bool) -> Choice:
    return Choice(label, 0.0 if right else MISCOUNT, right)


def numbers_around(right: int, gap: int, place: int, unit: str = "") -> tuple[Choice, ...]:
    """Returns evenly spaced numbers as choices, with the right one at index `place`."""
    numbers = (right + gap * (each - place) for each in range(OPTIONS))
    return tuple(count_choice(f"{number}{unit}", number == right) for number in numbers)


def middle_game(chance: random.Random, wanted: Callable[[Position], bool]) -> Position:
    """Returns a wanted contact position before the roll, with no checker borne off."""
    while True:
        game = islice(novice_game(chance), chance.randrange(_OPENING_TURNS, _LAST_TURN // 2), _LAST_TURN)
        for position in game:
            if not any(position.off) and wanted(position):
                return replace(position, colour=chance.choice(list(Colour)))


def _pips_puzzle(chance: random.Random, level: Level) -> Puzzle:
    """Makes a pip-count puzzle. The harder the level, the more points the checkers are scattered over."""
    points = {Level.EASY: range(5, 7), Level.MEDIUM: range(7, 9), Level.HARD: range(9, BAR)}[level]
    position = middle_game(chance, lambda each: sum(map(bool, each.roller[OFF + 1 :])) in points)
    right = Choice(str(position.pips[0]), 0.0, right=True, value=position.pips[0])
    return Puzzle(position, Kind.PIPS, Kind.PIPS, (right, ANOTHER_COUNT))


def _wins_puzzle(chance: random.Random, level: Level) -> Puzzle:
    """Makes a puzzle on the wins in a long pippish race, where Kleinman's figure is close to the solver's."""
    gap, place = {Level.EASY: 8, Level.MEDIUM: 6, Level.HARD: 4}[level], chance.randrange(OPTIONS)
    lowest_option = chance.uniform(50, 92 - gap * (OPTIONS - 1))
    while True:
        sides = (each.side for each in play_out(chance, LONG_RACE) if 8 < each.rolls < 14)
        pippish = (each for each in sides if rearmost(each) <= 12 and check_pippish(each).passed)
        for position in filter(is_long_race, (Position(*pair) for pair in pairwise(pippish))):
            estimate = 100 * (kleinman.winning_chance(position) or 0)
            if abs(estimate - lowest_option - gap * place) > gap / 2:
                continue
            wins = round(100 * solve(position).chances.win)
            if abs(estimate - wins) < gap / 3:
                position = replace(position, colour=chance.choice(list(Colour)))
                return Puzzle(position, Kind.WINS, Kind.WINS, numbers_around(wins, gap, place, "%"))


def _estimate_puzzle(chance: random.Random, level: Level) -> Puzzle:
    gap = {Level.EASY: 5, Level.MEDIUM: 3, Level.HARD: 2}[level]

    def can_be_estimated(each: Side) -> bool:
        if rearmost(each) > HOME or not (estimate := estimate_epc(each)):
            return False
        return abs(estimate.pips - whole_pips(effective_pips(each))) < min(gap / 2, 1.5)

    position = _position(chance, can_be_estimated)
    choices = numbers_around(whole_pips(effective_pips(position.roller)), gap, chance.randrange(OPTIONS))
    return Puzzle(position, Kind.ESTIMATE, Kind.ESTIMATE, choices)


def _pippish_level(checkers: Side) -> Level:
    """Rates a side hard if a minimum checker count decides it, and medium if one checker of the 1-2-3 rule does."""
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
    choices = count_choice("Pippish", pippish), count_choice("Not pippish", not pippish)
    return Puzzle(position, Kind.PIPPISH, Kind.PIPPISH, choices)


COUNTING_PUZZLES = {
    Kind.PIPS: _pips_puzzle,
    Kind.ESTIMATE: _estimate_puzzle,
    Kind.PIPPISH: _pippish_puzzle,
    Kind.WINS: _wins_puzzle,
}
