"""One interface to the solver and the engine, which says what each of them can do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from .analysis import Analysis, analyse
from .engine import engine_analysis, network, screening
from .engine.grading import grade_contact
from .game import Turn
from .matches.grades import Grade, grade_race
from .plays import Play
from .position import Position
from .puzzles.grading import PLAYS_OFFERED
from .solution import Outcomes, Solution
from .solver import best_of, solve, solve_at_scores, solve_each_reply, solve_each_roll


class Analyse(Protocol):
    def __call__(self, position: Position, *, including: Sequence[Play] = ()) -> Analysis: ...


class Evaluator(NamedTuple):
    is_engine: bool  # The engine is slow, may be missing, and must run in a process that can be lost.
    analyse: Analyse
    analyse_choices: Analyse  # This searches every play that a puzzle offers to the full depth.
    grade: Callable[[Turn], Grade]
    best_of: Callable[[Position, Sequence[Play]], Play]
    solve: Callable[[Position], Solution]
    each_roll: Callable[[Position], Outcomes]
    each_reply: Callable[[Sequence[Position]], list[Outcomes]]  # The positions follow plays of one roll.
    at_scores: Callable[[Position, list[tuple[int, int]]], list[Solution]]
    scores_at_once: int
    roll_out: Callable[[Position, int], Solution] | None  # It is None where a rollout would add nothing.


SOLVER = Evaluator(
    is_engine=False,
    analyse=analyse,
    analyse_choices=analyse,
    grade=grade_race,
    best_of=best_of,
    solve=solve,
    each_roll=solve_each_roll,
    each_reply=solve_each_reply,
    at_scores=solve_at_scores,
    scores_at_once=36,
    roll_out=None,
)
ENGINE = Evaluator(
    is_engine=True,
    analyse=engine_analysis,
    analyse_choices=partial(engine_analysis, deep_plays=PLAYS_OFFERED),
    grade=grade_contact,
    best_of=screening.best_of,
    solve=partial(network.solve, plies=network.DEEPEST),
    each_roll=network.each_roll,
    each_reply=network.each_reply,
    at_scores=network.at_scores,
    scores_at_once=3,
    roll_out=network.roll_out,
)


def evaluator_for(position: Position) -> Evaluator:
    return ENGINE if position.contact else SOLVER
