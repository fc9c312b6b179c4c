"""A knock-out's bracket, tall and narrow so that it reads on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from ..colours import DARK, INK, MID, PAPER
from ..pen import Pen, text_width
from ..png import png

_WIDTH, _MARGIN, _ROW, _SIZE = 1000, 16, 64, 36
MOST_ROUNDS_DRAWN = 4


class BracketPlace(NamedTuple):
    name: str  # It is empty for a place that is still to be won.
    has_won: bool


def bracket_png(rounds: Sequence[Sequence[BracketPlace]]) -> bytes:
    """Each round has half as many places as the last, and the final has two."""
    column, height = (_WIDTH - 2 * _MARGIN) / len(rounds), _ROW * len(rounds[0])
    pen = Pen(_WIDTH, height + 2 * _MARGIN, PAPER, scale=2)
    for number, places in enumerate(rounds):
        left, gap = _MARGIN + number * column, height / len(places)
        lines = [_MARGIN + gap * (place + 0.5) + _ROW / 2 - 6 for place in range(len(places))]
        for upper, lower in zip(lines[::2], lines[1::2], strict=True):
            pen.line([(left, upper), (left + column, upper), (left + column, lower), (left, lower)], MID, 4)
        for y, (name, has_won) in zip(lines, places, strict=True):
            while text_width(name, _SIZE) > column - 26:
                name = f"{name[:-2]}."
            pen.text((left + 12, y - 24), name, _SIZE, DARK if has_won else INK, align="l", bold=has_won)
    return png(pen.finish())
