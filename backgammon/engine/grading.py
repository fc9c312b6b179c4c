"""Grades a match's decisions in contact. It searches deeply only where the choice made is not clearly best."""

from dataclasses import replace

from ..analysis import as_solved
from ..game import Action, Turn
from ..matches.grades import LEAST_AT_STAKE, Grade, grade_cube, grade_play
from ..position import Position
from ..solution import MOST_RANKED, Basis, RankedPlay, Ranking, Solution
from .network import CUBE_ERROR, DEEPEST, PLAY_ERROR, at_a_glance, equity_if_taken, solve, value_of
from .screening import Screen, screened

_SECOND_LOOK = Screen(plies=2, fewest=2, most=4, within=0.1)
_THIRD_LOOK = Screen(DEEPEST, fewest=1, most=2, within=0.008)
_CLEAR_AT_A_GLANCE, _CLEAR_NO_DOUBLE = 0.05, 0.04  # A choice that leads by this much is looked at no further.
_BLUNDER_AT_ANY_DEPTH = 0.2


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
    return screened(position, ranked, _THIRD_LOOK, turn.plays)


def _lead(turn: Turn, ranked: list[RankedPlay]) -> float:
    """Returns how far the play that was made leads the best of the others."""
    made = next(each for each in ranked if each.play == turn.play)
    return made.equity - next(each for each in ranked if each is not made).equity


def _grade_cube(turn: Turn, position: Position) -> Grade:
    if turn.action is Action.NO_DOUBLE:
        if _is_plainly_no_double(position):
            return Grade(turn, 0.0, counts=False)
        if clear := _clear_no_double(position):
            return grade_cube(turn, clear)
    return grade_cube(turn, solve(position, DEEPEST))


def _is_plainly_no_double(position: Position) -> bool:
    """Says whether the roller is an underdog with much to lose, who should therefore never double."""
    if position.away and position.away[1] <= 2 * position.cube:
        return False
    return value_of(position, 1).equity < 0


def _clear_no_double(position: Position) -> Solution | None:
    """Returns a 2-ply solution if it shows that holding the cube is clearly right.

    The best equity is that of holding the cube whenever it is above that of doubling.
    """
    chances, best = value_of(position, 2)
    first_look = Solution(
        basis=Basis.ENGINE,
        chances=chances,
        no_double=best,
        double_take=equity_if_taken(position, 2),
        beavers=position.beavers,
        jacoby=position.gammons_wait_for_the_cube,
        error=CUBE_ERROR,
        plies=2,
    )
    return first_look if first_look.doubling_gain <= -_CLEAR_NO_DOUBLE else None
