"""Sets another program's analysis beside ours. It is always credited to the paste."""

from dataclasses import replace

from pippish.backgammon import Analysis
from pippish.backgammon.pasted import UNKNOWN_LEVEL, PastedAnalysis
from pippish.backgammon.solution import Solution

from .blocks import Block, Columns
from .cube import cube_title, equities_table
from .figures import equity


def _as_solution(pasted: PastedAnalysis, like: Solution) -> Solution | None:
    if pasted.no_double is None or like.double_take is None:
        return None
    return replace(like, no_double=pasted.no_double, double_take=pasted.double_take, error=0.0)


def pasted_verdict(pasted: PastedAnalysis, analysis: Analysis) -> str | None:
    """Returns None if the paste answers another question than the position asks."""
    if analysis.ranking:
        return str(pasted.plays[0].play) if pasted.plays else None
    theirs = analysis.solution and _as_solution(pasted, analysis.solution)
    return cube_title(analysis, theirs) if theirs else None


def paste_agrees(pasted: PastedAnalysis, analysis: Analysis) -> bool:
    if analysis.ranking:
        return pasted.plays[0].play == analysis.ranking.plays[0].play
    assert analysis.solution
    theirs = _as_solution(pasted, analysis.solution)
    assert theirs
    ours = analysis.solution.action
    return theirs.action.takes == ours.takes if analysis.position.offer else theirs.action is ours


def leads(pasted: PastedAnalysis, analysis: Analysis) -> bool:
    """A rollout outranks our engine's estimate, but not our solver."""
    return pasted.is_rollout and analysis.position.contact


def credit(pasted: PastedAnalysis) -> str:
    return "Pasted XG" if pasted.level == UNKNOWN_LEVEL else f"Pasted XG {pasted.level.removeprefix('XG ')}"


def pasted_figures(pasted: PastedAnalysis, analysis: Analysis) -> list[Block]:
    """Tabulates the paste's figures. Its plays include our best, if it lists that."""
    if analysis.ranking:
        ours, best = analysis.ranking.plays[0].play, pasted.plays[0].equity
        shown = [each for place, each in enumerate(pasted.plays) if place < 2 or each.play == ours]
        rows = [(str(each.play), equity(each.equity), equity(each.equity - best)) for each in shown]
        return [Columns([(*rows[0][:2], "best"), *rows[1:]])]
    assert analysis.solution
    theirs = _as_solution(pasted, analysis.solution)
    return [equities_table(analysis.solved_as, theirs)] if theirs else []
