"""An empty board in a made-up style: its frame, trays, points and labels."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from ..grid import COLUMNS, QUARTER, SHARPEST_PITCH
from . import sprites
from .paint import BLACK, Chance, Rgb, distance, gibberish, mixed, rounded_box, stamp, surface, write
from .palette import Palette, any_palette

PITCH = SHARPEST_PITCH


@dataclass(frozen=True, slots=True)
class Tabletop:
    picture: Image.Image
    palette: Palette
    checkers: list[Image.Image]
    diameter: float
    left: int  # These are the edges of the playing field.
    top: int
    height: int
    bar_width: int

    def column(self, number: int) -> float:
        return self.left + (number + 0.5) * PITCH + (self.bar_width if number >= QUARTER else 0)

    @property
    def bar(self) -> float:
        return self.left + QUARTER * PITCH + self.bar_width / 2

    @property
    def right(self) -> int:
        return self.left + COLUMNS * PITCH + self.bar_width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


def any_table(chance: Chance) -> Tabletop:
    palette = any_palette(chance)
    diameter = PITCH * (chance.uniform(0.86, 1.01) if chance.often(0.72) else chance.uniform(0.58, 0.9))
    height = round(diameter * (chance.uniform(10.1, 13) if chance.often(0.8) else chance.uniform(9, 18)))
    bar_width = round(PITCH * (chance.uniform(0.8, 1.4) if chance.often(0.7) else chance.uniform(0.08, 2.2)))
    rim = round(PITCH * chance.uniform(0.03, 0.6))
    left, right = (rim + round(PITCH * chance.choice([0, chance.uniform(1, 2)])) for _ in range(2))
    top = chance.choice([rim, round(PITCH * chance.uniform(0.4, 1))])
    size = (left + COLUMNS * PITCH + bar_width + right, height + 2 * top)
    picture = surface(chance, size, palette.frame, palette.roughness)
    checkers = sprites.checkers(chance, palette, diameter)
    table = Tabletop(picture, palette, checkers, diameter, left, top, height, bar_width)
    _draw_field(chance, table)
    _draw_points(chance, table)
    if chance.often(0.7):
        _draw_labels(chance, table)
    _decorate_the_bar(chance, table)
    for start, width in ((0, left), (table.right, right)):
        if width > PITCH:
            _draw_trays(chance, table, start + width / 2)
    return table


def _draw_field(chance: Chance, table: Tabletop) -> None:
    palette, draw = table.palette, ImageDraw.Draw(table.picture, "RGBA")
    if chance.often(0.3):
        draw.rectangle((table.left, table.top, table.right, table.bottom), fill=chance.colour())
    half = surface(chance, (QUARTER * PITCH, table.height), palette.field, palette.roughness)
    edge = palette.ink or (chance.colour() if chance.often(0.4) else None)
    edge_width, shadow = chance.randint(1, 4), chance.choice([0, 0, 0, 4, 9])
    for left in (table.left, table.right - half.width):
        table.picture.paste(half, (left, table.top))
        right = left + half.width
        if edge:
            box = (left - edge_width, table.top - edge_width, right + edge_width, table.bottom + edge_width)
            draw.rectangle(box, outline=edge, width=edge_width)
        if shadow:
            draw.line([(left, table.bottom), (left, table.top), (right, table.top)], (*BLACK, 70), shadow)
        if chance.often(0.12):
            ink = mixed(palette.field, chance.colour(), chance.uniform(0.2, 1))
            centre = (left + half.width / 2, table.middle)
            write(table.picture, gibberish(chance), centre, chance.font(), chance.uniform(14, 36), ink)


def _draw_points(chance: Chance, table: Tabletop) -> None:
    length = table.height * (chance.uniform(0.36, 0.47) if chance.often(0.85) else chance.uniform(0.25, 0.5))
    hanging = sprites.points(chance, table.palette, PITCH, length)
    if chance.often(0.5):
        hanging.reverse()
    standing = [sprite.transpose(Image.Transpose.FLIP_TOP_BOTTOM) for sprite in reversed(hanging)]
    for number in range(COLUMNS):
        x = table.column(number)
        stamp(table.picture, hanging[number % 2], (x, table.top + length / 2))
        stamp(table.picture, standing[number % 2], (x, table.bottom - length / 2))


def _draw_labels(chance: Chance, table: Tabletop) -> None:
    size = PITCH * chance.uniform(0.25, 0.55)
    outside = chance.uniform(size / 2, max(table.top - size / 2, size / 2))
    if table.top < size:
        if chance.often(0.6):
            return
        outside = -size * 0.7 if chance.often(0.7) else -table.height * 0.46
    font, ink = chance.font(), chance.unlike(table.palette.frame, least=50)
    labels = [(13 + number, 12 - number) for number in range(COLUMNS)][:: chance.choice([1, -1])]
    heights = [table.top - outside, table.bottom + outside][:: chance.choice([1, -1])]
    for number, pair in enumerate(labels):
        for label, y in zip(pair, heights, strict=True):
            write(table.picture, str(label), (table.column(number), y), font, size, ink)


def _decorate_the_bar(chance: Chance, table: Tabletop) -> None:
    draw = ImageDraw.Draw(table.picture)
    if chance.often(0.25):
        draw.line([(table.bar, 0), (table.bar, table.picture.height)], chance.dark(), chance.randint(1, 3))
    if chance.often(0.2):
        brass, half_width = chance.colour(), table.bar_width * chance.uniform(0.15, 0.4)
        reach, half_length = table.height * chance.uniform(0.2, 0.4), PITCH * chance.uniform(0.4, 1)
        for y in (table.middle - reach, table.middle + reach):
            hinge = (table.bar - half_width, y - half_length, table.bar + half_width, y + half_length)
            draw.rectangle(hinge, fill=brass, outline=BLACK)
            draw.line([(table.bar, y - half_length), (table.bar, y + half_length)], BLACK)
    if chance.often(0.45):
        font, ink, size = chance.font(), chance.unlike(table.palette.frame), PITCH * chance.uniform(0.3, 0.55)
        reach = table.height * chance.choice([chance.uniform(0.42, 0.5), chance.uniform(0.05, 0.5)])
        plate = chance.unlike(ink) if chance.often(0.2) else None
        for y in (table.middle - reach, table.middle + reach):
            if plate:
                rounded_box(
                    draw, (table.bar - size, y - size * 0.6, table.bar + size, y + size * 0.6), 4, plate
                )
            pips = chance.randint(2, chance.choice([60, 190]))
            write(table.picture, str(pips), (table.bar, y), font, size, ink)


def _draw_trays(chance: Chance, table: Tabletop, x: float) -> None:
    draw = ImageDraw.Draw(table.picture)
    floor = chance.choice([table.palette.field, table.palette.frame, chance.colour()])
    length, as_discs = table.height * chance.uniform(0.38, 0.5), chance.often(0.3)
    gap = chance.uniform(length / 15, table.diameter) if as_discs else length / 15
    for side, (base, inward) in enumerate(((table.top, 1), (table.bottom, -1))):
        near, far = sorted((base, base + inward * length))
        draw.rectangle((x - PITCH / 2, near, x + PITCH / 2, far), fill=floor, outline=table.palette.ink)
        colour = table.palette.checkers[side]
        for number in range(min(chance.choice([0, chance.randint(1, 14)]), int(length / gap))):
            if as_discs:
                stamp(
                    table.picture,
                    table.checkers[side],
                    (x, base + inward * (table.diameter / 2 + number * gap)),
                )
            else:
                y = base + inward * (number + 0.5) * gap
                slab = (x - table.diameter / 2, y - gap / 2, x + table.diameter / 2, y + gap / 2)
                rounded_box(draw, slab, 2, fill=colour, outline=_opposite(colour))


def _opposite(colour: Rgb) -> Rgb:
    return BLACK if distance(colour, BLACK) > 80 else (128, 128, 128)
