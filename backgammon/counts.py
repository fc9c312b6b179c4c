"""A race as a player would count it at the board."""

from dataclasses import dataclass, field

from .methods import at_a_score, epc_rule, kleinman, methods_for
from .methods.choice import choose_method
from .methods.estimates import Estimate, estimate_epc
from .methods.pippish import PippishCheck, check_pippish
from .methods.route import follow_route
from .methods.verdict import MethodName, Verdict
from .position import Position, Side, pips
from .solver import effective_pips


def _fill(frozen: object, **fields: object) -> None:
    for name, value in fields.items():
        object.__setattr__(frozen, name, value)


@dataclass(frozen=True, slots=True)
class SideCount:
    """One side's figures, all worked out when it is made."""

    checkers: Side
    pips: int = field(init=False)
    pippish: PippishCheck = field(init=False)
    epc: float = field(init=False)
    estimate: Estimate | None = field(init=False)  # It is None where no rule of thumb fits.

    def __post_init__(self) -> None:
        _fill(
            self,
            pips=pips(self.checkers),
            pippish=check_pippish(self.checkers),
            epc=effective_pips(self.checkers),
            estimate=estimate_epc(self.checkers),
        )

    @property
    def wastage(self) -> float:
        return self.epc - self.pips


@dataclass(frozen=True, slots=True)
class Counts:
    """Every method's verdict on a race, all worked out when it is made."""

    position: Position
    sides: tuple[SideCount, SideCount] = field(init=False)
    verdicts: tuple[Verdict, ...] = field(init=False)  # Each method that can count this race has one.
    verdict: Verdict = field(init=False)  # This is Koca's, Benjamin's or the exact EPC's.
    why_this_method: str = field(init=False)
    at_the_board: Verdict = field(init=False)  # This is the route's verdict, for money.
    at_the_score: Verdict | None = field(init=False)  # The route gives this too, for a double in a match.
    kleinman: float | None = field(init=False)  # This is the roller's winning chance by Kleinman's formula.

    def __post_init__(self) -> None:
        position = self.position
        _fill(
            self,
            sides=(SideCount(position.roller), SideCount(position.opponent)),
            verdicts=tuple(method(position) for method in methods_for(position)),
            kleinman=kleinman.winning_chance(position),
        )
        chosen, why = choose_method(position)
        for_money = follow_route(position).verdict
        _fill(
            self,
            verdict=self.verdict_by(chosen),
            why_this_method=why,
            at_the_board=for_money,
            at_the_score=at_a_score.judge(position, for_money) if at_a_score.applies(position) else None,
        )

    def verdict_by(self, method: MethodName) -> Verdict:
        """Returns a method's verdict. Raises KeyError if the method is unknown or cannot count this race."""
        return {verdict.name: verdict for verdict in self.verdicts}[method]

    @property
    def by_the_route(self) -> Verdict:
        """Returns the verdict that a player who follows the lessons reaches, at the position's own score."""
        return self.at_the_score or self.at_the_board

    @property
    def too_short(self) -> bool:
        """Says whether the EPC rule was chosen for a race that is too short for it."""
        return self.verdict.name is MethodName.EPC and epc_rule.breaks_down(self.sides[0].epc)
