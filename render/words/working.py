"""A formula step by step, as a player would repeat it at the board."""

from decimal import Decimal

from pippish.backgammon import Analysis, Counts, Estimate, MethodName, Verdict
from pippish.backgammon.cube import Question, action_name, question_of
from pippish.backgammon.methods import benjamin
from pippish.backgammon.methods.route import follow_route

from .blocks import GAP, Block, Bold, Line, Note, headline, labelled
from .cube import verdict_line
from .formula import TOO_SHORT, disagreement, epc_figures, epc_line, pippish_checks, takers_reply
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
    blocks += [*labelled(zip(counts.position.names, sums, strict=True)), *steps(counts.verdict)]
    return [*blocks, TOO_SHORT] if counts.too_short else blocks


def route_steps(counts: Counts) -> list[Block]:
    position, for_money = counts.position, counts.at_the_board
    blocks: list[Block] = []
    if for_money.name is not MethodName.KOCA:
        blocks += [Note(line.text) for line in pippish_checks(counts)]
    blocks.append(Line(" ".join(follow_route(position).steps)))
    if question_of(position) in (Question.PLAY, Question.NO_CUBE):
        blocks.append(Line("The count is for a player who has not rolled yet, and who may double."))
    if not (at_the_score := counts.at_the_score):
        return [*blocks, *steps(for_money)]
    # The last step for money gives its own doubling points, which the score replaces.
    counting = for_money.working[:-1] if for_money.room is not None else for_money.working[:1]
    if for_money.last_take is None and for_money.room is not None:
        counting = (*counting, "The last take is where that comes to 2.")
    action = action_name(at_the_score.action(position.owner), position).capitalize()
    return [*blocks, *map(Line, [*counting, *at_the_score.working]), Line(("→ ", Bold(action), "."))]


def checked_working(analysis: Analysis, counts: Counts) -> list[Block]:
    """Gives the working and then the solver's verdict, so that a formula never has the last word."""
    if not analysis.solution or question_of(analysis.position) is Question.NO_CUBE:
        return with_terms(working(counts))
    source = "Solver, for money" if analysis.beyond_table else "Solver"
    solved = verdict_line(analysis, analysis.solution, source=source)
    shown = [counts.by_the_route, *([counts.verdict] if counts.verdict.name is MethodName.EPC else [])]
    warnings = [warning for verdict in shown for warning in disagreement(analysis, verdict)]
    return with_terms([*working(counts), GAP, solved, *warnings])


def working_from_pips(pips: tuple[int, int]) -> list[Block]:
    verdict = benjamin.judge_pips(pips, ("The roller", "The opponent"))
    return [
        Line((Bold("{} v {} pips".format(*pips)), ", for money, by Benjamin's formula")),
        *steps(verdict),
        Note(
            "This assumes that both sides are pippish. For the solver's answer, use `/bearoff` or `/analyse`."
        ),
    ]


def estimating(counts: Counts, verdict: Verdict) -> list[Block]:
    sums = [estimate_sum(side.estimate) for side in counts.sides]
    return [*labelled(zip(counts.position.names, sums, strict=True)), *steps(verdict)]


def estimate_sum(estimate: Estimate | None) -> str:
    return f"{estimate.sum} = {estimate.pips:g} ({estimate.rule})." if estimate else "no EPC rule fits."


def steps(verdict: Verdict) -> list[Block]:
    action = f"{'Double' if verdict.double else 'No double'}, {takers_reply(verdict)}."
    holding = ""
    if verdict.double:
        holding = f" If you already hold the cube, {'redouble' if verdict.redouble else 'wait'}."
    return [*map(Line, verdict.working), Line(("→ ", Bold(action), holding))]
