"""Cube puzzles. The answer is drawn first and a position is found to fit, so that guessing does not pay."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, product

from ..analysis import Analysis, analyse
from ..cube import CubeAction
from ..methods import METHODS, koca
from ..methods.choice import choose_method
from ..methods.pippish import check_pippish
from ..position import HOME, Colour, Owner, Position, Side, rearmost, side
from ..solution import Solution
from ..solver import ROUGH, solve_closely
from .playouts import Snapshot, play_out
from .puzzle import Kind, Level, Puzzle, puzzle_from

ANSWERS = (CubeAction.NO_DOUBLE, CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE_PASS)
MARGINS = {Level.HARD: (0.025, 0.05), Level.MEDIUM: (0.05, 0.085), Level.EASY: (0.085, 0.3)}
"""What the second-best answer loses. Even the least is more than the tolerance, so one answer is right."""

# The roller's mean rolls left.
_STAGES = {Kind.CUBE: (2, 9.5), Kind.MATCH: (2, 9.5), Kind.EPC: (3.8, 8.5), Kind.PERCENT: (6, 9.5)}
_PAST_THREE_ROLLS = (3.5, 9.5)
_PIPS_ALONE = (Kind.BENJAMIN, Kind.TRICE, Kind.PERCENT)  # These are for pippish races.
_TRIES_AT_THE_LEVEL = 6  # Some answers hardly occur at some levels; then any clear position will do.
_MATCHES_IN_THE_MIX = 0.2
_FURTHEST_POINT = 10


def cube_puzzle(chance: random.Random, kind: Kind, level: Level) -> Puzzle:
    answer = chance.choice(ANSWERS)
    at_a_score = kind is Kind.MATCH or (kind is Kind.CUBE and chance.random() < _MATCHES_IN_THE_MIX)
    snapshots = [] if kind is Kind.KOCA else play_out(chance)
    for attempt in count():
        least, most = MARGINS[level] if attempt < _TRIES_AT_THE_LEVEL else (MARGINS[Level.HARD][0], 1.0)
        game = _game(chance, at_a_score)
        # Long races are slow to solve, so later attempts keep to bear-offs.
        rollers, opponents = _sides(chance, kind, snapshots, at_home=attempt > 0 or kind is Kind.EPC)
        fitting = (
            position
            for position, solution in _pairings(chance, game, rollers, opponents)
            if solution.action is answer
            and least <= _margin(solution) <= most
            and _suits(position, kind, answer)
        )
        # The margins above came from one rough solution of all the pairings. The puzzle is graded by its own.
        for analysis in map(analyse, islice(fitting, 2)):
            solution = analysis.solution
            clear = solution and solution.action is answer and least * 0.9 <= _margin(solution) <= most * 1.1
            if clear and (kind is not Kind.EPC or _estimates_agree(analysis, answer)):
                return puzzle_from(analysis, kind)
        if attempt % _TRIES_AT_THE_LEVEL == _TRIES_AT_THE_LEVEL - 1 and snapshots:
            snapshots = play_out(chance)
    raise AssertionError("count() has no end")


def _game(chance: random.Random, at_a_score: bool) -> Position:
    """A cube, a score and a seat, with checkers still to be chosen."""
    game = Position(side([1]), side([1]), colour=chance.choice(list(Colour)))
    redouble = chance.random() < 0.3
    if redouble:
        game = replace(game, cube=2, owner=Owner.ROLLER)
    return game.at_score((chance.randint(2 + redouble, 7), chance.randint(2, 7))) if at_a_score else game


def _sides(
    chance: random.Random, kind: Kind, snapshots: list[Snapshot], *, at_home: bool
) -> tuple[list[Side], list[Side]]:
    """Some rollers at one stage of the race, and some opponents who are a little behind."""
    if kind is Kind.KOCA:
        every = [side(map(int, written)) for written in koca.WINNING_ROLLS]
        return every, every
    shortest, longest = _STAGES.get(kind, _PAST_THREE_ROLLS)
    stage = chance.uniform(shortest, min(longest, 8) if at_home else longest)

    def between(fewest: float, most: float) -> Iterator[Side]:
        near = (each.side for each in snapshots if fewest <= each.rolls - stage <= most)
        near = (each for each in near if rearmost(each) <= (HOME if at_home else _FURTHEST_POINT))
        return (each for each in near if kind not in _PIPS_ALONE or check_pippish(each).passed)

    return list(islice(between(-0.4, 0.4), 8)), list(islice(between(-0.3, 0.5 + stage / 10), 14))


def _pairings(
    chance: random.Random, game: Position, rollers: list[Side], opponents: list[Side]
) -> Iterator[tuple[Position, Solution]]:
    if rollers and opponents:
        grid = solve_closely([game], rollers, opponents, ROUGH)
        pairs = list(product(range(len(rollers)), range(len(opponents))))
        chance.shuffle(pairs)
        for ours, theirs in pairs:
            yield replace(game, roller=rollers[ours], opponent=opponents[theirs]), grid.solution(ours, theirs)


def _margin(solution: Solution) -> float:
    return sorted(solution.loss(action) for action in ANSWERS)[1]


def _suits(position: Position, kind: Kind, answer: CubeAction) -> bool:
    """A method's drill serves only its own positions, and only where its formula is right."""
    if not kind.method:
        return True
    chosen, _ = choose_method(position)
    if kind in (Kind.BENJAMIN, Kind.EPC) and chosen is not kind.method:
        return False
    return METHODS[kind.method](position).action(position.owner) is answer


def _estimates_agree(analysis: Analysis, answer: CubeAction) -> bool:
    """At the board a player has only the estimates, or the Keith count, so those must be right too."""
    assert analysis.counts
    if analysis.counts.too_short:
        return False
    return analysis.counts.at_the_board.action(analysis.position.owner) is answer
