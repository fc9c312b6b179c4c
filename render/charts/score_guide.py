"""A score's take points, windows and gammon values, as a table that reads on a phone."""

from pippish.backgammon.score_guide import ScoreGuide

from ..colours import DARK, INK, PALE, PAPER
from ..pen import Pen
from ..png import png
from ..words.score_guide import players, sections

_WIDTH, _ROW, _MARGIN, _SIZE = 960, 64, 24, 44
_COLUMNS = (670, _WIDTH - _MARGIN)  # These are the columns' right edges.


def score_guide_png(guide: ScoreGuide) -> bytes:
    parts = sections(guide)
    pen = Pen(_WIDTH, _ROW * sum(1 + len(part.rows) for part in parts), PAPER, scale=2)
    top = 0
    for title, rows in parts:
        for place, row in enumerate([(title, *players(guide)), *rows]):
            _draw_row(pen, top, row, place)
            top += _ROW
    return png(pen.finish())


def _draw_row(pen: Pen, top: int, row: tuple[str, str, str], place: int) -> None:
    is_heading, y = place == 0, top + _ROW / 2
    if place % 2 == 0:
        pen.box((0, top, _WIDTH, top + _ROW), DARK if is_heading else PALE)
    ink = PAPER if is_heading else INK
    pen.text((_MARGIN, y), row[0], _SIZE, ink, align="l", bold=is_heading)
    for x, figure in zip(_COLUMNS, row[1:], strict=True):
        pen.text((x, y), figure, _SIZE, ink, align="r", bold=True)
