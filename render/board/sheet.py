"""Several boards in one picture, two to a row, each under its number."""

from collections.abc import Sequence

from PIL import Image

from pippish.backgammon import Position

from ..png import png
from . import sprites
from .drawing import board_image
from .layout import HEIGHT, WIDTH, Layout
from .themes import THEMES, ThemeName

_ACROSS, _GAP = 2, 16
_NUMBER_HEIGHT = 2 * sprites.LINE  # A phone shows each board at half width, so its number is twice the size.


def sheet_png(
    positions: Sequence[Position], show_pips: Sequence[bool], *, theme: ThemeName, home_on_left: bool
) -> bytes:
    colours, layout = THEMES[theme], Layout(home_on_left)
    step_across, step_down = WIDTH + _GAP, _NUMBER_HEIGHT + HEIGHT + _GAP
    rows = -(-len(positions) // _ACROSS)
    backdrop = sprites.in_palette(Image.new("RGB", (1, 1), colours.frame), colours)
    sheet = backdrop.resize((_ACROSS * step_across - _GAP, rows * step_down))
    for index, (position, pips) in enumerate(zip(positions, show_pips, strict=True)):
        row, column = divmod(index, _ACROSS)
        x, y = column * step_across, row * step_down + _GAP
        number = sprites.badge(colours, str(index + 1), 40)
        sheet.paste(number.resize((2 * number.width, _NUMBER_HEIGHT)), (x + WIDTH // 2 - number.width, y))
        sheet.paste(board_image(position, colours, layout, show_pips=pips), (x, y + _NUMBER_HEIGHT))
    return png(sheet)
