"""The route: one way to judge every race, from only what a player can see and count.

Nothing here may import the solver, and a contract in pyproject.toml holds it to that.
"""

from typing import NamedTuple

from ..position import HOME, Position, rearmost
from . import benjamin, epc_rule, isight, koca, short
from .choice import choose_method
from .verdict import MethodName, Verdict


class Route(NamedTuple):
    steps: tuple[str, ...]  # These are the questions that lead to the method, with their answers.
    verdict: Verdict


def follow_route(position: Position) -> Route:
    chosen, reason = choose_method(position)
    if chosen is MethodName.KOCA:
        return Route((f"Use Koca, as {reason}.",), koca.judge(position))
    if chosen is MethodName.BENJAMIN:
        return Route((f"Use Benjamin, as {reason}.",), benjamin.judge(position))
    not_benjamin = f"Skip Benjamin, as {reason}."
    if epc_rule.is_pips_against_rolls(position) and (verdict := epc_rule.judge_estimates(position)):
        return Route((not_benjamin, "Use Trice's estimates, as it is pips against rolls."), verdict)
    if short.applies(position):
        use = f"Use the short count, as all are home with at most {short.MOST_CHECKERS} a side."
        return Route((not_benjamin, use), short.judge(position))
    is_home = max(map(rearmost, position.sides)) <= HOME
    too_long = f"a side has over {short.MOST_CHECKERS} checkers" if is_home else "not all are home"
    return Route(
        (not_benjamin, f"Skip the short count, as {too_long}.", "Use Isight."), isight.judge(position)
    )
