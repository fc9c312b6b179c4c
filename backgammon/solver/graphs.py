"""Each side's race as a graph of turns, kept small by merging sides whose prospects are alike."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .core.choices import choose
from .core.compiled import Floats, Ints
from .core.deadlines import Tables, chances_in_time, perils_of
from .core.induction import WON, SolverTurn
from .core.merging import blend, chances_reached, number_outcomes, pick_nodes
from .outlook import Outlook

_WORTH_CORRECTING = 1e-3  # This is a share of the tolerance for adding a node.
_NEGLIGIBLE = 2e-6  # The graphs end once the game has only this chance of still going on.


class Detail(NamedTuple):
    most_nodes: int  # This limit is for one turn.
    tolerance: float  # No node is added for an outcome whose chance × squared distance from one is less.
    width: int  # A roll outside home keeps at most this many plays.
    margins: float = 1  # The usual margin for too close to call is multiplied by this.

    def for_running(self) -> "Detail":
        """Returns a detail that merges less, as the gammon table confuses sides with many checkers outside."""
        return self._replace(tolerance=self.tolerance / 30)


FINE = Detail(most_nodes=80, tolerance=3e-7, width=4)
MEDIUM = Detail(most_nodes=40, tolerance=1e-6, width=3, margins=2)
"""The detail for solving a long race at many scores."""

ROUGH = Detail(most_nodes=24, tolerance=3e-6, width=2, margins=4)
"""A detail that is good enough for sorting positions, but not for quoting their equities."""


@dataclass
class Graph:
    """After n turns a side has one of the keys `nodes[n]`, and `turns[n]` leads from those to `outcomes[n]`."""

    nodes: list[Ints]
    turns: list[SolverTurn] = field(default_factory=list)
    outcomes: list[Ints] = field(default_factory=list)

    def add(self, turn: SolverTurn, outcomes: Ints, nodes: Ints) -> None:
        self.turns.append(turn)
        self.outcomes.append(outcomes)
        self.nodes.append(nodes)

    def perils(self, turn: int) -> Ints:
        return perils_of(self.nodes[turn])


class GraphBuilder:
    """Grows one side's graph a turn at a time."""

    def __init__(self, starts: Ints, outlook: Outlook, detail: Detail, tables: Tables) -> None:
        self.graph = Graph([starts])
        # These are the chances of reaching the latest nodes. Starts that share a graph each still need their detail.
        self.chances: Floats = np.full(len(starts), len(starts) ** -0.5, dtype=np.float32)
        self._outlook, self._tables = outlook, tables
        self._detail = detail.for_running() if outlook.running else detail

    def add_turn(self) -> None:
        deadlines = self._outlook.after(len(self.graph.nodes))
        plays = choose(
            self.graph.nodes[-1], deadlines, self._outlook.running, self._detail.width, self._tables
        )
        keys, choices = number_outcomes(plays)
        reached = chances_reached(choices, self.chances, len(keys))
        reached[WON] = 0
        points = chances_in_time(keys, deadlines, self._tables) * np.sqrt(deadlines.weights)
        picked, nearest = pick_nodes(
            points.T.copy(), reached, self._detail.most_nodes, self._detail.tolerance
        )
        blends, self.chances = blend(
            points, picked, nearest, reached, _WORTH_CORRECTING * self._detail.tolerance
        )
        self.graph.add(SolverTurn(choices, blends), keys, keys[picked])


def close_graphs(
    rollers: Ints, opponents: Ints, views: tuple[Outlook, Outlook], detail: Detail, tables: Tables
) -> tuple[Graph, Graph]:
    """Builds both sides' merged graphs, for as many turns as the game may last."""
    roller = GraphBuilder(rollers, views[0], detail, tables)
    opponent = GraphBuilder(opponents, views[1], detail, tables)
    mover, other = roller, opponent
    while mover.chances.sum() * other.chances.sum() > _NEGLIGIBLE:
        mover.add_turn()
        mover, other = other, mover
    return roller.graph, opponent.graph
