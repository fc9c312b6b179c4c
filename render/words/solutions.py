"""A puzzle's solution, short enough for a phone, and the working behind it."""

from typing import NamedTuple

from pippish.backgammon import Analysis, Counts, Ranking, Solution, Verdict
from pippish.backgammon.puzzles import Kind
from pippish.backgammon.puzzles.grading import offered_plays
from pippish.backgammon.puzzles.misses import Worked, cause_of_miss, taught_verdict
from pippish.backgammon.why.comparison import Comparison

from . import tallies
from .blocks import Block, Code, Line, Note
from .chances import chances_line, chances_table, source_of
from .cube import equities_table, take_point_line
from .figures import capitalised
from .formula import agrees, answer_given, disagreement, pippish_checks
from .plays import every_ranked_play, plays_table
from .terms import with_terms
from .why_cube import main_cube_reason
from .why_play import main_reason
from .working import estimate_sum, estimating, route_steps, steps

_PIPPISH_RULE = (
    "At most 1 checker on the 1 point, 2 on the 1 and 2 points, and 3 on the 1, 2 and 3 points. "
    "Some profiles also need enough checkers: see "
)


class Explanation(NamedTuple):
    solution: list[Block]
    working: list[Block]


def explanation(worked: Worked) -> Explanation:
    puzzle, analysis, comparison = worked
    if puzzle.kind.is_counting:
        return count_explained(puzzle.kind, analysis)
    if analysis.ranking:
        return _play_explained(analysis, analysis.ranking, comparison)
    assert analysis.solution
    solution = _cube_figures(analysis, analysis.solution)
    if not analysis.counts:
        return Explanation([main_cube_reason(analysis), *solution], [])
    verdict = taught_verdict(puzzle.kind, analysis.position)
    return Explanation(
        [*solution, _formula(analysis, analysis.solution, verdict)],
        with_terms([*_steps(puzzle.kind, analysis.counts, verdict), *disagreement(analysis, verdict)]),
    )


def _play_explained(analysis: Analysis, ranking: Ranking, comparison: Comparison | None) -> Explanation:
    """A reason takes the place of the chances, so that the result still fits on a phone."""
    chances = chances_table(analysis.position, ranking.plays[0].chances, ranking)
    table = plays_table(ranking, offered_plays(ranking, analysis.included))
    reason: list[Block] = (
        [main_reason(comparison), Note(capitalised(source_of(ranking)))] if comparison else []
    )
    return Explanation([*table, *(reason or chances)], every_ranked_play(analysis, ranking))


def _cube_figures(analysis: Analysis, solution: Solution) -> list[Block]:
    position = analysis.solved_as
    chances = chances_table(position, solution.chances, solution)
    return [equities_table(position, solution), *chances, *take_point_line(analysis)]


def _formula(analysis: Analysis, solution: Solution, verdict: Verdict) -> Line:
    says = answer_given(verdict, analysis.position)
    if agrees(verdict, analysis.position, solution):
        return Line(f"{verdict.title} agrees: {verdict.count}")
    if not analysis.cost_by(verdict):
        return Line(f"{verdict.title} says {says}, which is as good.")
    return Line(f"⚠️ {verdict.title} misses, with {says}: {cause_of_miss(analysis, verdict)}.")


def _steps(kind: Kind, counts: Counts, verdict: Verdict) -> list[Block]:
    if verdict == counts.by_the_route:
        return route_steps(counts)
    return estimating(counts, verdict) if kind is Kind.EPC else steps(verdict, counts.position)


def count_explained(kind: Kind, analysis: Analysis) -> Explanation:
    position, counts = analysis.position, analysis.counts
    roller = position.names[0]
    if kind is Kind.PIPS:
        return Explanation(
            [Line(f"{roller} has {position.pips[0]} pips.")], tallies.pips_by_quarter(position)
        )
    if kind is Kind.SHOTS:
        assert analysis.contact
        shots = analysis.contact.shots[0]
        return Explanation([tallies.shots_in_brief(shots)], tallies.shots_in_full(position, shots))
    if kind is Kind.ENTERING:
        assert analysis.contact
        return Explanation(tallies.entering_sum(position, analysis.contact), [])
    assert counts
    if kind is Kind.PIPPISH:
        return Explanation([*pippish_checks(counts)], [Line((_PIPPISH_RULE, Code("/learn"), "."))])
    if kind is Kind.WINS:
        assert analysis.solution
        solved = chances_line(position, analysis.solution.chances, analysis.solution)
        return Explanation([solved, tallies.kleinman_sum(counts)], [])
    count = counts.sides[0]
    exact = f"{roller}'s EPC is {count.epc:.1f} (exact): {count.pips} pips + {count.wastage:.1f} wastage."
    return Explanation([Line(exact), Line(f"At the board: {estimate_sum(count.estimate)}")], [])
