"""The formulas' side of an answer: a line for the reply, and the full working."""

from pippish.backgammon.analysis import Analysis, Counts, SideCount
from pippish.backgammon.cube import Question, action_name, question_of
from pippish.backgammon.methods import benjamin, epc
from pippish.backgammon.methods.pippish import PippishCheck
from pippish.backgammon.methods.verdict import Verdict
from pippish.backgammon.position import Position
from pippish.backgammon.solution import Solution

_TOO_SHORT = "The EPC rule breaks down at three rolls or fewer, so trust the solver."


def pippish_line(position: Position, counts: Counts) -> str:
    return "Pippish: " + " · ".join(
        map(pippish_mark, position.names, (side.pippish for side in counts.sides))
    )


def pippish_mark(name: str, check: PippishCheck) -> str:
    profile = "-".join(map(str, check.profile))
    return f"{name} ✓ ({profile})" if check.passed else f"{name} ✗ ({profile}: {check.failure})"


def _epc(side: SideCount) -> str:
    """50.48 must not show as 50.5, which a player would round the other way."""
    misleads = epc.whole_pips(round(side.epc, 1)) != epc.whole_pips(side.epc)
    return f"{int(100 * side.epc) / 100:.2f}" if misleads else f"{side.epc:.1f}"


def epc_line(counts: Counts) -> str:
    ours, theirs = counts.sides
    return f"EPC {_epc(ours)} v {_epc(theirs)} (wastage {ours.wastage:.1f} v {theirs.wastage:.1f})"


def formula_lines(analysis: Analysis, counts: Counts) -> list[str]:
    position, verdict = analysis.position, counts.verdict
    title = f"{verdict.title}{' for money' * bool(position.away)} ({counts.why_this_method})"
    lines = [epc_line(counts)] * (verdict.name == "epc")
    lines.append(f"{title}: {verdict.count} → {says(verdict, position)}.")
    return lines + difference_lines(analysis, verdict) + [_TOO_SHORT] * _too_short(counts)


def difference_lines(analysis: Analysis, verdict: Verdict) -> list[str]:
    position, solution = analysis.position, analysis.solution
    if not solution or not is_wrong(verdict, position, solution):
        return []
    where = "at this score" if position.away and not analysis.beyond_table else "here"
    return [
        f"⚠️ The formula differs from the solver: it costs {cost_of(verdict, position, solution):.3f} {where}."
    ]


def says(verdict: Verdict, position: Position) -> str:
    """The formula's answer to the question that this position asks."""
    reply = "beaver" if verdict.beaver else "take" if verdict.take else "pass"
    if question_of(position) is Question.TAKE:
        return reply
    action = action_name(verdict.action(position.owner), position)
    return action.replace("take", reply) if verdict.beaver else action


def cost_of(verdict: Verdict, position: Position, solution: Solution) -> float:
    if question_of(position) is Question.TAKE:
        return solution.taking_loss(takes=verdict.take)
    return solution.loss(verdict.action(position.owner))


def is_wrong(verdict: Verdict, position: Position, solution: Solution) -> bool:
    return cost_of(verdict, position, solution) > max(solution.error, 0.0005)


def in_full(verdict: Verdict) -> str:
    """The formula's answer to every question."""
    double = (
        "double, redouble" if verdict.redouble else "double, no redouble" if verdict.double else "no double"
    )
    return f"{double}, {'beaver' if verdict.beaver else 'take' if verdict.take else 'pass'}"


def working_lines(position: Position, counts: Counts) -> list[str]:
    verdict = counts.verdict
    lines = [f"**{verdict.title}**, because {counts.why_this_method}."]
    if position.away or question_of(position) in (Question.PLAY, Question.NO_CUBE):
        lines.append("The formulas are for a money game, before the roll, with access to the cube.")
    if verdict.name != "epc":
        return [*lines, *steps(verdict), "", epc_line(counts)]
    lines += [
        f"{name}: {side.pips} pips + {side.wastage:.1f} wastage = {_epc(side)}."
        for name, side in zip(position.names, counts.sides, strict=True)
    ]
    return [
        *lines,
        *steps(verdict),
        *[_TOO_SHORT] * _too_short(counts),
        "",
        *at_the_board(position, counts),
    ]


def pips_lines(pips: tuple[int, int]) -> list[str]:
    return [
        "**{} v {} pips**, for money, by Benjamin's formula".format(*pips),
        *steps(benjamin.judge_pips(pips, ("The roller", "The opponent"))),
        "-# This assumes that both sides are pippish. For the solver's answer, use `/bearoff` or `/race`.",
    ]


def at_the_board(position: Position, counts: Counts) -> list[str]:
    lines = ["**Estimating at the board**"]
    for name, side in zip(position.names, counts.sides, strict=True):
        guess = side.estimate
        lines.append(
            f"{name}: {guess.sum} = {guess.pips:g} ({guess.rule})." if guess else f"{name}: no EPC rule fits."
        )
    verdict = counts.at_the_board
    if verdict.name == "epc":
        return [*lines, f"So {verdict.count} → **{in_full(verdict)}**."]
    return [*lines, "So use the Keith count.", *steps(verdict)]


def steps(verdict: Verdict) -> list[str]:
    return [*verdict.working, f"→ **{in_full(verdict).capitalize()}**."]


def _too_short(counts: Counts) -> bool:
    return counts.verdict.name == "epc" and epc.breaks_down(counts.sides[0].epc)
