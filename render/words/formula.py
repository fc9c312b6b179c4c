"""The formulas' side of an answer, in a line or two."""

from pippish.backgammon import Analysis, Counts, MethodName, PippishCheck, Position, SideCount, Verdict
from pippish.backgammon.cube import Question, action_name, question_of
from pippish.backgammon.methods.epc import whole_pips

from .blocks import Block, Line

TOO_SHORT = Line("The EPC rule breaks down at three rolls or fewer, so trust the solver.")


def pippish_line(counts: Counts) -> Line:
    return Line(f"Pippish: {' · '.join(pippish_marks(counts))}")


def pippish_marks(counts: Counts) -> list[str]:
    sides = zip(counts.position.names, counts.sides, strict=True)
    return [f"{name} {_mark(side.pippish)}" for name, side in sides]


def _mark(check: PippishCheck) -> str:
    profile = "-".join(map(str, check.profile))
    return f"✓ ({profile})" if check.passed else f"✗ ({profile}: {check.failure})"


def epc_figure(side: SideCount) -> str:
    """50.48 must not show as 50.5, which a player would round the other way."""
    if whole_pips(round(side.epc, 1)) != whole_pips(side.epc):
        return f"{int(100 * side.epc) / 100:.2f}"
    return f"{side.epc:.1f}"


def epc_line(counts: Counts) -> Line:
    ours, theirs = counts.sides
    wastage = f"wastage {ours.wastage:.1f} v {theirs.wastage:.1f}"
    return Line(f"EPC {epc_figure(ours)} v {epc_figure(theirs)} ({wastage})")


def formula_summary(analysis: Analysis, counts: Counts) -> list[Block]:
    position, verdict = analysis.position, counts.verdict
    blocks: list[Block] = []
    if verdict.name is MethodName.EPC:
        blocks.append(epc_line(counts))
    title = f"{verdict.title} for money" if position.away else verdict.title
    blocks.append(
        Line(f"{title} ({counts.why_this_method}): {verdict.count} → {answer_given(verdict, position)}.")
    )
    blocks += disagreement(analysis, verdict)
    if counts.too_short:
        blocks.append(TOO_SHORT)
    return blocks


def disagreement(analysis: Analysis, verdict: Verdict) -> list[Block]:
    """Nothing where the formula is right."""
    if not (cost := analysis.cost_of(verdict.name)):
        return []
    where = "at this score" if analysis.solved_as.away else "here"
    return [Line(f"⚠️ The formula differs from the solver: it costs {cost:.3f} {where}.")]


def answer_given(verdict: Verdict, position: Position) -> str:
    """The formula's answer to the question that this position asks."""
    if question_of(position) is Question.TAKE:
        return takers_reply(verdict)
    action = action_name(verdict.action(position.owner), position)
    return action.replace("take", "beaver") if verdict.beaver else action


def takers_reply(verdict: Verdict) -> str:
    if verdict.beaver:
        return "beaver"
    return "take" if verdict.take else "pass"
