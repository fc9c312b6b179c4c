"""Every method on one race, marked against the solver."""

from pippish.backgammon.analysis import Analysis, Counts, as_solved
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.methods import METHODS
from pippish.backgammon.methods.kleinman import winning_chance
from pippish.backgammon.solution import Solution

from .figures import percent
from .formula import cost_of, difference_lines, is_wrong, says
from .solved import headline


def comparison_lines(analysis: Analysis, counts: Counts, solution: Solution) -> list[str]:
    position = analysis.position
    verdicts = [method(position) for method in METHODS.values()]
    lines = [f"Solver: {headline(as_solved(position), solution)}"]
    if analysis.beyond_table:
        lines.append("This score is beyond the match table, so all of this is for money.")
    elif position.away:
        lines.append("The formulas are for money. They are marked against the right action at this score.")
    for verdict in [counts.verdict] * (counts.verdict.name not in METHODS) + verdicts:
        mark, cost = (
            ("❌", f", costs {cost_of(verdict, position, solution):.3f}")
            if is_wrong(verdict, position, solution)
            else ("✅", "")
        )
        outside = " (not meant for this race)" * (verdict.name == "benjamin" != counts.verdict.name)
        lines += [
            f"{mark} **{verdict.title}**{outside}: {says(verdict, position)}{cost}",
            f"-# {verdict.count}",
        ]
    if (chance := winning_chance(position)) is not None:
        lines.append(f"**Kleinman**: {position.names[0]} wins {percent(chance)}")
    return lines


def check_lines(analysis: Analysis) -> list[str]:
    """The solver's word, to follow a formula's working, so that the working never stands as the last word."""
    if not analysis.solution or not analysis.counts or question_of(analysis.position) is Question.NO_CUBE:
        return []
    verdict = headline(as_solved(analysis.position), analysis.solution)
    solver = f"Solver{', for money' * analysis.beyond_table}: {verdict}"
    return ["", solver, *difference_lines(analysis, analysis.counts.verdict)]
