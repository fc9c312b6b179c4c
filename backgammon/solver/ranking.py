"""The best plays of a roll in a race."""

from collections.abc import Sequence

import numpy as np

from ..plays import Play, legal_plays
from ..position import Dice, Position, Side
from ..solution import MOST_RANKED, RankedPlay, Ranking
from .core.deadlines import chances_in_time
from .core.guide_table import rolls_needed_by
from .core.numbering import keys_of
from .graphs import FINE, ROUGH
from .grid import Grid
from .outlook import outlooks
from .race import solve_closely, solve_exactly
from .start import tables

# Much of the solver's error is common to two plays, and so is not in the gap between them.
_SHARE_OF_MARGIN = 0.6
_MOST_SCREENED = 120
_FINALISTS = 12
_TIE_BREAK = 1e-4  # For each roll needed.


def rank_plays(position: Position, roll: Dice, *, including: Play | None = None) -> Ranking:
    """The best few plays, and `including` wherever it ranks. Where plays tie, the most natural comes first."""
    plays = legal_plays(position, roll)
    plays = [plays[index] for index in by_promise([play.roller for play in plays], position.opponent)]
    reply = position.turned()
    grid = solve_exactly([reply], [position.opponent], [play.roller for play in plays])
    if not grid:
        plays = _finalists(plays[:_MOST_SCREENED], reply)
        if including and including not in plays:
            plays.append(including)
        grid = solve_closely([reply], [position.opponent], [play.roller for play in plays], FINE)
    ranked = sorted(_rated(plays, grid), key=lambda each: -round(each.equity, 4))
    kept = (each for place, each in enumerate(ranked) if place < MOST_RANKED or each.play == including)
    return Ranking(grid.basis, tuple(kept), _SHARE_OF_MARGIN * grid.solution().error)


def by_promise(results: Sequence[Side], opponent: Side) -> list[int]:
    """The places of some plays' results, in the order that the tables alone would put them, best first."""
    ready = tables()
    keys = keys_of(results)
    deadlines = outlooks(keys_of([opponent]), keys, ready)[1].deadlines
    promise = chances_in_time(keys, deadlines, ready) @ deadlines.weights.astype(float)
    promise -= _TIE_BREAK * rolls_needed_by(keys, ready.mean_rolls)
    return [int(place) for place in np.argsort(-promise, kind="stable")]


def _finalists(plays: list[Play], reply: Position) -> list[Play]:
    """The most promising few, and the best by a rough solution of them all, still in their order of promise."""
    if len(plays) <= _FINALISTS:
        return plays
    grid = solve_closely([reply], [reply.roller], [play.roller for play in plays], ROUGH)
    screened = sorted(_rated(plays, grid), key=lambda each: -round(each.equity, 4))
    kept = {*plays[: _FINALISTS - MOST_RANKED], *(each.play for each in screened[:MOST_RANKED])}
    return [play for play in plays if play in kept]


def _rated(plays: list[Play], grid: Grid) -> list[RankedPlay]:
    replies = (grid.solution(0, index) for index in range(len(plays)))
    return [
        RankedPlay(play, -reply.equity, reply.chances.turned())
        for play, reply in zip(plays, replies, strict=True)
    ]
