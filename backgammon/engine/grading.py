"""Grades a match's decisions in contact. It searches deeply only where the choice made is not clearly best."""

from dataclasses import replace

from ..analysis import as_solved
from ..cube import why_no_double
from ..matches.grades import LEAST_AT_STAKE, Grade, cube_equities, grade_cube, grade_play
from ..matches.match import Action, Turn
from ..position import Position
from ..solution import MOST_RANKED, Basis, RankedPlay, Ranking
from .network import DEEPEST, PLAY_ERROR, at_a_glance, before_the_roll, solve, solve_quickly
from .screening import Screen, screened

_SECOND_LOOK = Screen(plies=2, fewest=2, most=4, within=0.1, quickly=True)
_THIRD_LOOK = Screen(DEEPEST, fewest=1, most=2, within=0.008, quickly=True)
_LOOK_WITH_THE_CUBE = Screen(DEEPEST, fewest=1, most=1, within=0)

# A choice that leads by this much is looked at no further.
_CLEAR_AT_A_GLANCE, _CLEAR_NO_DOUBLE, _CLEAR_CUBE_ACTION = 0.05, 0.04, 0.1
_BLUNDER_AT_ANY_DEPTH = 0.2
_COSTLY = 0.04
# Beyond these equities for the mover a double may come soon, and Janowski's formula is at its worst.
_MAY_BE_DOUBLED, _MAY_DOUBLE = -0.2, 0.3


def grade_contact(turn: Turn) -> Grade:
    position = as_solved(turn.position)
    return _grade_play(turn, position) if position.dice else _grade_cube(turn, replace(position, offer=None))


def _grade_play(turn: Turn, position: Position) -> Grade:
    assert position.dice
    ranked = at_a_glance(position, position.dice)
    at_stake = ranked[0].equity - ranked[-1].equity >= LEAST_AT_STAKE
    if at_stake:
        ranked = _looked_into(turn, position, ranked)
    kept = tuple(each for place, each in enumerate(ranked) if place < MOST_RANKED or each.play == turn.play)
    return grade_play(turn, Ranking(Basis.ENGINE, kept, PLAY_ERROR, ranked[0].plies), at_stake=at_stake)


def _looked_into(turn: Turn, position: Position, ranked: list[RankedPlay]) -> list[RankedPlay]:
    if _lead(turn, ranked) > _CLEAR_AT_A_GLANCE:
        return ranked
    ranked = screened(position, ranked, _SECOND_LOOK, turn.plays)
    if not -_BLUNDER_AT_ANY_DEPTH <= _lead(turn, ranked) <= 0:
        return ranked
    if not _is_costly_near_a_double(turn, position, ranked):
        ranked = screened(position, ranked, _THIRD_LOOK, turn.plays)
    if _is_costly_near_a_double(turn, position, ranked):
        ranked = screened(position, ranked, _LOOK_WITH_THE_CUBE, turn.plays)
    return ranked


def _made(turn: Turn, ranked: list[RankedPlay]) -> RankedPlay:
    return next(each for each in ranked if each.play == turn.play)


def _lead(turn: Turn, ranked: list[RankedPlay]) -> float:
    """Returns how far the play that was made leads the best of the others."""
    made = _made(turn, ranked)
    return made.equity - next(each for each in ranked if each is not made).equity


def _is_costly_near_a_double(turn: Turn, position: Position, ranked: list[RankedPlay]) -> bool:
    best, made = ranked[0].equity, _made(turn, ranked).equity
    may_be_doubled = made <= _MAY_BE_DOUBLED and not why_no_double(position.turned())
    may_double = best >= _MAY_DOUBLE and not why_no_double(position)
    return best - made >= _COSTLY and (may_be_doubled or may_double)


def _grade_cube(turn: Turn, position: Position) -> Grade:
    holds = turn.action is Action.NO_DOUBLE
    if holds and _is_plainly_no_double(position):
        return Grade(turn, 0.0, counts=False)
    # Janowski's formula misjudges the cube of a player who would win the match with one doubled game.
    is_nearly_home = position.away and position.away[0] <= 2 * position.cube
    first_look = solve(position, 2) if is_nearly_home else solve_quickly(position, 2)
    others = cube_equities(turn, first_look)
    lead = others.pop(turn.action) - max(others.values())
    is_clear = lead >= (_CLEAR_NO_DOUBLE if holds else _CLEAR_CUBE_ACTION)
    return grade_cube(turn, first_look if is_clear else solve(position, DEEPEST))


def _is_plainly_no_double(position: Position) -> bool:
    """Says whether the roller is an underdog with much to lose, who should therefore never double."""
    if position.away and position.away[1] <= 2 * position.cube:
        return False
    return before_the_roll(position, 1).no_double < 0
