"""A race as a player would count it at the board."""

from dataclasses import dataclass, field

from .methods import METHODS, epc, kleinman, koca
from .methods.choice import choose_method
from .methods.estimates import Estimate, estimate_epc
from .methods.pippish import PippishCheck, check_pippish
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
    verdict: Verdict = field(init=False)  # This is from the method that suits this race best.
    why_this_method: str = field(init=False)
    at_the_board: Verdict = field(init=False)  # It uses the EPC rule on estimates, or else Keith's count.
    kleinman: float | None = field(init=False)  # This is the roller's winning chance by Kleinman's formula.

    def __post_init__(self) -> None:
        position = self.position
        names = [name for name in METHODS if name is not MethodName.KOCA or koca.applies(position)]
        _fill(
            self,
            sides=(SideCount(position.roller), SideCount(position.opponent)),
            verdicts=tuple(METHODS[name](position) for name in names),
            kleinman=kleinman.winning_chance(position),
        )
        chosen, why = choose_method(position)
        _fill(self, verdict=self.verdict_by(chosen), why_this_method=why, at_the_board=self._estimated())

    def _estimated(self) -> Verdict:
        ours, theirs = (side.estimate for side in self.sides)
        if ours and theirs:
            return epc.judge_counts((ours.pips, theirs.pips), self.position.names)
        return self.verdict_by(MethodName.KEITH)

    def verdict_by(self, method: MethodName) -> Verdict:
        """Returns a method's verdict. Raises KeyError if the method is unknown or cannot count this race."""
        return {verdict.name: verdict for verdict in self.verdicts}[method]

    @property
    def too_short(self) -> bool:
        """Says whether the EPC rule was chosen for a race that is too short for it."""
        return self.verdict.name is MethodName.EPC and epc.breaks_down(self.sides[0].epc)
