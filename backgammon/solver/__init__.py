"""The race solver. This is all that other code imports, and docs/solver.md explains the method.

Everything here may be called from any thread. The first call gets the solver ready, unless `load_tables` has.
"""

from .graphs import ROUGH
from .one_sided import effective_pips, quickest_plays, rolls_needed
from .race import solve, solve_closely
from .ranking import rank_plays
from .start import load_tables
from .surveys import solve_at_scores, solve_each_roll

__all__ = [
    "ROUGH",
    "effective_pips",
    "load_tables",
    "quickest_plays",
    "rank_plays",
    "rolls_needed",
    "solve",
    "solve_at_scores",
    "solve_closely",
    "solve_each_roll",
]
