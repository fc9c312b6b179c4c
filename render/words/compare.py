"""Compares every method's verdict on one race with the solver's."""

from pippish.backgammon import Analysis, Counts, MethodName, Solution, Verdict

from .blocks import Block, Bold, Line, Note
from .cube import verdict_line
from .figures import percent
from .formula import answer_given


def comparison(analysis: Analysis, counts: Counts, solution: Solution) -> list[Block]:
    position = analysis.position
    blocks: list[Block] = [verdict_line(analysis, solution, source="Solver")]
    if analysis.beyond_table:
        blocks.append(Line("This score is beyond the match table, so all of this is for money."))
    elif position.away:
        blocks.append(
            Line("The formulas are for money. They are checked against the right action at this score.")
        )
    for verdict in filter(None, [counts.at_the_score, *counts.verdicts]):
        blocks += [_checked(analysis, counts, verdict), Note(verdict.count)]
    if counts.kleinman is not None:
        blocks.append(Line((Bold("Kleinman"), f": {position.names[0]} wins {percent(counts.kleinman)}")))
    return blocks


def _checked(analysis: Analysis, counts: Counts, verdict: Verdict) -> Line:
    says = f": {answer_given(verdict, analysis.position)}"
    if verdict.name is MethodName.BENJAMIN and verdict != counts.verdict:
        says = f" (not meant for this race){says}"
    if verdict.name is MethodName.AT_A_SCORE:
        says = f", worked for this score{says}"
    if cost := analysis.cost_of(verdict.name):
        return Line(("❌ ", Bold(verdict.title), f"{says}, costs {cost:.3f}"))
    return Line(("✅ ", Bold(verdict.title), says))
