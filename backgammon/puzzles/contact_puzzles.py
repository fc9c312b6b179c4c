"""Cubes and plays in contact, from the engine's own games. Call this only where the engine may run."""

import random
from dataclasses import replace
from typing import NamedTuple

from ..cube import CubeAction
from ..dice import ROLLS
from ..engine import engine_analysis
from ..engine.network import at_a_glance
from ..ideas.kinds import kind_of
from ..match import OPENING
from ..plays import Play
from ..position import OFF, Colour, Dice, Position
from ..self_play import plays_of_a_game, roll
from ..solution import Chances, RankedPlay
from ..why.comparison import compare_plays
from .grading import CLEAR_MARGIN, PLAYS_OFFERED, puzzle_from
from .misses import Worked
from .play_puzzles import shuffled
from .puzzle import GAMES_DRILLED, Kind, Level

MARGINS = {Level.HARD: (CLEAR_MARGIN, 0.07), Level.MEDIUM: (0.07, 0.11), Level.EASY: (0.11, 0.25)}
"""At each level, the second-best answer's loss at 3-ply lies in this range."""

# Each action tends to be right between these cubeless equities.
_LIKELY_AT = {
    CubeAction.NO_DOUBLE: (0.24, 0.37),
    CubeAction.DOUBLE_TAKE: (0.44, 0.54),
    CubeAction.DOUBLE_PASS: (0.59, 0.72),
    CubeAction.TOO_GOOD: (1.0, 1.25),
}
_TRIES_AT_THE_LEVEL = 6  # After this many, any clear position will do.
_CUBES_IN_A_KIND_OF_GAME, _TRIES_AT_A_CUBE = 0.35, 30
_OPENING_ROLLS = [dice for dice in ROLLS if dice[0] != dice[1]]
_A_SOUND_OPENING = 0.01
_OPENING_TURNS, _LAST_TURN = 4, 60
_STILL_A_GAME = (0.15, 0.85)


class Glance(NamedTuple):
    position: Position
    plays: list[RankedPlay]


def try_for_puzzle(seed: bytes, attempt: int, kind: Kind, level: Level) -> Worked | None:
    """Returns a puzzle or None. It searches one position of one game, so other work never waits long for the engine.

    After None, call it with the next `attempt`. The seed alone decides a cube's answer, so guessing does not pay.
    """
    fixed = random.Random(seed)
    answer, prefers_a_cube = fixed.choice(list(CubeAction)), fixed.random() < _CUBES_IN_A_KIND_OF_GAME
    chance = random.Random(seed + str(attempt).encode("ascii"))
    if kind in (Kind.OPENING, Kind.REPLY):
        return _opening_puzzle(chance, kind)
    least, most = MARGINS[level] if attempt < _TRIES_AT_THE_LEVEL else (CLEAR_MARGIN, MARGINS[Level.EASY][1])
    game = _play_a_game(chance)
    # Some cube actions hardly occur in some kinds of game, and then a play will do.
    is_a_cube = kind is Kind.CONTACT_CUBE or (
        kind in GAMES_DRILLED and prefers_a_cube and attempt < _TRIES_AT_A_CUBE
    )
    likely = _likely_cubes(game, answer) if is_a_cube else _likely_plays(game, least, most)
    if kind in GAMES_DRILLED:
        likely = [position for position in likely if kind_of(position)[0] is GAMES_DRILLED[kind]]
    if not likely:
        return None
    position = replace(chance.choice(likely), colour=chance.choice(list(Colour)))
    analysis = engine_analysis(position, deep_plays=PLAYS_OFFERED)
    puzzle = puzzle_from(analysis, kind)
    if not least <= puzzle.margin <= most:
        return None
    if analysis.solution:
        return Worked(puzzle, analysis) if analysis.solution.action is answer else None
    return Worked(shuffled(puzzle, chance), analysis, compare_plays(analysis))


def _opening_puzzle(chance: random.Random, kind: Kind) -> Worked | None:
    """Many of these are close, so several choices may be right. It is enough that one is wrong."""
    position = replace(OPENING, colour=chance.choice(list(Colour)), dice=chance.choice(_OPENING_ROLLS))
    if kind is Kind.REPLY:
        first = engine_analysis(position).ranking
        assert first
        sound = [each.play for each in first.plays if first.loss(each) <= _A_SOUND_OPENING]
        position = replace(chance.choice(sound).applied_to(position), dice=roll(chance))
    analysis = engine_analysis(position, deep_plays=PLAYS_OFFERED)
    puzzle = puzzle_from(analysis, kind)
    if all(choice.right for choice in puzzle.choices):
        return None
    return Worked(shuffled(puzzle, chance), analysis, compare_plays(analysis))


def _play_a_game(chance: random.Random) -> list[Glance]:
    glances = []

    def choose(position: Position, dice: Dice) -> Play:
        glances.append(Glance(replace(position, dice=dice), at_a_glance(position, dice)))
        return glances[-1].plays[0].play

    for turn in plays_of_a_game(chance, choose):
        if not turn.position.contact or turn.move > _LAST_TURN:
            break
    return glances[_OPENING_TURNS:-1]


def _likely_plays(game: list[Glance], least: float, most: float) -> list[Position]:
    return [
        position
        for position, plays in game
        if len(plays) >= PLAYS_OFFERED
        and _STILL_A_GAME[0] < plays[0].chances.win < _STILL_A_GAME[1]
        and least <= plays[0].equity - plays[1].equity <= most
    ]


def _likely_cubes(game: list[Glance], answer: CubeAction) -> list[Position]:
    lowest, highest = _LIKELY_AT[answer]
    replies = ((best.play.applied_to(position), best.chances.turned()) for position, (best, *_) in game)
    return [
        reply
        for reply, chances in replies
        if reply.contact and not reply.opponent[OFF] and lowest <= _cubeless(chances) <= highest
    ]


def _cubeless(chances: Chances) -> float:
    won, lost = chances.gammon[0] + chances.backgammon[0], chances.gammon[1] + chances.backgammon[1]
    return 2 * chances.win - 1 + won - lost
