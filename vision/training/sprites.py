"""Points, checkers, dice and cubes, each in a made-up style."""

import math
from itertools import product

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .paint import (
    BLACK,
    OVERSAMPLING,
    WHITE,
    Chance,
    Rgb,
    Spot,
    distance,
    faded,
    large_canvas,
    mixed,
    rounded_box,
    surface,
    write,
)
from .palette import Palette

_CORNERS, _OTHER_CORNERS, _CENTRE = [(-1, 1), (1, -1)], [(-1, -1), (1, 1)], [(0, 0)]
_CHECKER_MARGIN = 1.4  # A checker's sprite is this much wider than the checker, to hold its shadow.


def points(chance: Chance, palette: Palette, pitch: int, length: float) -> list[Image.Image]:
    """Returns a point in each of the two colours, with its base at the top."""
    outline = _point_outline(chance, pitch * OVERSAMPLING, length * OVERSAMPLING)
    edge = palette.ink or (chance.colour() if chance.often(0.25) else None)
    edge_width = chance.randint(2, 6)
    finish = chance.pick({"plain": 0.68, "fading": 0.12, "inlaid": 0.08, "hatched": 0.06, "split": 0.06})
    sprites = []
    for colour in palette.points:
        canvas, draw = large_canvas(pitch, length)
        draw.polygon(outline, fill=colour)
        middle = canvas.width / 2
        if finish == "inlaid":
            draw.polygon([(middle + (x - middle) * 0.55, y * 0.7) for x, y in outline], fill=chance.colour())
        elif finish == "split":
            draw.polygon([(max(x, middle), y) for x, y in outline], fill=mixed(colour, BLACK, 0.25))
        elif finish == "hatched" and colour != palette.field:
            _hatch(chance, canvas, palette.field)
        if edge:
            draw.line([*outline, outline[0]], fill=edge, width=edge_width)
        sprite = canvas.reduce(OVERSAMPLING)
        if finish == "fading":
            ramp = Image.linear_gradient("L").point(lambda level: 255 - level * 3 // 4).resize(sprite.size)
            sprite.putalpha(ImageChops.multiply(sprite.getchannel("A"), ramp))
        sprites.append(sprite)
    return sprites


def _point_outline(chance: Chance, pitch: float, length: float) -> list[Spot]:
    half = pitch / 2 * (1 if chance.often(0.55) else chance.uniform(0.7, 1))
    shape = chance.pick({"sharp": 0.68, "blunt": 0.1, "teardrop": 0.1, "curved": 0.08, "pill": 0.04})
    depths = np.linspace(0, 1, 60) ** 1.5 * length
    widths = half * (1 - depths / length)
    if shape == "curved":
        widths = half * (1 - (depths / length) ** chance.uniform(0.7, 3))
    elif shape != "sharp":
        tip = half * (0.85 if shape == "pill" else chance.uniform(0.08, 0.4))
        widths = tip + (half - tip) * (1 - depths / length)
        widths *= np.sqrt(1 - ((depths - length + tip) / tip).clip(0, 1) ** 2)
    if shape == "teardrop" or (shape == "pill" and chance.often(0.5)):
        widths *= np.sqrt(1 - (1 - depths / (half * chance.uniform(0.4, 1))).clip(0, 1) ** 2)
    right = [(pitch / 2 + width, depth) for width, depth in zip(widths, depths, strict=True)]
    return [*right, *((pitch - x, y) for x, y in reversed(right))]


def _hatch(chance: Chance, canvas: Image.Image, colour: Rgb) -> None:
    shape = canvas.getchannel("A")
    gap, slant = chance.randint(8, 20), chance.choice([0, canvas.width])
    for y in range(-canvas.width, canvas.height, gap):
        ImageDraw.Draw(canvas).line([(0, y), (canvas.width, y + slant)], fill=colour, width=gap // 2)
    canvas.putalpha(shape)


def checkers(chance: Chance, palette: Palette, diameter: float) -> list[Image.Image]:
    """Returns each side's checker. The two share a design."""
    design = chance.getrandbits(32)
    return [_checker(Chance(design), palette, colour, diameter) for colour in palette.checkers]


def _checker(chance: Chance, palette: Palette, colour: Rgb, diameter: float) -> Image.Image:
    size = round(diameter * _CHECKER_MARGIN)
    x, y = np.meshgrid(*[(np.arange(size, dtype=np.float32) + 0.5 - size / 2) / (diameter / 2)] * 2)
    radius = (x**4 + y**4) ** 0.25 if chance.often(0.015) else np.hypot(x, y)
    is_flat = chance.often(0.85 if palette.ink else 0.4)
    paint = np.asarray(
        surface(chance, (size, size), colour, chance.pick({0: 0.85, 8: 0.1, 18: 0.05})), np.float32
    )

    def within(limit: float, distances: np.ndarray = radius) -> np.ndarray:
        covered: np.ndarray = ((limit - distances) * diameter / 2 + 0.5).clip(0, 1)
        return covered

    def lay(wash: Rgb, cover: np.ndarray) -> None:
        paint[:] += (np.array(wash, np.float32) - paint) * cover.clip(0, 1)[..., None]

    contrast = BLACK if distance(colour, BLACK) > 110 else WHITE
    for _ in range(chance.pick({0: 0.5, 1: 0.28, 2: 0.14, 3: 0.08})):
        outer = chance.uniform(0.15, 0.92)
        inner = outer - chance.pick({0.05: 3, 0.1: 2, 0.2: 1, 1: 1.5})
        ring = chance.pick({contrast: 3, BLACK: 1, WHITE: 1, chance.tint(): 0.6})
        lay(
            ring,
            (within(outer) - within(inner)) * chance.uniform(0.1, 0.9 if inner > 0 or outer < 0.4 else 0.35),
        )
    if chance.often(0.06):
        spokes = np.cos(np.arctan2(x, y) * chance.choice([4, 5, 6, 8, 12]))
        emblem = (
            within(0.5, radius - 0.15 * spokes) if chance.often(0.5) else (spokes > 0) * (1 - within(0.75))
        )
        lay(contrast, emblem * chance.uniform(0.15, 0.7))
    if not is_flat:
        angle = chance.uniform(0, math.tau)
        slope = x * math.cos(angle) + y * math.sin(angle)
        dished = np.where(radius < chance.choice([0, 0, 0.6, 0.75]), -slope, slope)
        lay(BLACK, radius ** chance.uniform(2, 8) * chance.uniform(0, 0.55) + dished * chance.uniform(0, 0.3))
        glint = np.hypot(x + 0.45 * math.cos(angle), y + 0.45 * math.sin(angle))
        lay(WHITE, np.exp(-((glint / chance.uniform(0.15, 0.9)) ** 2)) * chance.uniform(0, 0.7))

    edge = chance.pick({BLACK: 3, contrast: 2, mixed(colour, contrast, 0.4): 3, chance.colour(): 1})
    edge_width = chance.pick({0: 3, 0.025: 1, 0.04: 2, 0.07: 3, 0.11: 1.5, 0.2: 0.6})
    blends_in = min(distance(colour, under) for under in (palette.field, *palette.points)) < 18
    if palette.ink or (blends_in and (is_flat or chance.often(0.4))):
        edge_width = edge_width or 0.05
        if palette.ink or distance(edge, colour) < 30:
            edge = palette.ink or mixed(colour, contrast, 0.5)
    if edge_width:
        lay(edge, 1 - within(1 - edge_width))
    opacity = chance.uniform(0.65, 0.9) if not is_flat and chance.often(0.1) else 1
    sprite = Image.fromarray(np.dstack([paint, 255 * opacity * within(1)]).astype(np.uint8))
    return sprite if is_flat and chance.often(0.75) else _raised(chance, sprite, colour, diameter)


def ghost(chance: Chance, checker: Image.Image) -> Image.Image:
    """Returns the faint or dotted checker with which an app shows where a play would land."""
    if chance.often(0.6):
        return faded(checker, chance.uniform(0.12, 0.35))
    dotted, gap = faded(checker, 0.2), chance.randint(3, 5)
    draw, middle, ink = ImageDraw.Draw(dotted), checker.width / 2, chance.dark()
    radius = middle / _CHECKER_MARGIN
    for spot in product(range(0, checker.width, gap), repeat=2):
        if math.dist(spot, (middle, middle)) < radius - 1:
            draw.circle(spot, 1, ink)
    draw.circle((middle, middle), radius, outline=ink, width=chance.randint(0, 3))
    return dotted


def _raised(chance: Chance, face: Image.Image, colour: Rgb, diameter: float) -> Image.Image:
    """Adds a shadow, and sometimes the rim that shows when a board is seen from a chair."""
    sprite = Image.new("RGBA", face.size)
    shape = face.getchannel("A")
    shadow = shape.filter(ImageFilter.BoxBlur(chance.uniform(0, 0.08) * diameter))
    sprite.paste(
        (*BLACK, 255), (round(chance.about(0.1) * diameter), round(chance.about(0.1) * diameter)), shadow
    )
    sprite = faded(sprite, chance.uniform(0.1, 0.8))
    if chance.often(0.22):
        rim = mixed(colour, BLACK, chance.uniform(0.15, 0.6))
        for drop in range(1, round(chance.uniform(0.06, 0.2) * diameter) + 1):
            sprite.paste((*rim, 255), (0, drop), shape)
    sprite.alpha_composite(face)
    return sprite


def die(chance: Chance, colour: Rgb, size: float, number: int) -> Image.Image:
    """Returns a die that shows `number`, or a blank one for 0. The same `chance` gives the same design."""
    canvas, draw = _block(chance, colour, size)
    pip_colour = chance.unlike(colour, least=100)
    spread, radius = (size * OVERSAMPLING * chance.uniform(*span) for span in ((0.21, 0.29), (0.065, 0.11)))
    tilt = 0 if chance.often(0.75) else chance.about(45) + 17 * number
    pips = _CENTRE * (number % 2) + _CORNERS * (number > 1) + _OTHER_CORNERS * (number > 3)
    for x, y in pips + [(-1, 0), (1, 0)] * (number == 6):
        draw.circle((canvas.width / 2 + x * spread, canvas.height / 2 + y * spread), radius, fill=pip_colour)
    return canvas.reduce(OVERSAMPLING).rotate(tilt + chance.choice([0, 90]), Image.Resampling.BICUBIC)


def cube(chance: Chance, size: float) -> Image.Image:
    colour = chance.light() if chance.often(0.7) else chance.colour()
    sprite = _block(chance, colour, size)[0].reduce(OVERSAMPLING)
    value = chance.choice(["64", "64", "2", "2", "4", "1", "8", "16", "Cr"])
    centre = (sprite.width / 2, sprite.height / 2)
    write(sprite, value, centre, chance.font(), size * chance.uniform(0.45, 0.8), chance.unlike(colour))
    return sprite.rotate(chance.pick({0: 6, 90: 1, 180: 1}))


def _block(chance: Chance, colour: Rgb, size: float) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    canvas, draw = large_canvas(1.5 * size, 1.5 * size)
    side = size * OVERSAMPLING
    near, far = (canvas.width - side) / 2, (canvas.width + side) / 2
    corner = side * chance.uniform(0, 0.25)
    if chance.often(0.3):
        x, y = side * chance.about(0.12), side * chance.uniform(0.03, 0.22)
        rounded_box(draw, (near + x, near + y, far + x, far + y), corner, fill=mixed(colour, BLACK, 0.5))
    edge = chance.unlike(colour, least=50) if chance.often(0.6) else None
    rounded_box(draw, (near, near, far, far), corner, fill=colour, outline=edge, width=chance.randint(2, 6))
    return canvas, draw
