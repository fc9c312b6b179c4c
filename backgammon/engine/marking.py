"""Marks a match's decisions in contact. It looks deeply only where the choice made is not clearly best."""

from dataclasses import replace

from ..analysis import as_solved
from ..matches.marks import LEAST_AT_STAKE, Mark, cube_equities, mark_cube, mark_play
from ..matches.match import Action, Turn
from ..matches.review import ERROR
from ..plays import Play
from ..position import Position
from ..solution import MOST_RANKED, Basis, RankedPlay, Ranking
from .network import DEEPEST, ENGINE_ERROR, at_a_glance, rate, solve
from .screening import Screen, screened

# Each look is taken unless the play that was made already leads by the figure before it.
_LOOKS = (
    (0.05, Screen(plies=2, fewest=2, most=6, within=0.16, quickly=True)),
    (0.005, Screen(DEEPEST, fewest=1, most=3, within=0.015, quickly=True)),
    (-ERROR, Screen(DEEPEST, fewest=1, most=1, within=0)),
)
_CLEAR_CUBE = 0.06
_PLAINLY_NO_DOUBLE = 0.0  # The roller's equity.


def mark_contact(turn: Turn) -> Mark:
    position = as_solved(turn.position)
    return _mark_play(turn, position) if position.dice else _mark_cube(turn, replace(position, offer=None))


def _mark_play(turn: Turn, position: Position) -> Mark:
    assert position.dice
    ranked = at_a_glance(position, position.dice)
    at_stake = ranked[0].equity - ranked[-1].equity >= LEAST_AT_STAKE
    for clear, screen in _LOOKS:
        if not at_stake or _lead(ranked, turn) > clear:
            break
        ranked = screened(position, ranked, screen, turn.play)
    kept = tuple(each for place, each in enumerate(ranked) if place < MOST_RANKED or each.play == turn.play)
    return mark_play(turn, Ranking(Basis.ENGINE, kept, ENGINE_ERROR, ranked[0].plies), at_stake=at_stake)


def _lead(ranked: list[RankedPlay], turn: Turn) -> float:
    """Of the play that was made, over the best of the others."""
    made = next(each for each in ranked if each.play == turn.play)
    return made.equity - next(each for each in ranked if each is not made).equity


def _mark_cube(turn: Turn, position: Position) -> Mark:
    if turn.action is Action.NO_DOUBLE and _plainly_no_double(position):
        return Mark(turn, 0.0, counts=False)
    solution = solve(position, 2)
    equities = cube_equities(turn, solution)
    made = equities.pop(turn.action)
    return mark_cube(
        turn, solution if made - max(equities.values()) >= _CLEAR_CUBE else solve(position, DEEPEST)
    )


def _plainly_no_double(position: Position) -> bool:
    """A cube decision costs many times what an evaluation does. An underdog doubles only with little to lose."""
    if position.away and position.away[1] <= 2 * position.cube:
        return False
    standing_still = Play((), position.opponent, position.roller)
    return -rate(position.turned(), standing_still, 1, quickly=True).equity < _PLAINLY_NO_DOUBLE
