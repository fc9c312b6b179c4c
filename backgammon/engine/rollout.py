"""A truncated rollout, in batches short enough to show progress and to stop between."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev

from ..analysis import Analysis, complete
from ..plays import Play
from ..position import Position
from ..solution import Basis, Chances, RankedPlay, Ranking, Rollout, Solution
from .sage import TRIALS_IN_A_BATCH

BATCHES = 10
_MOST_PLAYS, _FEWEST_PLAYS, _WORTH_ROLLING_OUT = 4, 2, 0.08
_LEAST_ERROR = 0.01  # However many games are played, each still ends in an estimate.


def starts(first_look: Analysis) -> list[Position]:
    """Returns the positions to roll out: this one or, with dice, those after its best and its named plays."""
    position = first_look.solved_as
    if not first_look.ranking:
        return [position]
    return [play.applied_to(position) for play in _candidates(first_look)]


def rolled_out(first_look: Analysis, batches: Sequence[Sequence[Solution]]) -> Analysis:
    """Pools a rollout into an analysis. `batches` holds the batches of each position from `starts`, in order."""
    pooled = [_pooled(each) for each in batches]
    if not first_look.ranking:
        held, taken = [each.no_double for each in batches[0]], [each.double_take or 0 for each in batches[0]]
        rollout = _least_sure([held, taken])
        return complete(first_look.position, replace(pooled[0], error=_margin(rollout), rollout=rollout))
    plays = sorted(map(_rated, _candidates(first_look), pooled), key=lambda each: -each.equity)
    # The plays met the same dice, so the gaps between them are surer than their equities.
    gaps = [[a.equity - b.equity for a, b in zip(each, batches[0], strict=True)] for each in batches]
    rollout = _least_sure(gaps)
    ranking = Ranking(Basis.ENGINE, tuple(plays), _margin(rollout), rollout=rollout)
    return complete(first_look.position, ranking, [each.play for each in first_look.named])


def _rated(play: Play, reply: Solution) -> RankedPlay:
    """Rates a play from the prospects of the player who must answer it."""
    return RankedPlay(play, -reply.equity, reply.chances.turned())


def _least_sure(figures: Sequence[Sequence[float]]) -> Rollout:
    """Returns the trials, and the largest standard error of the figures. Each figure has a value from every batch."""
    count = len(figures[0])
    return Rollout(count * TRIALS_IN_A_BATCH, max(map(stdev, figures)) / count**0.5)


def _margin(rollout: Rollout) -> float:
    return max(2 * rollout.standard_error, _LEAST_ERROR)


def _candidates(first_look: Analysis) -> list[Play]:
    ranking = first_look.ranking
    assert ranking
    best = [
        each
        for place, each in enumerate(ranking.plays[:_MOST_PLAYS])
        if place < _FEWEST_PLAYS or ranking.loss(each) <= _WORTH_ROLLING_OUT
    ]
    return [each.play for each in ranking.plays if each in best or each in first_look.named]


def _pooled(batches: Sequence[Solution]) -> Solution:
    takes = [each.double_take for each in batches if each.double_take is not None]
    return replace(
        batches[0],
        chances=_mean_chances([each.chances for each in batches]),
        no_double=fmean(each.no_double for each in batches),
        double_take=fmean(takes) if takes else None,
        plies=None,
    )


def _mean_chances(chances: Sequence[Chances]) -> Chances:
    def mean(pairs: list[tuple[float, float]]) -> tuple[float, float]:
        return fmean(ours for ours, _ in pairs), fmean(theirs for _, theirs in pairs)

    return Chances(
        fmean(each.win for each in chances),
        mean([each.gammon for each in chances]),
        mean([each.backgammon for each in chances]),
    )
