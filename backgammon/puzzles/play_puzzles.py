"""Puzzles on the best play in a race: bearing in, bearing off, and saving the gammon."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from math import isclose

from ..analysis import analyse
from ..plays import Play, legal_plays
from ..position import BAR, HOME, OFF, Colour, Owner, Position, Side, crossovers, rearmost
from ..self_play import roll
from ..solver import ROUGH, rolls_needed, solve_closely
from .grading import puzzle_from
from .playouts import LONG_RACE, RUN_FROM_A_GAMMON, Snapshot, play_out
from .puzzle import Kind, Level, Puzzle

MARGINS = {Level.HARD: (0.012, 0.022), Level.MEDIUM: (0.022, 0.045), Level.EASY: (0.045, 0.25)}
"""At each level, the second-best play's loss lies in this range."""

_TRIES_AT_THE_LEVEL = 12  # After this many, any clear position will do.
_FEWEST_CHOICES = 3
_ROLLS_FOR_AN_EQUITY = 1.6  # In a close race, an equity of 1 is worth roughly this many rolls.

PositionSource = Callable[[random.Random, float], Iterator[Position]]
"""A theme yields positions with dice whose best play may well beat the next by the given equity."""


def _play_puzzle(kind: Kind, chance: random.Random, level: Level) -> Puzzle:
    theme = _THEMES.get(kind) or chance.choice(list(_THEMES.values()))
    least, most = MARGINS[level]
    candidates = theme(chance, least)
    for attempt in count():
        if attempt == _TRIES_AT_THE_LEVEL:
            least, most = MARGINS[Level.HARD][0], MARGINS[Level.EASY][1]
        position = replace(next(candidates), colour=chance.choice(list(Colour)))
        if not least <= _rough_margin(position) <= most:
            continue
        analysis = analyse(position)
        assert analysis.ranking
        puzzle, (best, runner_up, *_) = puzzle_from(analysis, kind), analysis.ranking.plays
        cashed = isclose(runner_up.equity, -1, abs_tol=0.001)  # Then every poor play would lose the same.
        if least <= puzzle.margin <= most and _looks_as_good(runner_up.play, best.play) and not cashed:
            return shuffled(puzzle, chance)
    raise AssertionError("count() has no end")


def _rough_margin(position: Position) -> float:
    """Estimates what the second-best play loses. An exact ranking can take a second, and most would be wasted."""
    assert position.dice
    results = [play.roller for play in legal_plays(position, position.dice)]
    grid = solve_closely([position.turned()], [position.opponent], results, ROUGH)
    best, runner_up, *_ = sorted(grid.solution(0, index).equity for index in range(len(results)))
    return runner_up - best


def shuffled(puzzle: Puzzle, chance: random.Random) -> Puzzle:
    """Shuffles the choices, because sorting them by notation would put the best play in some places more often."""
    return replace(puzzle, choices=tuple(chance.sample(puzzle.choices, len(puzzle.choices))))


def _looks_as_good(rival: Play, best: Play) -> bool:
    """Says whether the rival bears off as many checkers as the best play, so that counting them gives no hint."""
    return rival.roller[OFF] >= best.roller[OFF]


def _bearing_in(chance: random.Random, margin: float) -> Iterator[Position]:
    while True:
        snapshots = play_out(chance, LONG_RACE)
        rollers = [each for each in snapshots if HOME < rearmost(each.side) <= 12]
        yield from _in_close_races(chance, rollers, snapshots, min(margin, MARGINS[Level.MEDIUM][0]))


def _bearing_off(chance: random.Random, margin: float) -> Iterator[Position]:
    while True:
        home = [each for each in play_out(chance) if rearmost(each.side) <= HOME]
        yield from _in_close_races(chance, [each for each in home if each.rolls > 2], home, margin / 2)


def _in_close_races(
    chance: random.Random, rollers: list[Snapshot], opponents: list[Snapshot], margin: float
) -> Iterator[Position]:
    """Yields close races with dice. Solving is slow, so it skips rolls whose plays hardly differ in mean rolls."""
    for roller in rollers:
        level = (each.side for each in opponents if -1.3 < each.rolls - roller.rolls < -0.2)
        if not (opponent := next((each for each in level if _have_passed(roller.side, each)), None)):
            continue
        dice = roll(chance)
        position = Position(roller.side, opponent, dice=dice)
        plays = legal_plays(position, dice)
        if len(plays) >= _FEWEST_CHOICES:
            rolls = dict(zip(plays, rolls_needed([play.roller for play in plays]), strict=True))
            best, runner_up, *_ = sorted(plays, key=rolls.__getitem__)
            is_clear = rolls[runner_up] - rolls[best] >= margin * _ROLLS_FOR_AN_EQUITY
            if is_clear and _looks_as_good(runner_up, best):
                yield position


def _saving_the_gammon(chance: random.Random, _: float) -> Iterator[Position]:
    """Yields races in which the roller has taken a double and is running from the gammon.

    The roller needs about as many rolls to bear off one checker as the opponent needs for all of theirs.
    """
    while True:
        runners = (
            each.side for each in play_out(chance, RUN_FROM_A_GAMMON) if 3 <= crossovers(each.side) <= 6
        )
        winners = [each for each in play_out(chance) if rearmost(each.side) <= HOME]
        for runner in islice(runners, 20):
            rolls, dice = (crossovers(runner) + 1) / 2, roll(chance)
            near = (each.side for each in winners if abs(each.rolls - rolls) < 0.5)
            if winner := next((each for each in near if _have_passed(runner, each)), None):
                position = Position(runner, winner, cube=2, owner=Owner.ROLLER, dice=dice)
                if len(legal_plays(position, dice)) >= _FEWEST_CHOICES:
                    yield position


def _have_passed(ours: Side, theirs: Side) -> bool:
    return rearmost(ours) + rearmost(theirs) < BAR


_THEMES: dict[Kind, PositionSource] = {
    Kind.BEARING_IN: _bearing_in,
    Kind.BEARING_OFF: _bearing_off,
    Kind.SAVING_THE_GAMMON: _saving_the_gammon,
}
PLAY_PUZZLES = {kind: partial(_play_puzzle, kind) for kind in (Kind.PLAY, *_THEMES)}
