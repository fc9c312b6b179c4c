"""The solver's or the engine's answer to a roll."""

from collections.abc import Sequence

from pippish.backgammon import Analysis, RankedPlay, Ranking
from pippish.backgammon.phrases import counted
from pippish.backgammon.shots import blots_left_by, most_at_risk
from pippish.backgammon.solution import PLAYS_SHOWN

from .blocks import LONGEST_TITLE, Block, Code, Columns, Line, Note, Title
from .chances import chances_table, has_gammons, source_of
from .figures import capitalised, equity, percent

_LEAST_SHOWN = 0.0005


def best_plays(analysis: Analysis, ranking: Ranking) -> list[Block]:
    """Gives the best few plays and any that were named, under the best play or the first named play's cost."""
    shown = [
        each for place, each in enumerate(ranking.plays) if place < PLAYS_SHOWN or each in analysis.named
    ]
    headed = analysis.included or ranking.plays[0]
    return [
        Title(play_title(analysis, ranking)),
        *plays_table(ranking, shown),
        *chances_table(analysis.position, headed.chances, ranking, close=_is_close(analysis, ranking)),
    ]


def every_ranked_play(analysis: Analysis, ranking: Ranking) -> list[Block]:
    """Lists the plays that were searched in earnest, each with its chances and, in contact, its worst blot."""
    shown = searched_in_earnest(analysis, ranking)
    blocks: list[Block] = [Title(play_title(analysis, ranking))]
    for lines, ranked in zip(_equities(ranking, shown).on_a_phone(), shown, strict=True):
        blocks += [*(Line(Code(line)) for line in lines), Note(" · ".join(_details(analysis, ranked)))]
    close = ["too close to call"] if _is_close(analysis, ranking) and ranking.error else []
    key = ["G: gammons won/lost"] if any(has_gammons(each.chances) for each in shown) else []
    return [
        *blocks,
        *_other_depths(ranking, shown),
        Note(" · ".join([capitalised(source_of(ranking)), *close, *key])),
    ]


def searched_in_earnest(analysis: Analysis, ranking: Ranking) -> list[RankedPlay]:
    """Lists the plays that were searched as deeply as the best, and any that were named."""
    deepest = ranking.plays[0].plies or 0
    return [each for each in ranking.plays if (each.plies or 0) >= deepest or each in analysis.named]


def _details(analysis: Analysis, ranked: RankedPlay) -> list[str]:
    chances = ranked.chances
    details = [f"Wins {percent(chances.win)}"]
    if has_gammons(chances):
        details.append(f"G {100 * chances.gammon[0]:.1f}/{100 * chances.gammon[1]:.1f}")
    if analysis.contact:
        blots = most_at_risk(blots_left_by(ranked.play))
        details.append(f"{counted(blots[0].ways, 'shot')} at the {blots[0].point}" if blots else "no shots")
    return details


def play_title(analysis: Analysis, ranking: Ranking) -> str:
    if not (named := analysis.included):
        return str(ranking.plays[0].play)
    return cost_title(named, ranking.loss(named), ranking)


def cost_title(ranked: RankedPlay, loss: float, ranking: Ranking, *, called: str = "That play") -> str:
    """Says what a play loses, in a title's width. A play that is too long for that is `called` something else."""
    cost = "is best" if ranked == ranking.plays[0] else _cost(loss, ranking.error)
    title = f"{ranked.play} {cost}"
    return title if len(title) <= LONGEST_TITLE else f"{called} {cost}"


def _is_close(analysis: Analysis, ranking: Ranking) -> bool:
    best, *others = ranking.plays
    rivals = [each for each in analysis.named[:1] if each != best] or others
    return bool(rivals) and ranking.loss(rivals[0]) <= max(ranking.error, _LEAST_SHOWN / 10)


def plays_table(ranking: Ranking, plays: Sequence[RankedPlay]) -> list[Block]:
    """Tabulates some plays, and names any that was not searched to the depth on the ranking's label."""
    return [_equities(ranking, plays), *_other_depths(ranking, plays)]


def _other_depths(ranking: Ranking, plays: Sequence[RankedPlay]) -> list[Block]:
    return [
        Note((Code(str(each.play)), f" was searched at {each.plies}-ply."))
        for each in plays
        if each.plies not in (None, ranking.plies)
    ]


def _equities(ranking: Ranking, plays: Sequence[RankedPlay]) -> Columns:
    best, *others = plays
    rows = [(str(each.play), equity(each.equity), equity(-ranking.loss(each))) for each in others]
    return Columns([(str(best.play), equity(best.equity), "best"), *rows])


def _cost(loss: float, error: float) -> str:
    if loss >= _LEAST_SHOWN:
        return f"loses {loss:.3f}"
    return f"loses {loss:.4f}" if round(loss, 4) and not error else "is as good"
