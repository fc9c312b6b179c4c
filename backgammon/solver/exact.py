"""Graphs with nothing merged and no good play left out, for the races that are small enough."""

import numpy as np
from numpy.typing import NDArray

from ..position import Position, side
from .core.compiled import Ints
from .core.induction import SolverTurn
from .core.last_turns import every_play
from .core.merging import Blends, number_outcomes
from .core.moves import Choices
from .core.small_table import SmallSides, small_choices
from .graphs import Graph
from .grid import hold_values
from .stakes import Stakes

MONEY_SCALE = 2**15 - 1
_MOST_TURNS_SEARCHED = 3  # With four turns, a side with no checker off could still win.
_MOST_PLAYS_SEARCHED = 6_000_000  # This limit is for one turn.


def exact_graphs(rollers: Ints, opponents: Ints, small: SmallSides) -> tuple[Graph, Graph] | None:
    """Returns graphs for two small bear-offs, or one against a side with few turns to save a gammon, or else None."""
    ours, theirs = _bear_off(rollers, small), _bear_off(opponents, small)
    if ours and not theirs:
        theirs = _last_turns(opponents, len(ours.turns) - 1)
    elif theirs and not ours:
        ours = _last_turns(rollers, len(theirs.turns))
    return (ours, theirs) if ours and theirs else None


def build_money_table(small: SmallSides) -> NDArray[np.int16]:
    """Builds the roller's no-double equities out of MONEY_SCALE, indexed [roller's place, state, opponent's place]."""
    graph = _bear_off(small.keys[1:], small)
    assert graph
    stakes = Stakes([Position(side([1]), side([1]))], gammons=False)
    values = hold_values(graph, graph, stakes)
    values *= MONEY_SCALE
    table = np.full((len(small.keys), len(stakes), len(small.keys)), -MONEY_SCALE, dtype=np.int16)
    table[1:, :, 1:] = np.rint(values, out=values)  # Against a side that has finished, the roller has lost.
    return table


def _bear_off(starts: Ints, small: SmallSides) -> Graph | None:
    if small.places(starts) is None:
        return None
    graph = Graph([starts])
    while len(graph.nodes[-1]):
        _add_turn(graph, small_choices(small.keys.searchsorted(graph.nodes[-1]), small))
    return graph


def _last_turns(starts: Ints, turns: int) -> Graph | None:
    if turns > _MOST_TURNS_SEARCHED:
        return None
    graph = Graph([starts])
    for turns_after in reversed(range(turns)):
        choices, finished = every_play(graph.nodes[-1], turns_after, _MOST_PLAYS_SEARCHED)
        if not finished:
            return None
        _add_turn(graph, choices)
    return graph


def _add_turn(graph: Graph, plays: Choices) -> None:
    """Adds a turn in which every outcome but WON goes on as a node of its own."""
    keys, choices = number_outcomes(plays)
    nodes = np.arange(len(keys)).reshape(-1, 1) - 1
    blends = Blends(nodes, np.ones(nodes.shape, dtype=np.float32))
    graph.add(SolverTurn(choices, blends), keys, keys[1:])
