"""The pieces that a board is pasted together from. Each is drawn once, in its theme's palette."""

from dataclasses import astuple
from functools import cache, lru_cache
from itertools import combinations
from math import ceil

from PIL import Image, ImageColor

from pippish.backgammon.position import Colour

from ..pen import Pen, Point, text_width
from .themes import Theme

POINT = 70  # This is the width of a point, and of a checker.
STEP = 66  # This is the distance from one checker in a stack to the next.
MOST_DRAWN = 5
COLUMN = MOST_DRAWN * STEP + 4
LINE = 48
CUBE = 76
DIE = 62
TRAY = (84, 140)
_SHADES = 3


@cache
def _palette(theme: Theme) -> Image.Image:
    """Builds a palette of the theme's colours, and of the shades between each pair that smooth edges need."""
    colours = list(dict.fromkeys(ImageColor.getrgb(colour) for colour in astuple(theme)))
    shades = (
        [round(a + (b - a) * step / (_SHADES + 1)) for a, b in zip(*pair, strict=True)]
        for pair in combinations(colours, 2)
        for step in range(1, _SHADES + 1)
    )
    image = Image.new("P", (1, 1))
    image.putpalette([level for colour in (*colours, *shades) for level in colour])
    return image


def in_palette(image: Image.Image, theme: Theme) -> Image.Image:
    return image.quantize(palette=_palette(theme), dither=Image.Dither.NONE)


def _checker(pen: Pen, theme: Theme, centre: Point, colour: Colour, numeral: int | None, edge: str) -> None:
    fill, ink = theme.checker(colour)
    pen.disc(centre, STEP / 2, fill, edge)
    if numeral is not None:
        pen.text(centre, str(numeral), 42, ink, bold=True)


def stack_height(place: int) -> float:
    """Returns the distance from the board's edge to the centre of a point's nth checker."""
    return 2 + STEP * (min(place, MOST_DRAWN) - 0.5)


@lru_cache(maxsize=400)
def point(theme: Theme, odd: bool, top: bool, colour: Colour, count: int) -> Image.Image:
    pen = Pen(POINT, COLUMN, theme.felt)

    def y(from_edge: float) -> float:
        return from_edge if top else COLUMN - from_edge

    pen.polygon(
        [(1, y(0)), (POINT - 1, y(0)), (POINT / 2, y(COLUMN - 20))],
        theme.odd_point if odd else theme.even_point,
    )
    for place in range(1, min(count, MOST_DRAWN) + 1):
        numeral = count if place == MOST_DRAWN < count else None
        _checker(pen, theme, (POINT / 2, y(stack_height(place))), colour, numeral, theme.outline)
    return in_palette(pen.finish(), theme)


@cache
def on_bar(theme: Theme, colour: Colour, count: int) -> Image.Image:
    pen = Pen(POINT, POINT, theme.frame)
    _checker(pen, theme, (POINT / 2, POINT / 2), colour, count if count > 1 else None, theme.label)
    return in_palette(pen.finish(), theme)


@cache
def tray(theme: Theme, colour: Colour, count: int) -> Image.Image:
    width, height = TRAY
    pen = Pen(width, height, theme.frame)
    if count:  # An empty tray is left blank, so that it does not draw the eye.
        fill, ink = theme.checker(colour)
        pen.box((4, 2, width - 4, height - 2), fill, radius=12, outline=theme.label, width=2)
        pen.text((width / 2, 48), str(count), 52, ink, bold=True)
        pen.text((width / 2, 102), "off", 35, ink)
    return in_palette(pen.finish(), theme)


@cache
def cube(theme: Theme, value: int, background: str) -> Image.Image:
    pen = Pen(CUBE, CUBE, background)
    pen.box((1, 1, CUBE - 1, CUBE - 1), theme.accent, radius=12, outline=theme.outline)
    size = min(52, 52 * (CUBE - 16) // text_width(str(value), 52))
    pen.text((CUBE / 2, CUBE / 2), str(value), size, theme.outline, bold=True)
    return in_palette(pen.finish(), theme)


@cache
def die(theme: Theme, colour: Colour, number: int) -> Image.Image:
    pen = Pen(DIE, DIE, theme.felt)
    pen.die((DIE / 2, DIE / 2), DIE - 2, number, *theme.checker(colour), theme.outline)
    return in_palette(pen.finish(), theme)


@cache
def swatch(theme: Theme, colour: Colour) -> Image.Image:
    pen = Pen(LINE, LINE, theme.frame)
    pen.disc((LINE / 2, LINE / 2), 18, theme.checker(colour)[0], theme.label, width=2)
    return in_palette(pen.finish(), theme)


@lru_cache(maxsize=200)
def badge(theme: Theme, text: str, size: int) -> Image.Image:
    width = ceil(text_width(text, size)) + size
    pen = Pen(width, LINE, theme.frame, scale=2)
    pen.box((0, 0, width, LINE), theme.accent, radius=12)
    pen.text((width / 2, LINE / 2), text, size, theme.frame, bold=True)
    return in_palette(pen.finish(), theme)


@lru_cache(maxsize=1500)
def word(theme: Theme, text: str, ink: str, size: int) -> Image.Image:
    """Draws one word. Lines are set a word at a time, because the same few words and numbers keep coming back."""
    pen = Pen(ceil(text_width(text, size)) + 4, LINE, theme.frame, scale=2)
    pen.text((2, LINE / 2), text, size, ink, align="l")
    return in_palette(pen.finish(), theme)
