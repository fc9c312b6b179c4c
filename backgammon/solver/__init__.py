"""The race solver. Other code imports only these names, and docs/solver.md explains the method.

Any thread may call these functions. The first call gets the solver ready, unless `load_tables` has done so.
"""

from .graphs import ROUGH
from .one_sided import effective_pips, quickest_plays, rolls_needed
from .race import solve, solve_closely
from .ranking import best_of, rank_plays
from .start import load_tables
from .surveys import solve_at_scores, solve_each_reply, solve_each_roll

__all__ = [
    "ROUGH",
    "best_of",
    "effective_pips",
    "load_tables",
    "quickest_plays",
    "rank_plays",
    "rolls_needed",
    "solve",
    "solve_at_scores",
    "solve_closely",
    "solve_each_reply",
    "solve_each_roll",
]
