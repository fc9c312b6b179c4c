"""Cube puzzles. The answer is drawn first and a position is found to fit, so that guessing does not pay."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, product

from ..analysis import Analysis, analyse
from ..cube import CubeAction
from ..methods import METHODS, koca
from ..methods.choice import choose_method
from ..methods.estimates import estimate_epc
from ..methods.pippish import check_pippish
from ..methods.verdict import MethodName
from ..position import BAR, HOME, Colour, Owner, Position, Side, pips, rearmost, side
from ..solution import Solution
from ..solver import ROUGH, solve_closely
from .grading import puzzle_from
from .playouts import ANY_RACE, LONG_RACE, Snapshot, play_out
from .puzzle import Kind, Level, Puzzle

ANSWERS = (CubeAction.NO_DOUBLE, CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE_PASS)
MARGINS = {Level.HARD: (0.025, 0.05), Level.MEDIUM: (0.05, 0.085), Level.EASY: (0.085, 0.3)}
"""The second-best answer's loss lies in this range. Even the least exceeds the tolerance, so one answer is right."""

LONG_RACE_PIPS = range(60, 121)

_LONG_RACES = 0.55  # This share of the puzzles are long races, in the kinds that have any.
_NEVER_LONG = (Kind.KOCA, Kind.EPC)
_MATCHES_IN_THE_MIX = 0.2
_PIPS_ALONE = (Kind.BENJAMIN, Kind.TRICE, Kind.PERCENT)  # These are for pippish races.
_TRIES_AT_THE_LEVEL = 6  # Some answers hardly occur at some levels; then any clear position will do.
_REARMOST_POINTS = (11, 12, 13)

# A stage is a range of the roller's mean rolls left.
_LONG_STAGE = (8.6, 13.6)
_BEAR_OFF_STAGES = {Kind.CUBE: (2, 8), Kind.MATCH: (2, 8), Kind.EPC: (3.8, 8), Kind.PERCENT: (6, 8)}
_PAST_THREE_ROLLS = (3.5, 8)


def cube_puzzle(chance: random.Random, kind: Kind, level: Level) -> Puzzle:
    answer = chance.choice(ANSWERS)
    at_a_score = kind is Kind.MATCH or (kind is Kind.CUBE and chance.random() < _MATCHES_IN_THE_MIX)
    long = kind not in _NEVER_LONG and chance.random() < _LONG_RACES
    for attempt in count():
        if attempt % _TRIES_AT_THE_LEVEL == 0:
            snapshots = [] if kind is Kind.KOCA else play_out(chance, LONG_RACE if long else ANY_RACE)
        least, most = MARGINS[level] if attempt < _TRIES_AT_THE_LEVEL else (MARGINS[Level.HARD][0], 1.0)
        game = _game(chance, at_a_score)
        rollers, opponents = (_long_sides if long else _bear_off_sides)(chance, kind, snapshots)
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
    raise AssertionError("count() has no end")


def is_long_race(position: Position) -> bool:
    return position.is_race and all(_is_long(checkers) for checkers in position.sides)


def _is_long(checkers: Side) -> bool:
    return rearmost(checkers) > HOME and pips(checkers) in LONG_RACE_PIPS


def _game(chance: random.Random, at_a_score: bool) -> Position:
    """Picks a cube, a score and a seat. The checkers are placeholders, to be chosen later."""
    game = Position(side([1]), side([1]), colour=chance.choice(list(Colour)))
    redouble = chance.random() < 0.3
    if redouble:
        game = replace(game, cube=2, owner=Owner.ROLLER)
    return game.at_score((chance.randint(2 + redouble, 7), chance.randint(2, 7))) if at_a_score else game


def _long_sides(
    chance: random.Random, kind: Kind, snapshots: list[Snapshot]
) -> tuple[list[Side], list[Side]]:
    """Returns some rollers at one stage of the race, and some opponents who trail a little and are out of contact."""
    stage, furthest = chance.uniform(*_LONG_STAGE), chance.choice(_REARMOST_POINTS)
    long = [each for each in snapshots if _is_long(each.side)]
    rollers = (each for each in _within(long, kind, stage - 0.3, stage + 0.3) if rearmost(each) <= furthest)
    behind = _within(long, kind, stage + 0.2, stage + 0.6 + stage / 10)
    opponents = (each for each in behind if rearmost(each) + furthest < BAR)
    return list(islice(rollers, 5)), list(islice(opponents, 8))


def _bear_off_sides(
    chance: random.Random, kind: Kind, snapshots: list[Snapshot]
) -> tuple[list[Side], list[Side]]:
    if kind is Kind.KOCA:
        every = [side(map(int, written)) for written in koca.WINNING_ROLLS]
        return every, every
    stage = chance.uniform(*_BEAR_OFF_STAGES.get(kind, _PAST_THREE_ROLLS))
    home = [each for each in snapshots if rearmost(each.side) <= HOME]
    rollers = _within(home, kind, stage - 0.4, stage + 0.4)
    opponents = _within(home, kind, stage - 0.3, stage + 0.5 + stage / 10)
    return list(islice(rollers, 8)), list(islice(opponents, 14))


def _within(snapshots: list[Snapshot], kind: Kind, fewest: float, most: float) -> Iterator[Side]:
    """Yields the sides with `fewest` to `most` rolls left that this kind's method can count."""
    sides = (each.side for each in snapshots if fewest <= each.rolls <= most)
    if kind in _PIPS_ALONE:
        return (each for each in sides if check_pippish(each).passed)
    return filter(estimate_epc, sides) if kind is Kind.EPC else sides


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
    """Says whether a position suits a drill. A method's drill uses only its own races, where its formula is right."""
    if not kind.method:
        return True
    chosen, _ = choose_method(position)
    if kind in (Kind.BENJAMIN, Kind.EPC) and chosen is not kind.method:
        return False
    return METHODS[kind.method](position).action(position.owner) is answer


def _estimates_agree(analysis: Analysis, answer: CubeAction) -> bool:
    """Says whether the EPC estimates give the right answer too, since a player at the board has only those."""
    assert analysis.counts
    estimated = analysis.counts.at_the_board
    if analysis.counts.too_short or estimated.name is not MethodName.EPC:
        return False
    return estimated.action(analysis.position.owner) is answer
