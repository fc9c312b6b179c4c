"""Two small boards side by side, each as one play leaves it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from pippish.backgammon import Play, Position
from pippish.backgammon.position import BAR, OFF

from ..colours import COLD, HOT, PAPER
from ..pen import Pen, text_width
from . import sprites
from .drawing import board_image
from .layout import BOTTOM, TOP, WIDTH, Layout
from .themes import Theme

_CAPTION, _GAP = 116, 24  # These are at full size, before both boards are shrunk to the width of one.
_NUMBER_SIZE, _NUMBER_ROW = 54, 64


class Shown(NamedTuple):
    play: Play
    remark: str


def pair_image(
    position: Position, pair: Sequence[Shown], theme: Theme, layout: Layout, *, flipped: bool = False
) -> Image.Image:
    """Draws the better play on the left, under blue, and the worse on the right, under red."""
    left, right = (
        _small_board(position, shown, band, theme, layout, flipped)
        for shown, band in zip(pair, (COLD, HOT), strict=True)
    )
    both = Image.new("RGB", (2 * WIDTH + _GAP, left.height), PAPER)
    both.paste(left, (0, 0))
    both.paste(right, (WIDTH + _GAP, 0))
    return both.resize((WIDTH, both.height * WIDTH // both.width), Image.Resampling.LANCZOS)


def _small_board(
    position: Position, shown: Shown, band: str, theme: Theme, layout: Layout, flipped: bool
) -> Image.Image:
    """Draws a board with larger point numbers than usual, a caption for its names, and a dot on each moved checker."""
    after = replace(position, roller=shown.play.roller, opponent=shown.play.opponent, dice=None)
    top = _CAPTION + _NUMBER_ROW
    bottom = top + BOTTOM - TOP
    pen = Pen(WIDTH, bottom + _NUMBER_ROW, theme.frame, scale=1)
    pen.paste(board_image(after, theme, layout, flipped=flipped).crop((0, TOP, WIDTH, BOTTOM)), (0, top))
    pen.box((0, 0, WIDTH, _CAPTION), band)
    caption = f"{shown.play}  {shown.remark}".replace(" ", "  ")  # The font's spaces are narrow.
    pen.text(
        (WIDTH / 2, _CAPTION / 2),
        caption,
        min(76, 76 * (WIDTH - 40) // text_width(caption, 76)),
        PAPER,
        bold=True,
    )
    for number in range(1, BAR):
        y = top - _NUMBER_ROW / 2 if (number > 12) != flipped else bottom + _NUMBER_ROW / 2
        pen.text((layout.point(number), y), str(number), _NUMBER_SIZE, theme.label)
    ends = [journey[-1].end for journey in shown.play.journeys]
    for number in set(ends) - {OFF}:
        count = after.roller[number]
        # A tall stack's top checker shows its count, and so is left unmarked.
        highest = count if count <= sprites.MOST_DRAWN else sprites.MOST_DRAWN - 1
        for place in range(highest, highest - ends.count(number), -1):
            y = (
                top + sprites.stack_height(place)
                if (number > 12) != flipped
                else bottom - sprites.stack_height(place)
            )
            pen.disc((layout.point(number), y), 19, band, theme.white, width=3)
    return pen.finish()
