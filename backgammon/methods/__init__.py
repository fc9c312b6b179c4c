"""Ways to count a race at the board, one in each file."""

from ..position import Position
from . import benjamin, epc, isight, keith, koca, percent, short, thorp, trice
from .verdict import Method, MethodName

METHODS: dict[MethodName, Method] = {
    MethodName.KOCA: koca.judge,
    MethodName.BENJAMIN: benjamin.judge,
    MethodName.EPC: epc.judge,
    MethodName.SHORT: short.judge,
    MethodName.KEITH: keith.judge,
    MethodName.ISIGHT: isight.judge,
    MethodName.THORP: thorp.judge,
    MethodName.TRICE: trice.judge,
    MethodName.PERCENT: percent.judge,
}


def methods_for(position: Position) -> list[Method]:
    """Lists the methods that can count this race."""
    limited = {MethodName.KOCA: koca.applies(position), MethodName.SHORT: short.applies(position)}
    return [method for name, method in METHODS.items() if limited.get(name, True)]
