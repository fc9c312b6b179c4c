"""Reads who won a game that did not end on the board, from the words that close it."""

import re

from ..game import Result
from ..position import Colour, Position
from .mat_lines import TextCell, Word

_POINTS = re.compile(r"\d{1,5}")


def written_result(cells: list[TextCell], position: Position, left: Colour) -> Result | None:
    """Returns the result that a game's cells state. `position` is as far as the game could be followed.

    Galaxy can put `Losses` in either column, so it counts only where there is no `Wins`.
    """
    stated = [
        (cell, int(number[0]))
        for word in (Word.WINS, Word.LOSES)
        for cell in cells
        if cell.word is word and (number := _POINTS.search(cell.text))
    ]
    if not stated:
        return None
    cell, points = stated[0]
    player = left.other if cell.column else left
    winner = player if cell.word is Word.WINS else player.other
    # The written points are unreliable, so they are capped at a backgammon.
    most = 3 * max(position.cube, 2 ** min(sum(cell.word is Word.TAKES for cell in cells), 12))
    if position.away and "match" in cell.text.lower():
        away = dict(zip((position.colour, position.colour.other), position.away, strict=True))
        if away[winner.other] <= points < away[winner]:
            winner = winner.other
        most = max(most, away[winner])  # A forfeit gives whatever the winner needs.
    return Result(winner, min(points, most))
