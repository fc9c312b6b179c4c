"""The method that a member would use on a puzzle, and why it misses when it does."""

from typing import NamedTuple

from ..analysis import Analysis
from ..cube import CubeAction
from ..methods import METHODS, at_a_score, epc_rule
from ..methods.route import follow_route
from ..methods.verdict import MethodName, Verdict
from ..position import Position
from ..why.comparison import Comparison
from .puzzle import Choice, Kind, Puzzle

_LIVE_GAMMON, _WINS_THAT_MATTER = 0.01, 0.015
_WASTAGE_THAT_MATTERS = 0.5  # A wastage gap of this many pips matters.


class Worked(NamedTuple):
    """A puzzle with all that it takes to explain it."""

    puzzle: Puzzle
    analysis: Analysis
    comparison: Comparison | None = None  # A play in contact has this, for its main reason.


def taught_verdict(kind: Kind, position: Position) -> Verdict:
    """Returns the verdict of the method being drilled, or else of the route. It solves nothing."""
    if kind is Kind.EPC and (estimated := epc_rule.judge_estimates(position)):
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


def is_a_mistake(puzzle: Puzzle, choice: Choice) -> bool:
    """To follow the course into its own miss loses the mark, but is nothing to put right."""
    return not choice.right and not is_the_methods_miss(puzzle, choice)


def cause_of_miss(analysis: Analysis, verdict: Verdict) -> str:
    """Says why a method went wrong in a race, in a clause."""
    counts, solution, names = analysis.counts, analysis.solution, analysis.position.names
    assert counts
    assert solution
    if max(solution.chances.gammon) > _LIVE_GAMMON:
        return "it ignores gammons"
    if verdict.takers_wins is not None:
        wins = 1 - solution.chances.win
        if abs(verdict.takers_wins - wins) >= _WINS_THAT_MATTER:
            return f"it gives {names[1]} {verdict.takers_wins:.0%} of the games, and the truth is {wins:.0%}"
        return f"its {verdict.takers_wins:.0%} for {names[1]} is right, but the score's points are only a guide here"
    if verdict.name is MethodName.KOCA:
        return "this position is an exception to his rules"
    if epc_rule.breaks_down(counts.sides[0].epc):
        return "the last three rolls defeat any count"
    ours, theirs = (
        side.epc - count
        for side, count in zip(counts.sides, verdict.counts or analysis.position.pips, strict=True)
    )
    if abs(ours - theirs) < _WASTAGE_THAT_MATTERS:
        return "the counts are right, but its rule puts the line in the wrong place for this race"
    slower, faster = names if ours > theirs else names[::-1]
    return f"{slower}'s count is {abs(ours - theirs):.1f} pips too low, beside {faster}'s"
