"""Chooses whether Koca, Benjamin or the EPC answers a race."""

from ..position import Position
from . import benjamin, koca
from .pippish import check_pippish
from .verdict import MethodName


def choose_method(position: Position) -> tuple[MethodName, str]:
    if koca.applies(position):
        return MethodName.KOCA, "each side has one or two checkers, all home"
    sides = zip(position.names, position.sides, strict=True)
    wasteful = [name for name, checkers in sides if not check_pippish(checkers).passed]
    if len(wasteful) == 2:
        return MethodName.EPC, "neither side is pippish"
    if wasteful:
        return MethodName.EPC, f"{wasteful[0]} is not pippish"
    if position.pips[0] < benjamin.FEWEST_PIPS:
        return MethodName.EPC, f"{position.names[0]} has under {benjamin.FEWEST_PIPS} pips"
    return MethodName.BENJAMIN, "both sides are pippish"
