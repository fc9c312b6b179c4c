"""Cubes and plays in contact, from the engine's own games. Call this only where the engine may run."""

import random
from dataclasses import replace
from typing import NamedTuple

from ..cube import CubeAction
from ..engine import engine_analysis
from ..engine.network import at_a_glance
from ..plays import Play
from ..position import OFF, Colour, Dice, Position
from ..self_play import plays_of_a_game
from ..solution import Chances, RankedPlay
from .grading import CLEAR_MARGIN, PLAYS_OFFERED, puzzle_from
from .misses import Worked
from .play_puzzles import shuffled
from .puzzle import Kind, Level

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
_OPENING_TURNS, _LAST_TURN = 4, 60
_STILL_A_GAME = (0.15, 0.85)


class Glance(NamedTuple):
    position: Position
    plays: list[RankedPlay]


def try_for_puzzle(seed: bytes, attempt: int, kind: Kind, level: Level) -> Worked | None:
    """Returns a puzzle or None. It searches one position of one game, so other work never waits long for the engine.

    After None, call it with the next `attempt`. The seed alone decides a cube's answer, so guessing does not pay.
    """
    answer = random.Random(seed).choice(list(CubeAction))
    chance = random.Random(seed + str(attempt).encode("ascii"))
    least, most = MARGINS[level] if attempt < _TRIES_AT_THE_LEVEL else (CLEAR_MARGIN, MARGINS[Level.EASY][1])
    game = _play_a_game(chance)
    likely = _likely_plays(game, least, most) if kind is Kind.CONTACT_PLAY else _likely_cubes(game, answer)
    if not likely:
        return None
    position = replace(chance.choice(likely), colour=chance.choice(list(Colour)))
    analysis = engine_analysis(position, deep_plays=PLAYS_OFFERED)
    puzzle = puzzle_from(analysis, kind)
    if not least <= puzzle.margin <= most:
        return None
    if analysis.solution:
        return Worked(puzzle, analysis) if analysis.solution.action is answer else None
    return Worked(shuffled(puzzle, chance), analysis)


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
