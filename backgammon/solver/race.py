"""Solves races: exactly where that is quick, and otherwise over merged graphs."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..position import HOME, Position, Side, pips, rearmost, side
from ..solution import Solution
from .core.compiled import Floats, Ints
from .core.deadlines import perils_of
from .core.numbering import FINISHED, keys_of
from .exact import exact_graphs
from .graphs import FINE, Detail, Graph, close_graphs
from .grid import Grid, hold_values, turns_played
from .outlook import outlooks
from .stakes import Stakes, is_plain_money
from .start import money_values, tables

# These margins are too close to call. docs/solver.md has the measurements behind them.
_BEAR_OFF_MARGIN = 0.005
_LONG_RACE_MARGIN = 0.008
_VERY_LONG_MARGIN = 0.016
_GAMMON_MARGIN = 0.01

_VERY_LONG = 110  # Pips a side.
_MOST_EXACT_VALUES = 50_000_000  # This is enough for six checkers a side at any one score.


@lru_cache(maxsize=256)  # A reply's buttons ask again about the same position.
def solve(position: Position) -> Solution:
    """Solves a race before the roll, for money or at a score that the match table covers."""
    return solve_grid([position], [position.roller], [position.opponent]).solution()


def solve_grid(
    games: Sequence[Position], rollers: Sequence[Side], opponents: Sequence[Side], detail: Detail = FINE
) -> Grid:
    """Solves every pairing in every game, exactly if that is quick.

    The games give only the cube, score and rules. An opponent may have finished, but a roller may not.
    """
    return solve_exactly(games, rollers, opponents) or solve_closely(games, rollers, opponents, detail)


def solve_exactly(
    games: Sequence[Position], rollers: Sequence[Side], opponents: Sequence[Side]
) -> Grid | None:
    """Solves every pairing exactly, or returns None where that would take too long."""
    small = tables().small
    ours, theirs = keys_of(rollers), keys_of(opponents)
    rows, columns = small.places(ours), small.places(theirs)
    if rows is not None and columns is not None and is_plain_money(games):
        return Grid(Stakes(games, gammons=False), money_values(rows, columns), margin=0.0)
    if not (graphs := exact_graphs(_starts(ours), _starts(theirs), small)):
        return None
    stakes = Stakes(games, gammons=bool(perils_of(np.append(ours, theirs)).any()))
    pairs = sum(
        len(graphs[mover].nodes[turn]) * len(graphs[1 - mover].nodes[turn + mover])
        for mover, turn in turns_played(*graphs)
    )
    if pairs * len(stakes) > _MOST_EXACT_VALUES:
        return None
    return Grid(stakes, _for_each_pairing(graphs, stakes, ours, theirs), margin=0.0)


def solve_closely(
    games: Sequence[Position], rollers: Sequence[Side], opponents: Sequence[Side], detail: Detail
) -> Grid:
    """Solves over merged graphs, so never exactly. Several starts share one graph, and so much of their error."""
    ready = tables()
    ours, theirs = keys_of(rollers), keys_of(opponents)
    starts = _starts(ours), _starts(theirs)
    views = outlooks(*starts, ready)
    stakes = Stakes(games, gammons=any(view.may_be_gammoned for view in views))
    margin = _margin(rollers, opponents, running=any(view.running for view in views))
    graphs = close_graphs(*starts, views, detail, ready)
    return Grid(stakes, _for_each_pairing(graphs, stakes, ours, theirs), margin * detail.margins)


def _margin(rollers: Sequence[Side], opponents: Sequence[Side], *, running: bool) -> float:
    if min(pips(rollers[0]), pips(opponents[0])) > _VERY_LONG:
        return _VERY_LONG_MARGIN
    if running:
        return _GAMMON_MARGIN
    return _LONG_RACE_MARGIN if max(map(rearmost, [*rollers, *opponents])) > HOME else _BEAR_OFF_MARGIN


def _starts(keys: Ints) -> Ints:
    """Returns the distinct sides still in play or, if there are none, a lone checker, since a graph needs a start."""
    playing = np.unique(keys[keys != FINISHED])
    return playing if len(playing) else keys_of([side([1])])


def _for_each_pairing(graphs: tuple[Graph, Graph], stakes: Stakes, ours: Ints, theirs: Ints) -> Floats:
    rows, columns = graphs[0].nodes[0].searchsorted(ours), graphs[1].nodes[0].searchsorted(theirs)
    hold: Floats = hold_values(*graphs, stakes)[rows][:, :, columns]
    if (finished := theirs == FINISHED).any():
        hold[:, :, finished] = -stakes.payoffs(1).wins.T[perils_of(ours)][:, :, None]
    return hold
