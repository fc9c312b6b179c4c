"""A formula step by step, as a player would repeat it at the board."""

from decimal import Decimal

from pippish.backgammon import Analysis, Counts, Estimate, MethodName, Position, Verdict
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.methods import benjamin
from pippish.backgammon.methods.route import follow_route

from .blocks import GAP, Block, Bold, Line, Note, headline, labelled
from .cube import verdict_line
from .formula import (
    TOO_SHORT,
    answer_given,
    disagreement,
    epc_figures,
    epc_line,
    pippish_checks,
    takers_reply,
)
from .terms import with_terms


def working(counts: Counts) -> list[Block]:
    """Follows the route step by step, and then gives the exact EPC."""
    blocks: list[Block] = [headline("At the board"), *route_steps(counts), GAP]
    if counts.verdict.name is not MethodName.EPC:
        return [*blocks, epc_line(counts)]
    sums = [
        f"{side.pips} pips + {Decimal(epc) - side.pips} wastage = {epc}."
        for side, epc in zip(counts.sides, epc_figures(counts), strict=True)
    ]
    blocks.append(Line((Bold(counts.verdict.title), ", for money, which only a computer can count")))
    blocks += [
        *labelled(zip(counts.position.names, sums, strict=True)),
        *steps(counts.verdict, counts.position),
    ]
    return [*blocks, TOO_SHORT] if counts.too_short else blocks


def route_steps(counts: Counts) -> list[Block]:
    position, for_money = counts.position, counts.at_the_board
    blocks: list[Block] = []
    if for_money.name is not MethodName.KOCA:
        blocks += [Note(line.text) for line in pippish_checks(counts)]
    blocks.append(Line(" ".join(follow_route(position).steps)))
    if question_of(position) in (Question.PLAY, Question.NO_CUBE):
        blocks.append(Line("The count is for a player who has not rolled yet, and who may double."))
    if for_money.name is MethodName.EPC:
        blocks += _estimates(counts)
    if not (at_the_score := counts.at_the_score):
        return [*blocks, *steps(for_money, position)]
    # The last step for money gives its own doubling points, which the score replaces.
    counting = for_money.working[:-1] if for_money.room is not None else for_money.working[:1]
    if for_money.last_take is None and for_money.room is not None:
        counting = (*counting, "The last take is where that comes to 2.")
    return [*blocks, *map(Line, counting), *steps(at_the_score, position)]


def checked_working(analysis: Analysis, counts: Counts) -> list[Block]:
    """Gives the working and then the solver's verdict, so that a formula never has the last word."""
    if not analysis.solution or question_of(analysis.position) is Question.NO_CUBE:
        return with_terms(working(counts))
    source = "Solver, for money" if analysis.beyond_table else "Solver"
    solved = verdict_line(analysis, analysis.solution, source=source)
    shown = [counts.by_the_route]
    if counts.verdict.name is MethodName.EPC and not analysis.solved_as.away:
        shown.append(counts.verdict)
    warnings = [warning for verdict in shown for warning in disagreement(analysis, verdict)]
    return with_terms([*working(counts), GAP, solved, *warnings])


def working_from_pips(pips: tuple[int, int]) -> list[Block]:
    verdict = benjamin.judge_pips(pips, ("The roller", "The opponent"))
    return [
        Line((Bold("{} v {} pips".format(*pips)), ", for money, by Benjamin's formula")),
        *steps(verdict),
        Note(
            "This assumes that both sides are pippish. For the solver's answer, give `/analyse` the checkers."
        ),
    ]


def estimating(counts: Counts, verdict: Verdict) -> list[Block]:
    return [*_estimates(counts), *steps(verdict, counts.position)]


def _estimates(counts: Counts) -> list[Line]:
    sums = [f"{estimate_sum(side.estimate)} Exactly, {side.epc:.1f}." for side in counts.sides]
    return labelled(zip(counts.position.names, sums, strict=True))


def estimate_sum(estimate: Estimate | None) -> str:
    return f"{estimate.sum} = {estimate.pips:g} ({estimate.rule})." if estimate else "no EPC rule fits."


def steps(verdict: Verdict, position: Position | None = None) -> list[Block]:
    return [*map(Line, verdict.working), conclusion(verdict, position)]


def conclusion(verdict: Verdict, position: Position | None) -> Line:
    """Answers the position's own question. Where it asks none, or is at a score that the verdict ignores, says so."""
    asks = position is not None and question_of(position) in (Question.DOUBLE, Question.TAKE)
    if position and asks and (not position.away or verdict.name is MethodName.AT_A_SCORE):
        return Line(("→ ", Bold(answer_given(verdict, position).capitalize()), "."))
    doubling = "no double"
    if verdict.double:
        doubling = "a double or a redouble" if verdict.redouble else "a double but not a redouble"
    return Line(f"For money, that is {doubling}, and a {takers_reply(verdict)}.")
