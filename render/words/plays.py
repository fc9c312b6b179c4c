"""The solver's or the engine's answer to a roll."""

from collections.abc import Sequence

from pippish.backgammon import Analysis, RankedPlay, Ranking
from pippish.backgammon.solution import PLAYS_SHOWN

from .blocks import Block, Code, Columns, Line, Note, Title
from .chances import chances_line, gammon_figures
from .contact import shots_left
from .figures import equity, percent

_LEAST_SHOWN = 0.0005
_ROOM_FOR_A_COST = 75


def best_plays(analysis: Analysis, ranking: Ranking) -> list[Block]:
    return [*_best_play(analysis, ranking), *plays_table(ranking, ranking.plays[:PLAYS_SHOWN])]


def every_ranked_play(analysis: Analysis, ranking: Ranking) -> list[Block]:
    """Lists each ranked play with its chances and, in contact, the shots that it leaves."""
    blocks, position = _best_play(analysis, ranking), analysis.position
    for lines, ranked in zip(_equities(ranking, ranking.plays).on_a_phone(), ranking.plays, strict=True):
        details = [f"Wins {percent(ranked.chances.win)}{gammon_figures(position, ranked.chances)}"]
        if _has_its_own_depth(ranked, ranking):
            details.insert(0, f"{ranked.plies}-ply")
        if analysis.contact:
            details.append(shots_left(ranked.play, analysis.contact.shots_after(ranked.play)))
        blocks += [*(Line(Code(line)) for line in lines), Note(" · ".join(details))]
    return blocks


def cost_line(ranking: Ranking, ranked: RankedPlay) -> Line:
    cost = "is the best play" if ranked == ranking.plays[0] else _loss(ranking.loss(ranked), ranking.error)
    return Line(("Your play, ", Code(str(ranked.play)), f", {cost}."), room=_ROOM_FOR_A_COST)


def _best_play(analysis: Analysis, ranking: Ranking) -> list[Block]:
    best, *others = ranking.plays
    close = bool(others) and ranking.loss(others[0]) <= max(ranking.error, _LEAST_SHOWN / 10)
    return [Title(str(best.play)), chances_line(analysis.position, best.chances, ranking, close=close)]


def plays_table(ranking: Ranking, plays: Sequence[RankedPlay]) -> list[Block]:
    """Tabulates some plays, and names any that was not searched to the depth on the ranking's label."""
    depths = (
        Note((Code(str(each.play)), f" was searched at {each.plies}-ply."))
        for each in plays
        if _has_its_own_depth(each, ranking)
    )
    return [_equities(ranking, plays), *depths]


def _has_its_own_depth(ranked: RankedPlay, ranking: Ranking) -> bool:
    return ranked.plies is not None and ranked.plies != ranking.plies


def _equities(ranking: Ranking, plays: Sequence[RankedPlay]) -> Columns:
    best, *others = plays
    rows = [(str(each.play), equity(each.equity), equity(-ranking.loss(each))) for each in others]
    is_a_double = any(len(each.play.moves) > 2 for each in plays)
    return Columns([(str(best.play), equity(best.equity), "best"), *rows], may_wrap=is_a_double)


def _loss(loss: float, error: float) -> str:
    if loss >= _LEAST_SHOWN:
        return f"loses {loss:.3f} (too close to call)" if loss <= error else f"loses {loss:.3f}"
    if error:
        return "is about as good"
    return f"loses {loss:.4f}" if round(loss, 4) else "is as good"
