"""One line for each figure or feature that a member has asked about."""

from collections.abc import Sequence

from pippish.backgammon import Analysis
from pippish.backgammon.cube import why_no_double
from pippish.backgammon.ideas.features import FEATURES
from pippish.backgammon.ideas.kinds import kind_in_words
from pippish.backgammon.position import Position
from pippish.backgammon.typed.talk.figures import KIND_OF_GAME, Figure

from .blocks import Block, Line
from .chances import source_of
from .figures import equity, percent

_OF_THE_BOARD = {KIND_OF_GAME: kind_in_words, **{feature.name: feature.sentence for feature in FEATURES}}


def of_the_board(position: Position, figures: Sequence[str]) -> list[Block]:
    """Answers those that give no verdict away."""
    if position.finished:
        return []
    return [Line(_OF_THE_BOARD[name](position)) for name in figures if name in _OF_THE_BOARD]


def needs_a_verdict(figures: Sequence[str]) -> bool:
    return any(name not in _OF_THE_BOARD for name in figures)


def of_the_verdict(analysis: Analysis, figures: Sequence[str]) -> list[Block]:
    """With dice rolled, the figures are for the play that was named, or else the best."""
    judged = analysis.ranking or analysis.solution
    if not judged:
        return []
    return [
        Line(f"{_sentence(Figure(name), analysis)} · {source_of(judged)}")
        for name in figures
        if name not in _OF_THE_BOARD
    ]


def _sentence(figure: Figure, analysis: Analysis) -> str:
    roller, opponent = analysis.position.names
    judged = (analysis.included or analysis.ranking.plays[0]) if analysis.ranking else analysis.solution
    assert judged
    chances = judged.chances
    if figure is Figure.WINS:
        return f"{roller} wins {percent(chances.win)}, and {opponent} {percent(1 - chances.win)}"
    if figure is Figure.GAMMONS:
        return (
            f"{roller} wins {percent(chances.gammon[0])} gammons, and {opponent} {percent(chances.gammon[1])}"
        )
    if figure is Figure.EQUITY:
        return f"{roller}'s equity is {equity(judged.equity)}"
    if analysis.take_point is None:
        return f"There is no take point, since {why_no_double(analysis.position) or 'the dice are rolled'}"
    return f"{opponent} needs {percent(analysis.take_point)} to take, and has {percent(1 - chances.win)}"
