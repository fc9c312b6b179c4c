"""The formulas' side of an answer, in a line or two."""

from pippish.backgammon import Analysis, Counts, PippishCheck, Position, Solution, Verdict
from pippish.backgammon.cube import Question, action_name, question_of
from pippish.backgammon.methods.epc_rule import whole_pips

from .blocks import Block, Bold, Line, Note, Text

TOO_SHORT = Line("The EPC rule breaks down at three rolls or fewer.")


def pippish_in_brief(counts: Counts) -> str:
    sides = zip(counts.position.names, counts.sides, strict=True)
    return f"Pippish? {', '.join(f'{name} {_yes_or_no(side.pippish)}' for name, side in sides)}"


def _yes_or_no(check: PippishCheck) -> str:
    return "yes" if check.passed else "no"


def pippish_checks(counts: Counts) -> list[Line]:
    sides = zip(counts.position.names, counts.sides, strict=True)
    return [Line(f"{name} {_outcome(side.pippish)}.") for name, side in sides]


def _outcome(check: PippishCheck) -> str:
    profile = "-".join(map(str, check.profile))
    return f"is pippish ({profile})" if check.passed else f"is not pippish ({profile}: {check.failure})"


def epc_figures(counts: Counts) -> list[str]:
    """Writes both EPCs to one place, or to two if one would mislead: a player would round 50.48 up from 50.5."""
    epcs = [side.epc for side in counts.sides]
    if any(whole_pips(round(epc, 1)) != whole_pips(epc) for epc in epcs):
        return [f"{int(100 * epc) / 100:.2f}" for epc in epcs]
    return [f"{epc:.1f}" for epc in epcs]


def epc_line(counts: Counts) -> Line:
    ours, theirs = counts.sides
    return Line(
        f"Exact EPC {' v '.join(epc_figures(counts))} (wastage {ours.wastage:.1f} v {theirs.wastage:.1f})"
    )


def formula_lines(analysis: Analysis, counts: Counts, solution: Solution) -> list[Block]:
    """Gives the chosen formula and the route, each with its arithmetic. A formula for money is left out at a score."""
    route, formula = counts.by_the_route, counts.verdict
    by_the_route = _checked(analysis, route, solution, f"At the board, {called(route)}")
    is_the_same_sum = route.count == formula.count
    if is_the_same_sum or analysis.solved_as.away:
        return [by_the_route]
    too_short = [Note(TOO_SHORT.text)] if counts.too_short else []
    return [_checked(analysis, formula, solution, formula.title), *too_short, by_the_route]


def called(verdict: Verdict) -> str:
    """Names a method in the middle of a sentence."""
    if verdict.title.startswith(("Short", "Exact", "Estimated", "Rule")):
        return f"the {verdict.title[0].lower()}{verdict.title[1:]}"
    return verdict.title


def _checked(analysis: Analysis, verdict: Verdict, solution: Solution, name: str) -> Line:
    says = f"{name} says {answer_given(verdict, analysis.position)}"
    if cost := analysis.cost_by(verdict):
        opening: Text = ("⚠️ ", Bold(f"{says}, which costs {cost:.3f}:"))
    elif agrees(verdict, analysis.position, solution):
        opening = Bold(f"{name} agrees:")
    else:
        opening = Bold(f"{says}, which is as good:")
    return Line((opening, f" {verdict.count}"))


def agrees(verdict: Verdict, position: Position, solution: Solution) -> bool:
    if question_of(position) is Question.TAKE:
        return verdict.take == solution.action.takes
    return verdict.action(position.owner) is solution.action


def disagreement(analysis: Analysis, verdict: Verdict) -> list[Block]:
    """Returns a warning of what the formula loses, or nothing where it is right."""
    if not (cost := analysis.cost_by(verdict)):
        return []
    return [Line(f"⚠️ Following {called(verdict)} costs {cost:.3f} here.")]


def answer_given(verdict: Verdict, position: Position) -> str:
    if question_of(position) is Question.TAKE:
        return takers_reply(verdict)
    return action_name(verdict.action(position.owner), position, beaver=verdict.beaver)


def takers_reply(verdict: Verdict) -> str:
    if verdict.beaver:
        return "beaver"
    return "take" if verdict.take else "pass"
