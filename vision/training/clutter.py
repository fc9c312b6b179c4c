"""What a reader must see past: an app's interface, and things drawn over the board."""

import math

from PIL import Image, ImageDraw

from .paint import Chance, Spot, gibberish, rounded_box, surface, write
from .table import PITCH, Tabletop


def interface(chance: Chance, size: tuple[int, int]) -> Image.Image:
    """Returns a screen of panels, words and patterns, some of which look like a row of points."""
    screen = surface(chance, size, chance.colour(), chance.pick({0: 0.8, 10: 0.12, 40: 0.08}))
    for _ in range(chance.choice([0, 3, 8, 16])):
        corner = (chance.uniform(-50, size[0]), chance.uniform(-20, size[1]))
        chance.pick({_panel: 3, _words: 4, _pattern: 3})(chance, screen, corner)
    return screen


def _panel(chance: Chance, screen: Image.Image, corner: Spot) -> None:
    box = (*corner, corner[0] + chance.uniform(20, 400), corner[1] + chance.uniform(20, 200))
    rounded_box(ImageDraw.Draw(screen), box, chance.choice([0, 8, 30]), chance.colour(), chance.colour())


def _words(chance: Chance, screen: Image.Image, corner: Spot) -> None:
    font, size, ink = chance.font(), chance.choice([12, 16, 22, 30, 48]), chance.colour()
    for line in range(chance.randint(1, 3)):
        write(screen, gibberish(chance), (corner[0], corner[1] + line * size * 1.4), font, size, ink)


def _pattern(chance: Chance, screen: Image.Image, corner: Spot) -> None:
    """Draws a bar chart, a table, a chessboard or rows of discs."""
    draw, colours = ImageDraw.Draw(screen), (chance.colour(), chance.colour())
    shape, step = chance.choice(["bars", "cells", "discs"]), chance.uniform(15, 70)
    rows = 1 if shape == "bars" else chance.randint(1, 6)
    for column in range(chance.randint(3, 14)):
        for row in range(rows):
            x, y, colour = corner[0] + column * step, corner[1] + row * step, colours[(row + column) % 2]
            if shape == "bars":
                draw.rectangle((x, y - chance.uniform(0, 250), x + 0.7 * step, y), fill=colour)
            elif shape == "cells":
                draw.rectangle((x, y, x + step, y + step), fill=colour, outline=colours[0])
            elif chance.often(0.6):
                draw.circle((x, y), 0.4 * step, fill=chance.choice(colours), outline=colours[0])


def scribble(chance: Chance, table: Tabletop) -> None:
    """Draws the arrows, rings, hints and buttons that apps and teachers put over a position."""
    draw = ImageDraw.Draw(table.picture, "RGBA")
    ink = (*chance.colour(), chance.choice([255, 255, 190, 130]))

    def on_a_checker() -> Spot:
        along = table.diameter * (chance.randrange(5) + 0.5)
        return table.column(chance.randrange(12)), chance.choice([table.top + along, table.bottom - along])

    width = chance.randint(2, 9)
    for _ in range(chance.pick({0: 0.75, 2: 0.13, 4: 0.12})):
        _arrow(draw, on_a_checker(), on_a_checker(), ink, width)
    for _ in range(chance.pick({0: 0.88, 3: 0.12})):
        (x, y), wide, high = (
            on_a_checker(),
            PITCH * chance.uniform(0.55, 1.6),
            PITCH * chance.uniform(0.55, 2),
        )
        if chance.often(0.4):
            wide = high = PITCH * chance.uniform(0.55, 0.7)
        draw.ellipse((x - wide, y - high, x + wide, y + high), outline=ink, width=chance.randint(1, 4))
    for _ in range(chance.pick({0: 0.9, 6: 0.1})):
        draw.circle(on_a_checker(), PITCH * chance.uniform(0.05, 0.18), fill=ink)
    if chance.often(0.15):
        x, colour = chance.uniform(table.left + 2 * PITCH, table.right - 2 * PITCH), chance.colour()
        wide, high = PITCH * chance.uniform(0.7, 2), PITCH * chance.uniform(0.3, 0.55)
        box = (x - wide, table.middle - high, x + wide, table.middle + high)
        rounded_box(draw, box, chance.uniform(0, high), fill=colour)
        write(
            table.picture,
            gibberish(chance)[:7],
            (x, table.middle),
            chance.font(),
            high,
            chance.unlike(colour),
        )


def _arrow(draw: ImageDraw.ImageDraw, start: Spot, end: Spot, ink: tuple[int, ...], width: int) -> None:
    draw.line([start, end], ink, width)
    back, length = math.atan2(start[1] - end[1], start[0] - end[0]), 8 + 2 * width
    barbs = [
        (end[0] + length * math.cos(back + turn), end[1] + length * math.sin(back + turn))
        for turn in (-0.5, 0.5)
    ]
    draw.polygon([end, *barbs], fill=ink)
