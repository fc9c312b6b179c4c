"""The best plays of a roll in a race."""

from itertools import chain

from ..plays import Play, legal_plays
from ..position import OFF, Dice, Position
from ..solution import MOST_RANKED, RankedPlay, Ranking
from .numbering import tails_of
from .race import is_small, solve_grid
from .race_play import Aim, rolls_needed

PLAY_ERROR = 0.003  # In the gap between two plays. Most of the solver's error is common to both.


def rank_plays(position: Position, roll: Dice, *, including: Play | None = None) -> Ranking:
    """The best few plays, and `including` wherever it ranks."""
    plays = _likely_first(position, legal_plays(position, roll))
    reply = position.turned()
    if not is_small([position.opponent, *(play.roller for play in plays)], reply):
        plays = [play for index, play in enumerate(plays) if index < MOST_RANKED or play == including]
    grid = solve_grid([reply], [position.opponent], [play.roller for play in plays])
    replies = [grid.solution(0, index) for index in range(len(plays))]
    ranked = [RankedPlay(p, -r.equity, r.chances.turned()) for p, r in zip(plays, replies, strict=True)]
    # The guide's choice stays first unless another play beats it by more than the solver's own noise.
    natural, error = ranked[0], PLAY_ERROR if grid.error else 0.0
    ranked.sort(key=lambda each: -round(each.equity, 4) - error / 2 * (each is natural))
    kept = (each for index, each in enumerate(ranked) if index < MOST_RANKED or each.play == including)
    return Ranking(grid.basis, tuple(kept), error)


def _likely_first(position: Position, plays: list[Play]) -> list[Play]:
    """In the guide's order. With no checker off, its racing and gammon-saving choices alternate."""
    tails = tails_of([play.roller for play in plays])
    aims = [Aim.FINISH] if position.roller[OFF] else [Aim.FINISH, Aim.SAVE_GAMMON]
    orders = [rolls_needed(tails, aim).argsort(kind="stable").tolist() for aim in aims]
    return [plays[index] for index in dict.fromkeys(chain.from_iterable(zip(*orders, strict=True)))]
