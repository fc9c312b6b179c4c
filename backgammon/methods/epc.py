"""Walter Trice's cube rule, on the exact effective pip counts that only a computer can give."""

from ..position import Position
from ..solver import effective_pips
from .epc_rule import judge_counts
from .verdict import Verdict


def judge(position: Position) -> Verdict:
    counts = effective_pips(position.roller), effective_pips(position.opponent)
    return judge_counts(counts, position.names, "Exact EPC")
