"""The verdict that every method of counting a race returns."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ..cube import CubeAction
from ..position import Owner, Position


class MethodName(StrEnum):
    KOCA = "koca"
    BENJAMIN = "benjamin"
    EPC = "epc"
    KEITH = "keith"
    ISIGHT = "isight"
    THORP = "thorp"
    TRICE = "trice"
    PERCENT = "percent"


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """A method's money verdict, whoever holds the cube, with arithmetic that a player can repeat."""

    name: MethodName
    title: str
    count: str  # This gives the arithmetic in one line.
    working: tuple[str, ...]  # This gives the arithmetic step by step.
    double: bool
    redouble: bool
    take: bool
    beaver: bool = False
    last_take: int | None = None

    def action(self, owner: Owner) -> CubeAction:
        """Returns the action for a centred cube or, with any other owner, for a cube that the roller holds."""
        doubles = self.double if owner is Owner.CENTRE else self.redouble
        if not doubles:
            return CubeAction.NO_DOUBLE
        return CubeAction.DOUBLE_TAKE if self.take else CubeAction.DOUBLE_PASS


Method = Callable[[Position], Verdict]
"""A method counts any race with the roller as leader."""


def by_last_take(
    *,
    name: MethodName,
    title: str,
    steps: list[str],
    arithmetic: str,
    last_take: int,
    trailer: str,
    count: int,
    window: int,
) -> Verdict:
    """Builds the verdict of a method that doubles within `window` of the last take, and redoubles a pip later."""
    return Verdict(
        name=name,
        title=title,
        count=f"last take {arithmetic} = {last_take}; {trailer} has {count}",
        working=(
            *steps,
            f"Last take: {arithmetic} = {last_take}.",
            f"Double from {last_take - window}, redouble from {last_take - window + 1}, "
            f"pass above {last_take}. {trailer} has {count}.",
        ),
        double=count >= last_take - window,
        redouble=count >= last_take - window + 1,
        take=count <= last_take,
        last_take=last_take,
    )


def added_up(pips: int, extras: dict[str, int]) -> tuple[int, str]:
    """Adds adjustments to a pip count. Returns the total, and the sum written out."""
    terms = "".join(f" {'+' if n > 0 else '−'} {abs(n)} ({why})" for why, n in extras.items() if n)
    total = pips + sum(extras.values())
    return total, f"{pips}{terms} = {total}" if terms else f"{pips}, with nothing to add"


def signed(number: float) -> str:
    return f"{number:g}".replace("-", "−")
