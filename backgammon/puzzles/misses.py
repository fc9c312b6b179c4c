"""The formula that goes with a puzzle, and why it misses when it does."""

from enum import Enum, auto
from typing import NamedTuple

from ..analysis import Analysis, analyse
from ..counts import Counts
from ..methods import epc
from ..methods.verdict import MethodName, Verdict
from .puzzle import Kind, Puzzle

_LIVE_GAMMON = 0.01
_WASTAGE_THAT_MATTERS = 0.5  # A wastage gap of this many pips matters.


class Cause(Enum):
    SCORE = auto()
    GAMMONS = auto()
    TOO_SHORT = auto()
    WASTAGE = auto()


class Worked(NamedTuple):
    """A puzzle with all that it takes to explain it."""

    puzzle: Puzzle
    analysis: Analysis
    cause: Cause | None = None  # This is why the formula misses, if it does and the reason is known.


def formula_for(kind: Kind, counts: Counts) -> Verdict:
    """Returns the verdict of the formula being drilled, or else of the one that suits the race."""
    if kind is Kind.EPC:
        return counts.at_the_board
    return counts.verdict_by(kind.method) if kind.method else counts.verdict


def worked(puzzle: Puzzle, analysis: Analysis) -> Worked:
    """Adds the cause of the formula's miss, if any. Finding it may solve the race again, for money."""
    counts = analysis.counts
    if puzzle.kind.is_counting or not counts:
        return Worked(puzzle, analysis)
    return Worked(puzzle, analysis, cause_of_miss(analysis, formula_for(puzzle.kind, counts).name))


def cause_of_miss(analysis: Analysis, method: MethodName) -> Cause | None:
    position, counts, solution = analysis.position, analysis.counts, analysis.solution
    if not counts or not solution or not analysis.cost_of(method):
        return None
    if position.away and not analyse(position.at_score(None)).cost_of(method):
        return Cause.SCORE
    if max(solution.chances.gammon) > _LIVE_GAMMON:
        return Cause.GAMMONS
    ours, theirs = counts.sides
    if method is not MethodName.KOCA and epc.breaks_down(ours.epc):
        return Cause.TOO_SHORT
    uneven = abs(ours.wastage - theirs.wastage) >= _WASTAGE_THAT_MATTERS
    return Cause.WASTAGE if uneven and not analysis.cost_of(MethodName.EPC) else None
