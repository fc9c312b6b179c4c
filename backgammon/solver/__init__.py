"""The race solver. docs/solver.md explains the method."""

from .chain import effective_pips
from .exact import TWO_SIDED
from .one_sided import ONE_SIDED
from .race import solve
from .ranking import rank_plays
from .surveys import solve_at_scores, solve_each_roll

__all__ = ["effective_pips", "load_tables", "rank_plays", "solve", "solve_at_scores", "solve_each_roll"]


def load_tables() -> None:
    """Read or build the tables now, so that the first answer need not wait for them."""
    TWO_SIDED.load()
    ONE_SIDED.load()
