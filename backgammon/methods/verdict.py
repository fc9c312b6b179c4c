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
    SHORT = "short"
    AT_A_SCORE = "at-a-score"


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """A method's verdict, with arithmetic that a player can repeat.

    It is for money, whoever holds the cube, unless its name is AT_A_SCORE.
    """

    name: MethodName
    title: str
    count: str  # This gives the arithmetic in one line.
    working: tuple[str, ...]  # This gives the arithmetic step by step.
    double: bool
    redouble: bool
    take: bool
    beaver: bool = False
    last_take: int | None = None
    room: int | None = None  # The opponent's count is this many pips under the last take.
    counts: tuple[float, float] | None = None  # These are both sides' counts, if it adjusts their pips.
    takers_wins: float | None = None  # A verdict at a score rests on this estimate.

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
    redoubles_later: bool = True,
    counts: tuple[float, float] | None = None,
) -> Verdict:
    """Builds the verdict of a method that doubles within `window` of the last take, and may redouble a pip later."""
    double_from = last_take - window
    redouble_from = double_from + redoubles_later
    doubling = f"Double or redouble if {trailer} has {double_from} or more."
    if redoubles_later:
        doubling = f"Double if {trailer} has {double_from} or more, and redouble at {redouble_from} or more."
    return Verdict(
        name=name,
        title=title,
        count=f"last take {arithmetic} = {last_take}; {trailer} has {count}",
        working=(
            *steps,
            f"Last take: {arithmetic} = {last_take}.",
            f"{doubling} It is a pass above {last_take}. {trailer} has {count}.",
        ),
        double=count >= double_from,
        redouble=count >= redouble_from,
        take=count <= last_take,
        last_take=last_take,
        room=last_take - count,
        counts=counts,
    )


def added_up(pips: int, extras: dict[str, int]) -> tuple[int, str]:
    """Adds adjustments to a pip count. Returns the total, and the sum written out."""
    terms = "".join(f" {'+' if n > 0 else '−'} {abs(n)} ({why})" for why, n in extras.items() if n)
    total = pips + sum(extras.values())
    return total, f"{pips}{terms} = {total}" if terms else f"{pips}, with nothing to add"


def signed(number: float) -> str:
    return f"{number:g}".replace("-", "−")
