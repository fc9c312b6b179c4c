"""A puzzle, and how its answers are graded."""

from dataclasses import dataclass
from enum import StrEnum

from ..analysis import Analysis
from ..cube import CubeAction, Question, action_name, question_of, why_no_double
from ..match_table import FURTHEST
from ..methods.verdict import MethodName
from ..position import OFF, Offer, Position, PositionError
from ..solution import Ranking, Solution

TOLERANCE = 0.02
"""A choice that loses no more than this is not marked wrong."""

MISCOUNT = 0.08
"""A counting puzzle has no equity, so a wrong answer is charged what players call a blunder."""

_PLAYS_OFFERED = 4


class Kind(StrEnum):
    CUBE = "cube"
    BENJAMIN = "benjamin"
    EPC = "epc"
    KOCA = "koca"
    MATCH = "match"
    KEITH = "keith"
    ISIGHT = "isight"
    THORP = "thorp"
    TRICE = "trice"
    PERCENT = "percent"
    PIPPISH = "pippish"
    ESTIMATE = "estimate"
    PIPS = "pips"

    @property
    def is_counting(self) -> bool:
        return self in (Kind.PIPPISH, Kind.ESTIMATE, Kind.PIPS)

    @property
    def method(self) -> MethodName | None:
        """The cube formula that this kind drills, if it drills one."""
        if self.is_counting or self in (Kind.CUBE, Kind.MATCH):
            return None
        return MethodName(self)


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    loss: float
    right: bool


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    kind: Kind
    topic: Kind  # The drill that it would belong to. For a mixed puzzle this is a hint, so it is never shown.
    choices: tuple[Choice, ...]  # In an order that does not depend on the answer.

    @property
    def best(self) -> Choice:
        return min(self.choices, key=lambda choice: choice.loss)


def puzzle_from(analysis: Analysis, kind: Kind = Kind.CUBE) -> Puzzle:
    """The question that the position itself asks. Raises PositionError if it asks none that can be graded."""
    position = analysis.position
    if position.finished:
        raise PositionError("That game is over, so there is nothing to ask.")
    if question_of(position) is Question.NO_CUBE:
        raise PositionError(f"There is no cube decision to ask about: {why_no_double(position)}.")
    if position.offer in (Offer.BEAVER, Offer.RACCOON):
        raise PositionError("That double has already been answered, so there is nothing to ask.")
    if analysis.beyond_table:
        raise PositionError(f"The match table stops at {FURTHEST}-away, so I cannot grade that score.")
    if analysis.ranking:
        return Puzzle(position, kind, Kind.CUBE, _play_choices(analysis.ranking))
    if not analysis.solution:
        raise PositionError("That position still has contact, and puzzles are races.")
    offer_too_good = analysis.solution.chances.gammon[0] > 0.01 and not position.opponent[OFF]
    choices = _cube_choices(position, analysis.solution, offer_too_good)
    return Puzzle(position, kind, _topic(analysis) if kind is Kind.CUBE else kind, choices)


def _topic(analysis: Analysis) -> Kind:
    if analysis.position.away:
        return Kind.MATCH
    return Kind(analysis.counts.verdict.name) if analysis.counts else Kind.CUBE


def _graded(label: str, loss: float, error: float) -> Choice:
    loss = 0.0 if loss <= error else round(loss, 4)
    return Choice(label, loss, loss <= TOLERANCE)


def _cube_choices(position: Position, solution: Solution, offer_too_good: bool) -> tuple[Choice, ...]:
    if position.offer:
        losses = {"Take": solution.taking_loss(takes=True), "Pass": solution.taking_loss(takes=False)}
    else:
        actions = [action for action in CubeAction if action is not CubeAction.TOO_GOOD or offer_too_good]
        losses = {action_name(action, position).capitalize(): solution.loss(action) for action in actions}
    least = min(losses.values())
    return tuple(_graded(label, loss - least, solution.error) for label, loss in losses.items())


def _play_choices(ranking: Ranking) -> tuple[Choice, ...]:
    if len(ranking.plays) == 1:
        raise PositionError("That roll has only one play, so there is nothing to ask.")
    offered = sorted(ranking.plays[:_PLAYS_OFFERED], key=lambda each: str(each.play))
    return tuple(_graded(str(each.play), ranking.loss(each), ranking.error) for each in offered)
