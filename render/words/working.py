"""A formula step by step, as a player would repeat it at the board."""

from decimal import Decimal

from pippish.backgammon import Analysis, Counts, Estimate, MethodName, Verdict
from pippish.backgammon.cube import Question, question_of

from .blocks import GAP, Block, Bold, Line, Note, headline, labelled
from .cube import verdict_line
from .formula import TOO_SHORT, disagreement, epc_figures, epc_line, pippish_checks, takers_reply


def working(counts: Counts) -> list[Block]:
    position, verdict = counts.position, counts.verdict
    blocks: list[Block] = [Line((Bold(verdict.title), f", because {counts.why_this_method}."))]
    if verdict.name is not MethodName.KOCA:
        blocks += [Note(line.text) for line in pippish_checks(counts)]
    if position.away or question_of(position) in (Question.PLAY, Question.NO_CUBE):
        blocks.append(Line("The formulas are for a money game, before the roll, with access to the cube."))
    if verdict.name is not MethodName.EPC:
        return [*blocks, *steps(verdict), GAP, epc_line(counts)]
    sums = [
        f"{side.pips} pips + {Decimal(epc) - side.pips} wastage = {epc}."
        for side, epc in zip(counts.sides, epc_figures(counts), strict=True)
    ]
    blocks += [*labelled(zip(position.names, sums, strict=True)), *steps(verdict)]
    if counts.too_short:
        blocks.append(TOO_SHORT)
    return [*blocks, GAP, headline("Estimating at the board"), *estimating(counts)]


def checked_working(analysis: Analysis, counts: Counts) -> list[Block]:
    """Gives the working and then the solver's verdict, so that a formula never has the last word."""
    if not analysis.solution or question_of(analysis.position) is Question.NO_CUBE:
        return working(counts)
    source = "Solver, for money" if analysis.beyond_table else "Solver"
    solved = verdict_line(analysis, analysis.solution, source=source)
    return [*working(counts), GAP, solved, *disagreement(analysis, counts.verdict)]


def working_from_pips(pips: tuple[int, int], verdict: Verdict) -> list[Block]:
    return [
        Line((Bold("{} v {} pips".format(*pips)), ", for money, by Benjamin's formula")),
        *steps(verdict),
        Note(
            "This assumes that both sides are pippish. For the solver's answer, use `/bearoff` or `/analyse`."
        ),
    ]


def estimating(counts: Counts) -> list[Block]:
    sums = [estimate_sum(side.estimate) for side in counts.sides]
    estimates, verdict = labelled(zip(counts.position.names, sums, strict=True)), counts.at_the_board
    if verdict.name is MethodName.EPC:
        return [*estimates, Line((f"So {verdict.count} → ", Bold(_in_full(verdict)), "."))]
    return [*estimates, Line("So use the Keith count."), *steps(verdict)]


def estimate_sum(estimate: Estimate | None) -> str:
    return f"{estimate.sum} = {estimate.pips:g} ({estimate.rule})." if estimate else "no EPC rule fits."


def steps(verdict: Verdict) -> list[Block]:
    return [*map(Line, verdict.working), Line(("→ ", Bold(_in_full(verdict).capitalize()), "."))]


def _in_full(verdict: Verdict) -> str:
    if verdict.redouble:
        return f"double, {takers_reply(verdict)} (a redouble too)"
    if verdict.double:
        return f"double, {takers_reply(verdict)} (but not a redouble)"
    return f"no double, {takers_reply(verdict)}"
