"""Ways to count a race at the board, one in each file."""

from . import benjamin, epc, isight, keith, koca, percent, thorp, trice
from .verdict import Method, MethodName

METHODS: dict[MethodName, Method] = {
    MethodName.KOCA: koca.judge,
    MethodName.BENJAMIN: benjamin.judge,
    MethodName.EPC: epc.judge,
    MethodName.KEITH: keith.judge,
    MethodName.ISIGHT: isight.judge,
    MethodName.THORP: thorp.judge,
    MethodName.TRICE: trice.judge,
    MethodName.PERCENT: percent.judge,
}
"""Each method can count any race, except Koca's, which needs `koca.applies` to be true."""
