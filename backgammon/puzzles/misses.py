"""The method that a member would use on a puzzle, and why it misses when it does."""

from enum import Enum, auto
from typing import NamedTuple

from ..analysis import Analysis
from ..cube import CubeAction
from ..methods import METHODS, at_a_score, epc
from ..methods.route import follow_route
from ..methods.verdict import MethodName, Verdict
from ..position import Position
from .puzzle import Choice, Kind, Puzzle

_LIVE_GAMMON = 0.01
_WASTAGE_THAT_MATTERS = 0.5  # A wastage gap of this many pips matters.


class Cause(Enum):
    GAMMONS = auto()
    TOO_SHORT = auto()
    WASTAGE = auto()


class Worked(NamedTuple):
    """A puzzle with all that it takes to explain it."""

    puzzle: Puzzle
    analysis: Analysis


def taught_verdict(kind: Kind, position: Position) -> Verdict:
    """Returns the verdict of the method being drilled, or else of the route. It solves nothing."""
    if kind is Kind.EPC and (estimated := epc.judge_estimates(position)):
        return estimated
    if kind.method and kind is not Kind.EPC:
        return METHODS[kind.method](position)
    for_money = follow_route(position).verdict
    return at_a_score.judge(position, for_money) if at_a_score.applies(position) else for_money


def is_the_methods_miss(puzzle: Puzzle, choice: Choice) -> bool:
    """Says whether a wrong choice is just what the taught method gives."""
    position = puzzle.position
    if choice.right or not isinstance(choice.value, CubeAction) or not position.is_race:
        return False
    verdict = taught_verdict(puzzle.kind, position)
    if position.offer:
        return verdict.take == choice.value.takes
    return verdict.action(position.owner) is choice.value


def cause_of_miss(analysis: Analysis, verdict: Verdict) -> Cause | None:
    counts, solution = analysis.counts, analysis.solution
    if not counts or not solution or not analysis.cost_by(verdict):
        return None
    if max(solution.chances.gammon) > _LIVE_GAMMON:
        return Cause.GAMMONS
    ours, theirs = counts.sides
    if counts.at_the_board.name is not MethodName.KOCA and epc.breaks_down(ours.epc):
        return Cause.TOO_SHORT
    is_uneven = abs(ours.wastage - theirs.wastage) >= _WASTAGE_THAT_MATTERS
    is_for_money = not analysis.position.away
    return Cause.WASTAGE if is_uneven and is_for_money and not analysis.cost_of(MethodName.EPC) else None
