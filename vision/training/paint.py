"""The generator's dice and paints: colours, textures, lettering and smooth shapes."""

import colorsys
import random
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Rgb = tuple[int, int, int]
Spot = tuple[float, float]
T = TypeVar("T")

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
OVERSAMPLING = 3  # Pillow draws jagged edges, so shapes are drawn this much larger and then reduced.

_FONT_FOLDER = Path("/usr/share/fonts")
_FONT_FAMILIES = (
    *("DejaVuSans", "DejaVuSerif", "LiberationSans", "LiberationSerif", "LiberationMono", "Roboto-"),
    *("RobotoCondensed", "RobotoSlab", "OpenSans", "Lato-", "FreeSans", "FreeSerif", "NimbusSans"),
    *("URWGothic", "URWBookman", "C059", "P052"),
)
_FAINT_OR_SLANTED = ("Thin", "Hairline", "ExtraLight", "Italic", "Oblique", "Ita.")


class Chance(random.Random):
    def often(self, share: float) -> bool:
        return self.random() < share

    def pick(self, weights: dict[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def about(self, spread: float) -> float:
        return self.uniform(-spread, spread)

    def noise(self, *shape: int) -> np.ndarray:
        return np.random.default_rng(self.getrandbits(32)).standard_normal(shape, dtype=np.float32)

    def tint(self, hue: Spot = (0, 1), saturation: Spot = (0, 1), value: Spot = (0, 1)) -> Rgb:
        red, green, blue = colorsys.hsv_to_rgb(*(self.uniform(*span) for span in (hue, saturation, value)))
        return int(255 * red), int(255 * green), int(255 * blue)

    def light(self) -> Rgb:
        return WHITE if self.often(0.25) else self.tint(saturation=(0, 0.3), value=(0.75, 1))

    def dark(self) -> Rgb:
        return BLACK if self.often(0.2) else self.tint(saturation=(0, 0.8), value=(0.05, 0.35))

    def wood(self) -> Rgb:
        return self.tint((0.03, 0.13), (0.2, 0.85), (0.2, 0.95))

    def colour(self) -> Rgb:
        return self.choice([self.tint, self.tint, self.light, self.dark, self.wood])()

    def unlike(self, colour: Rgb, least: float = 90) -> Rgb:
        """Returns a colour that stands out from `colour`."""
        while True:
            other = self.choice([self.light, self.dark, self.light, self.dark, self.tint])()
            if distance(colour, other) >= least:
                return other

    def font(self) -> Path:
        return self.choice(self.choice(_fonts()))


def distance(first: Rgb, second: Rgb) -> float:
    """Returns how different two colours look, from 0 to 255."""
    red, green, blue = (one - other for one, other in zip(first, second, strict=True))
    return float((0.3 * red**2 + 0.59 * green**2 + 0.11 * blue**2) ** 0.5)


def mixed(first: Rgb, second: Rgb, share: float) -> Rgb:
    red, green, blue = (int(one + (other - one) * share) for one, other in zip(first, second, strict=True))
    return red, green, blue


def surface(chance: Chance, size: tuple[int, int], colour: Rgb, roughness: float) -> Image.Image:
    """Returns a sheet of one colour, with the grain of wood, felt or marble if it has any roughness."""
    sheet = Image.new("RGB", size, colour)
    if not roughness:
        return sheet
    grain_x, grain_y = chance.choice(
        [(2, 40), (40, 2), (3, 90), (1.5, 1.5), (3, 3), (12, 12), (60, 60), (300, 300)]
    )
    grain = chance.noise(int(size[1] / grain_y) + 2, int(size[0] / grain_x) + 2)
    shade = Image.fromarray((roughness * (2 + grain)).clip(0, 255).astype(np.uint8))
    sheet.paste(BLACK if sum(colour) > 200 else WHITE, mask=shade.resize(size, Image.Resampling.BILINEAR))
    return sheet


def large_canvas(width: float, height: float) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    canvas = Image.new("RGBA", (round(width) * OVERSAMPLING, round(height) * OVERSAMPLING))
    return canvas, ImageDraw.Draw(canvas)


def rounded_box(
    draw: ImageDraw.ImageDraw,
    box: tuple[float, ...],
    corner: float,
    fill: Rgb,
    outline: Rgb | None = None,
    width: int = 1,
) -> None:
    """Pillow fails on some boxes whose corners nearly meet, so the corners are kept apart."""
    left, top, right, bottom = map(round, box)
    room = max(min(right - left, bottom - top) // 2 - 2, 0)
    draw.rounded_rectangle((left, top, right, bottom), min(int(corner), room), fill, outline, width)


def stamp(picture: Image.Image, sprite: Image.Image, centre: Spot) -> None:
    picture.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)


def faded(sprite: Image.Image, opacity: float) -> Image.Image:
    copy = sprite.copy()
    copy.putalpha(sprite.getchannel("A").point(lambda alpha: int(alpha * opacity)))
    return copy


def write(picture: Image.Image, text: str, centre: Spot, font: Path, size: float, colour: Rgb) -> None:
    letters = _lettering(text, font, max(round(size), 5))
    picture.paste(
        colour, (round(centre[0] - letters.width / 2), round(centre[1] - letters.height / 2)), letters
    )


def gibberish(chance: Chance) -> str:
    if chance.often(0.35):
        return chance.choice(["", "", "Pips: ", "+"]) + str(chance.randint(16, 199))
    return "".join(chance.choices("aabcdeeefghiklmnooprrssttuy  ", k=chance.randint(3, 14))).title()


@lru_cache(maxsize=50_000)
def _lettering(text: str, font: Path, size: int) -> Image.Image:
    face = _face(font, size)
    left, top, right, bottom = face.getbbox(text)
    letters = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(letters).text((1 - left, 1 - top), text, fill=255, font=face)
    return letters


@lru_cache(maxsize=256)
def _face(font: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _fonts() -> list[list[Path]]:
    """Returns the upright fonts of each family that is installed."""
    files = sorted(_FONT_FOLDER.rglob("*.[ot]tf"), key=lambda path: path.name)
    upright = [path for path in files if not any(word in path.name for word in _FAINT_OR_SLANTED)]
    families = [[path for path in upright if path.name.startswith(name)] for name in _FONT_FAMILIES]
    return [family for family in families if family]
