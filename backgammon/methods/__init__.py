"""Ways to count a race at the board, one in each file."""

from . import benjamin, epc, isight, keith, percent, thorp, trice
from .verdict import Method

METHODS: dict[str, Method] = {
    "benjamin": benjamin.judge,
    "epc": epc.judge,
    "keith": keith.judge,
    "isight": isight.judge,
    "thorp": thorp.judge,
    "trice": trice.judge,
    "percent": percent.judge,
}
"""Those that can count any race, by their verdicts' names. Koca's is for two checkers a side."""
