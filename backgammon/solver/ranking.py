"""The best plays of a roll in a race."""

from collections.abc import Sequence

import numpy as np

from ..plays import Play, legal_plays
from ..position import Dice, Position, Side, in_play
from ..solution import MOST_RANKED, Basis, RankedPlay, Ranking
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
_TIES = {Basis.EXACT: 5e-5, Basis.SOLVED: 2e-4}
_TIE_BREAK = 1e-4  # A play's promise loses this much for each roll that it still needs.


def rank_plays(position: Position, roll: Dice, *, including: Sequence[Play] = ()) -> Ranking:
    """Ranks the best few plays, and `including` however poor. Of plays that tie, the most natural is first."""
    return _rank(position, legal_plays(position, roll), including)


def best_of(position: Position, plays: Sequence[Play]) -> Play:
    return _rank(position, plays, ()).plays[0].play


def _rank(position: Position, plays: Sequence[Play], including: Sequence[Play]) -> Ranking:
    plays = [plays[index] for index in by_promise([play.roller for play in plays], position.opponent)]
    reply = position.turned()
    grid = solve_exactly([reply], [position.opponent], [play.roller for play in plays])
    if not grid:
        plays = _finalists(plays[:_MOST_SCREENED], reply)
        plays += [play for play in including if play not in plays]
        grid = solve_closely([reply], [position.opponent], [play.roller for play in plays], FINE)
    rated = _rated(plays, grid)
    ranked = _best_few(rated, grid.basis)
    ranked += [each for each in rated if each.play in including and each not in ranked]
    return Ranking(grid.basis, tuple(ranked), _SHARE_OF_MARGIN * grid.solution().error)


def place_of_best(equities: Sequence[float], basis: Basis) -> int:
    """Returns the first index that ties with the best, so that noise never puts an odd play above a natural one."""
    enough = max(equities) - _TIES[basis]
    return next(place for place, equity in enumerate(equities) if equity >= enough)


def by_promise(results: Sequence[Side], opponent: Side) -> list[int]:
    """Returns the indexes of some plays' results, best first, as the tables alone would order them."""
    ready = tables()
    keys = keys_of(results)
    deadlines = outlooks(keys_of([opponent]), keys, ready)[1].deadlines
    promise = chances_in_time(keys, deadlines, ready) @ deadlines.weights.astype(float)
    promise -= _TIE_BREAK * rolls_needed_by(keys, ready.mean_rolls)
    checkers_left = [in_play(result) for result in results]
    return [int(place) for place in np.lexsort((checkers_left, -promise))]


def _finalists(plays: list[Play], reply: Position) -> list[Play]:
    """Keeps the most promising few plays and the best by a rough solution, still in their order of promise."""
    if len(plays) <= _FINALISTS:
        return plays
    grid = solve_closely([reply], [reply.roller], [play.roller for play in plays], ROUGH)
    screened = _best_few(_rated(plays, grid), grid.basis)
    kept = {*plays[: _FINALISTS - MOST_RANKED], *(each.play for each in screened)}
    return [play for play in plays if play in kept]


def _best_few(rated: list[RankedPlay], basis: Basis) -> list[RankedPlay]:
    left, best = list(rated), list[RankedPlay]()
    while left and len(best) < MOST_RANKED:
        best.append(left.pop(place_of_best([each.equity for each in left], basis)))
    return best


def _rated(plays: list[Play], grid: Grid) -> list[RankedPlay]:
    replies = (grid.solution(0, index) for index in range(len(plays)))
    return [
        RankedPlay(play, -reply.equity, reply.chances.turned())
        for play, reply in zip(plays, replies, strict=True)
    ]
