"""Cube puzzles. The answer is drawn first and a position is found to fit, so that guessing does not pay."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, product
from typing import NamedTuple

from ..analysis import analyse
from ..cube import CubeAction
from ..methods import koca
from ..methods.estimates import estimate_epc
from ..methods.pippish import check_pippish
from ..methods.route import follow_route
from ..position import BAR, HOME, MIDPOINT, Colour, Owner, Position, Side, pips, rearmost, side
from ..solution import Solution
from ..solver import ROUGH, solve_closely
from .grading import puzzle_from
from .playouts import ANY_RACE, LONG_AND_WASTEFUL, LONG_RACE, Snapshot, play_out
from .puzzle import Kind, Level, Puzzle

ANSWERS = (CubeAction.NO_DOUBLE, CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE_PASS)
MARGINS = {Level.HARD: (0.025, 0.05), Level.MEDIUM: (0.05, 0.085), Level.EASY: (0.085, 0.3)}
"""The second-best answer's loss lies in this range. Even the least exceeds the tolerance, so one answer is right."""

LONG_RACE_PIPS = range(60, 121)

_LONG_RACES = 0.5  # This share of the puzzles are long races, in the kinds that have any.
_PIPPISH, _WITH_A_STRAGGLER = 0.14, 0.17  # With the bear-offs, these give the shares of real races.
_NEVER_LONG = (Kind.KOCA, Kind.EPC, Kind.SHORT)
_MATCHES_IN_THE_MIX = 0.2
_PIPS_ALONE = (Kind.BENJAMIN, Kind.TRICE, Kind.PERCENT)  # These are for pippish races.
_ON_THE_ROUTE = (Kind.KOCA, Kind.BENJAMIN, Kind.EPC, Kind.SHORT, Kind.ISIGHT)
_TRIES_AT_THE_LEVEL = 6  # Some answers hardly occur at some levels; then any clear position will do.

# A stage is a range of the roller's mean rolls left.
_LONG_STAGE, _WASTEFUL_STAGE = (8.6, 13.6), (8.6, 11.4)
_BEAR_OFF_STAGES = {
    Kind.CUBE: (2, 8),
    Kind.MATCH: (2, 8),
    Kind.EPC: (3.8, 8),
    Kind.SHORT: (2, 5.5),
    Kind.ISIGHT: (5.5, 8),
    Kind.PERCENT: (6, 8),
}
_PAST_THREE_ROLLS = (3.5, 8)


class _LongRace(NamedTuple):
    """Like the answer, these are drawn before the position, so that the search cannot favour the tidy ones."""

    is_pippish: bool  # Both sides are.
    has_straggler: bool  # One checker is beyond the midpoint.


def cube_puzzle(chance: random.Random, kind: Kind, level: Level) -> Puzzle:
    answer, long = chance.choice(ANSWERS), _long_race(chance, kind)
    at_a_score = kind is Kind.MATCH or (kind is Kind.CUBE and chance.random() < _MATCHES_IN_THE_MIX)
    for attempt in count():
        if attempt % _TRIES_AT_THE_LEVEL == 0:
            snapshots = [] if kind is Kind.KOCA else _snapshots(chance, long)
        least, most = MARGINS[level] if attempt < _TRIES_AT_THE_LEVEL else (MARGINS[Level.HARD][0], 1.0)
        game = _game(chance, at_a_score)
        sides = _long_sides(chance, long, snapshots) if long else _bear_off_sides(chance, kind, snapshots)
        fitting = (
            position
            for position, solution in _pairings(chance, game, *sides)
            if solution.action is answer
            and least <= _margin(solution) <= most
            and suits(position, kind)
            and (not long or long.is_pippish == is_pippish(position))
        )
        # The margins above came from one rough solution of all the pairings. The puzzle is graded by its own.
        for analysis in map(analyse, islice(fitting, 2)):
            solution = analysis.solution
            if solution and solution.action is answer and least * 0.9 <= _margin(solution) <= most * 1.1:
                return puzzle_from(analysis, kind)
    raise AssertionError("count() has no end")


def _long_race(chance: random.Random, kind: Kind) -> _LongRace | None:
    if kind in _NEVER_LONG or chance.random() >= _LONG_RACES:
        return None
    is_tidy = kind in _PIPS_ALONE or (kind is not Kind.ISIGHT and chance.random() < _PIPPISH)
    return _LongRace(is_tidy, chance.random() < _WITH_A_STRAGGLER)


def _snapshots(chance: random.Random, long: _LongRace | None) -> list[Snapshot]:
    if not long:
        return play_out(chance, ANY_RACE)
    tidy = play_out(chance, LONG_RACE) if long.is_pippish else []
    return tidy + (play_out(chance, LONG_AND_WASTEFUL) if long.has_straggler or not tidy else [])


def is_pippish(position: Position) -> bool:
    return all(check_pippish(checkers).passed for checkers in position.sides)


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
    chance: random.Random, race: _LongRace, snapshots: list[Snapshot]
) -> tuple[list[Side], list[Side]]:
    """Returns some rollers at one stage of the race, and some opponents who trail a little and are out of contact."""
    stage = chance.uniform(*(_LONG_STAGE if race.is_pippish and not race.has_straggler else _WASTEFUL_STAGE))
    furthest = chance.choice(range(MIDPOINT + 1, 17) if race.has_straggler else range(11, MIDPOINT + 1))
    rearmost_points = [
        range(MIDPOINT + 1 if race.has_straggler else 0, furthest + 1),
        range(min(BAR - furthest, MIDPOINT + 1)),
    ]
    chance.shuffle(rearmost_points)
    long = [each for each in snapshots if _is_long(each.side)]
    ahead = _within(long, stage - 0.3, stage + 0.3, pippish=race.is_pippish)
    behind = _within(long, stage + 0.2, stage + 0.6 + stage / 10, pippish=race.is_pippish)
    rollers = (each for each in ahead if rearmost(each) in rearmost_points[0])
    opponents = (each for each in behind if rearmost(each) in rearmost_points[1])
    return list(islice(rollers, 5)), list(islice(opponents, 8))


def _bear_off_sides(
    chance: random.Random, kind: Kind, snapshots: list[Snapshot]
) -> tuple[list[Side], list[Side]]:
    if kind is Kind.KOCA:
        every = [side(map(int, written)) for written in koca.WINNING_ROLLS]
        return every, every
    stage = chance.uniform(*_BEAR_OFF_STAGES.get(kind, _PAST_THREE_ROLLS))
    home = [each for each in snapshots if rearmost(each.side) <= HOME]
    if kind is Kind.EPC:
        home = [each for each in home if estimate_epc(each.side)]
    rollers = _within(home, stage - 0.4, stage + 0.4, pippish=kind in _PIPS_ALONE)
    opponents = _within(home, stage - 0.3, stage + 0.5 + stage / 10, pippish=kind in _PIPS_ALONE)
    return list(islice(rollers, 8)), list(islice(opponents, 14))


def _within(snapshots: list[Snapshot], fewest: float, most: float, *, pippish: bool) -> Iterator[Side]:
    """Yields the sides with `fewest` to `most` rolls left, and only the pippish ones if asked."""
    sides = (each.side for each in snapshots if fewest <= each.rolls <= most)
    return (each for each in sides if not pippish or check_pippish(each).passed)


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


def suits(position: Position, kind: Kind) -> bool:
    """Says whether a drill's method is meant for this race. Whether the method gets it right plays no part."""
    if kind in _ON_THE_ROUTE:
        return follow_route(position).verdict.name is kind.method
    return kind not in _PIPS_ALONE or is_pippish(position)
