"""A play drawn over the board as arrows."""

from collections import Counter
from collections.abc import Iterator
from math import hypot

from PIL import Image

from pippish.backgammon.plays import Play
from pippish.backgammon.position import BAR, OFF, Position

from ..pen import Pen, Point
from .layout import BOTTOM, HEIGHT, MIDDLE, TOP, WIDTH, Layout
from .sprites import MOST_DRAWN, POINT, TRAY, in_palette, stack_height
from .themes import Theme

_DASH = 26
_FLARE = 20 / 38  # This is half the width of an arrow's head, divided by its length.


def with_arrows(
    board: Image.Image,
    theme: Theme,
    layout: Layout,
    position: Position,
    *,
    solid: Play | None,
    dashed: Play | None,
    flipped: bool,
) -> Image.Image:
    """Draws the plays. Dashed arrows are thinner and lie on top, so that a move in both plays shows as both."""
    image = board.convert("RGB")
    # A pale edge keeps an arrow clear over either side's checkers.
    styles = [
        (solid, False, {theme.white: 4, theme.arrow: 0}),
        (dashed, True, {theme.white: 1, theme.black: -2}),
    ]
    for play, has_dashes, swells in styles:
        arrows = list(_arrows(layout, position, play)) if play else []
        if flipped:
            arrows = [((x, HEIGHT - y), (to_x, HEIGHT - to_y)) for (x, y), (to_x, to_y) in arrows]
        for ink, swell in swells.items() if arrows else ():
            mask = Pen(WIDTH, HEIGHT, 0, scale=2, mode="L")
            for start, end in arrows:
                _draw_arrow(mask, start, end, swell, dashed=has_dashes)
            image.paste(ink, mask=mask.finish())
    return in_palette(image, theme)


def _arrows(layout: Layout, position: Position, play: Play) -> Iterator[tuple[Point, Point]]:
    """Yields an arrow for each checker, from the top of its stack to a free place. Those on one route never cross."""
    left: Counter[int] = Counter()
    arrived: Counter[int] = Counter()
    routes = Counter((journey[0].start, journey[-1].end) for journey in play.journeys)
    for (start, end), checkers in routes.items():
        top = min(position.roller[start], MOST_DRAWN) - left[start]
        first_free = (position.roller[end] if end != OFF else 0) + arrived[end] + 1
        tails = sorted(_spot(layout, start, top - each) for each in range(checkers))
        tips = sorted(_spot(layout, end, first_free + each) for each in range(checkers))
        yield from zip(tails, tips, strict=True)
        left[start] += checkers
        arrived[end] += checkers


def _spot(layout: Layout, number: int, place: int) -> Point:
    if number == OFF:
        towards_board = 30 if layout.home_on_left else -30
        return layout.side_strip + towards_board, BOTTOM - TRAY[1] + 36 * place - 20
    if number == BAR:
        return layout.bar, MIDDLE - 2 * POINT
    return layout.point(number), TOP + stack_height(place) if number > 12 else BOTTOM - stack_height(place)


def _draw_arrow(pen: Pen, start: Point, end: Point, swell: int, *, dashed: bool) -> None:
    length = hypot(end[0] - start[0], end[1] - start[1])
    along = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def near_tip(back: float, across: float) -> Point:
        return end[0] - back * along[0] - across * along[1], end[1] - back * along[1] + across * along[0]

    head = 26 if dashed else 38
    pen.disc(start, (9 if dashed else 11) + swell, 255)
    if dashed:
        for back in range(head + 6, round(length), _DASH + 14):
            pen.line(
                [near_tip(back - swell, 0), near_tip(min(back + _DASH + swell, length), 0)],
                255,
                13 + 2 * swell,
            )
    else:
        pen.line([start, near_tip(30, 0)], 255, 11 + 2 * swell)
    pen.polygon(
        [
            near_tip(-2 * swell, 0),
            near_tip(head + swell, _FLARE * head + 1.7 * swell),
            near_tip(head + swell, -_FLARE * head - 1.7 * swell),
        ],
        255,
    )
