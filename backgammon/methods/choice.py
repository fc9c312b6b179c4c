"""Which of Koca, Benjamin and EPC answers a race."""

from ..position import Position
from . import benjamin, epc, koca
from .pippish import check_pippish
from .verdict import Method


def choose_method(position: Position) -> tuple[Method, str]:
    """The method, and the reason for it."""
    if koca.applies(position):
        return koca.judge, "each side has one or two checkers, all home"
    wasteful = [
        n for n, side in zip(position.names, position.sides, strict=True) if not check_pippish(side).passed
    ]
    if wasteful:
        return epc.judge, "neither side is pippish" if len(wasteful) == 2 else f"{wasteful[0]} is not pippish"
    if position.pips[0] < benjamin.FEWEST_PIPS:
        return epc.judge, f"Benjamin's formulas start at {benjamin.FEWEST_PIPS} pips"
    return benjamin.judge, "both sides are pippish"
