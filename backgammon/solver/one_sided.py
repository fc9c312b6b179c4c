"""One side's race, with no opponent."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..dice import AVERAGE_ROLL
from ..position import BAR, OFF, Side
from .core.choices import choose
from .core.compiled import Floats, Ints
from .core.guide_table import GUIDE, rolls_needed_by
from .core.moves import ROLL_CHANCES, ROLL_COUNT
from .core.numbering import FURTHEST, keys_of, sides_of
from .graphs import Detail, GraphBuilder
from .outlook import NO_DEADLINES, lone_outlook
from .start import tables

_DETAIL = Detail(most_nodes=40, tolerance=1e-7, width=7)
_TOO_FEW_TO_MATTER = 0.005


def rolls_needed(sides: Sequence[Side]) -> list[float]:
    """Returns a quick figure for each side's mean rolls to bear off: exact at home, and a little low far from it."""
    mean_rolls = tables().mean_rolls
    return [float(rolls) for rolls in rolls_needed_by(keys_of(sides), mean_rolls)]


def quickest_plays(sides: Sequence[Side], rolls: Sequence[int]) -> list[Side]:
    """Returns what each side leaves when it plays to finish in the fewest rolls. `rolls` are indexes into ROLLS."""
    ready = tables()
    keys, places = np.unique(keys_of(sides), return_inverse=True)
    choices = choose(keys, NO_DEADLINES, False, 1, ready)
    return sides_of(choices.results[choices.first[places * ROLL_COUNT + rolls]])


@lru_cache(maxsize=1024)
def effective_pips(checkers: Side) -> float:
    """Returns the mean rolls to bear off, in pips. It is exact if all are home, or only a few are just outside."""
    ready = tables()
    start = keys_of([checkers])
    builder = GraphBuilder(start, lone_outlook(start, ready), _DETAIL, ready)
    graph = builder.graph
    while _chance_beyond_the_guide(graph.nodes[-1], builder.chances) > _TOO_FEW_TO_MATTER:
        builder.add_turn()

    # Working backwards gives each node's true mean, and so the guide's error at that node.
    guide_errors: Floats = np.zeros(len(graph.nodes[-1]), dtype=np.float32)
    for nodes, outcomes, (choices, blends) in reversed(
        list(zip(graph.nodes, graph.outcomes, graph.turns, strict=False))
    ):
        corrections = (guide_errors[blends.nodes] * blends.shares).sum(axis=1)
        after = rolls_needed_by(outcomes, ready.mean_rolls) + corrections
        best = np.minimum.reduceat(after[choices.results], choices.first[:-1]).reshape(-1, ROLL_COUNT)
        guide_errors = 1 + best @ ROLL_CHANCES - rolls_needed_by(nodes, ready.mean_rolls)
    return float(rolls_needed_by(start, ready.mean_rolls)[0] + guide_errors[0]) * AVERAGE_ROLL


def _chance_beyond_the_guide(keys: Ints, chances: Floats) -> float:
    counts = np.array(sides_of(keys), dtype=np.int64).reshape(len(keys), BAR + 1)
    tails = counts[:, FURTHEST:OFF:-1].cumsum(axis=1)
    return float(chances @ (tails > GUIDE.limits[FURTHEST:OFF:-1]).any(axis=1))
