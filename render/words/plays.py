"""The solver's or the engine's answer to a roll."""

from collections.abc import Sequence

from pippish.backgammon import Analysis, RankedPlay, Ranking

from .blocks import PHONE_WIDTH, Block, Code, Columns, Line, Note, Title
from .chances import chances_line, gammon_figures
from .figures import counted, equity, percent

PLAYS_SHOWN = 3
_LEAST_SHOWN = 0.0005
_ROOM_FOR_A_COST = 75


def best_plays(analysis: Analysis, ranking: Ranking) -> list[Block]:
    return [*_best_play(analysis, ranking), plays_table(ranking, ranking.plays[:PLAYS_SHOWN])]


def every_ranked_play(analysis: Analysis, ranking: Ranking) -> list[Block]:
    """Lists each ranked play with its chances and, in contact, the shots that it leaves."""
    blocks, position = _best_play(analysis, ranking), analysis.position
    for row, ranked in zip(plays_table(ranking, ranking.plays).aligned(), ranking.plays, strict=True):
        details = [f"Wins {percent(ranked.chances.win)}{gammon_figures(position, ranked.chances)}"]
        if analysis.contact:
            details.append(counted(analysis.contact.shots_after(ranked.play), "shot"))
        if ranked.plies and ranked.plies != ranking.plies:
            details.append(f"{ranked.plies}-ply")
        blocks += [Line(Code(row)), Note(" · ".join(details))]
    return blocks


def cost_line(ranking: Ranking, ranked: RankedPlay) -> Line:
    cost = "is the best play" if ranked == ranking.plays[0] else _loss(ranking.loss(ranked), ranking.error)
    return Line(("Your play, ", Code(str(ranked.play)), f", {cost}."), room=_ROOM_FOR_A_COST)


def _best_play(analysis: Analysis, ranking: Ranking) -> list[Block]:
    best, *others = ranking.plays
    close = bool(others) and ranking.loss(others[0]) <= max(ranking.error, _LEAST_SHOWN / 10)
    return [Title(str(best.play)), chances_line(analysis.position, best.chances, ranking, close=close)]


def plays_table(ranking: Ranking, plays: Sequence[RankedPlay]) -> Columns:
    best, *others = plays
    rows = [(str(each.play), equity(each.equity), equity(-ranking.loss(each))) for each in others]
    table = Columns([(str(best.play), equity(best.equity), "best"), *rows])
    if len(table.aligned()[0]) <= PHONE_WIDTH:
        return table
    return Columns([(play, loss) for play, _, loss in table.rows])


def _loss(loss: float, error: float) -> str:
    if loss >= _LEAST_SHOWN:
        return f"loses {loss:.3f} (too close to call)" if loss <= error else f"loses {loss:.3f}"
    if error:
        return "is about as good"
    return f"loses {loss:.4f}" if round(loss, 4) else "is as good"
