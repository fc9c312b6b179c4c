"""Bar charts in a board's own colours, to stand alone or under a board."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from ..board.layout import WIDTH
from ..board.sprites import in_palette
from ..board.themes import THEMES, Theme, ThemeName
from ..pen import Pen, text_width
from ..png import png

_ROW, _MARGIN, _SIZE = 66, 24, 40
_ROOM_FOR_A_FIGURE = 190


class Bar(NamedTuple):
    label: str  # The font has little beyond ASCII, so this must never be a member's name.
    share: float
    figure: str
    stands_out: bool = False


def bars_png(title: str, bars: Sequence[Bar], theme: ThemeName) -> bytes:
    return png(_chart(title, bars, THEMES[theme]))


def _chart(title: str, bars: Sequence[Bar], theme: Theme) -> Image.Image:
    pen = Pen(WIDTH, _ROW * (1 + len(bars)) + _MARGIN, theme.frame, scale=2)
    pen.text((WIDTH / 2, _ROW / 2 + 6), title, _SIZE, theme.label, bold=True)
    left = 2 * _MARGIN + max(text_width(bar.label, _SIZE) for bar in bars)
    longest = WIDTH - _ROOM_FOR_A_FIGURE - left
    for place, bar in enumerate(bars, start=1):
        y, ink = _ROW * (place + 0.5) + 6, theme.accent if bar.stands_out else theme.label
        pen.text((_MARGIN, y), bar.label, _SIZE, ink, align="l", bold=bar.stands_out)
        end = left + max(longest * bar.share, 4)
        pen.box((left, y - 22, end, y + 22), ink if bar.stands_out else theme.odd_point)
        pen.text((end + 16, y), bar.figure, _SIZE, ink, align="l", bold=bar.stands_out)
    return in_palette(pen.finish(), theme)
