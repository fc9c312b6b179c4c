"""Turns an error in a match into an ordinary analysis, and checks it before it becomes a puzzle."""

from ..analysis import Analysis, complete
from ..game import Action
from ..methods.verdict import Verdict
from ..position import Owner
from ..puzzles.grading import TOLERANCE
from ..solution import Basis
from .grades import Grade, grade_cube, grade_play

_DEEP_ENOUGH = 3  # Plies.


def analysis_of(error: Grade) -> Analysis:
    return complete(error.turn.position, error.judged, error.turn.plays)


def formulas_that_were_right(error: Grade, analysis: Analysis) -> list[Verdict]:
    """Returns the formulas that get a race's cube decision right, starting with the route."""
    if not analysis.counts:
        return []

    def advice(verdict: Verdict) -> Action:
        if error.turn.action.answers_a_double:
            if verdict.beaver and error.best == Action.BEAVER:
                return Action.BEAVER
            return Action.TAKE if verdict.take else Action.PASS
        doubles = verdict.double if error.turn.position.owner is Owner.CENTRE else verdict.redouble
        return Action.DOUBLE if doubles else Action.NO_DOUBLE

    right = {error.best}
    if error.best == Action.BEAVER and error.turn.action is Action.PASS:
        right.add(Action.TAKE)  # Most formulas know no beaver.
    first_of_each: dict[str, Verdict] = {}
    for verdict in (analysis.counts.by_the_route, analysis.counts.verdict, *analysis.counts.verdicts):
        if advice(verdict) in right:
            first_of_each.setdefault(verdict.title, verdict)
    return list(first_of_each.values())


def needs_a_deeper_look(error: Grade) -> bool:
    """Says whether to search an error again for a puzzle. A review searches only the made and best plays deeply."""
    assert error.judged
    if error.judged.basis is Basis.XG:
        return error.turn.position.contact and (error.judged.plies or _DEEP_ENOUGH) < _DEEP_ENOUGH
    return error.judged.basis is Basis.ENGINE


def is_confirmed(error: Grade, analysis: Analysis) -> bool:
    """Says whether the player's choice is still wrong in this analysis."""
    if analysis.ranking:
        return grade_play(error.turn, analysis.ranking, at_stake=True).loss > TOLERANCE
    assert analysis.solution
    return grade_cube(error.turn, analysis.solution).loss > TOLERANCE
