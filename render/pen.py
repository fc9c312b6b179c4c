"""Draws smooth shapes. Pillow's own have hard edges, so the pen draws large and then shrinks the picture."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Ink = str | int

_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


@cache
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Returns Aileron, the font that is built into Pillow. It has little beyond ASCII."""
    return ImageFont.load_default(size)


def text_width(text: str, size: float) -> float:
    return _font(size).getlength(text)


class Pen:
    def __init__(
        self, width: int, height: int, background: Ink, *, scale: int = 3, mode: str = "RGB"
    ) -> None:
        self._scale = scale
        self._image = Image.new(mode, (width * scale, height * scale), background)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, numbers: Sequence[float]) -> list[float]:
        return [number * self._scale for number in numbers]

    def box(
        self, box: Box, fill: Ink | None, *, radius: float = 0, outline: Ink | None = None, width: int = 3
    ) -> None:
        self._draw.rounded_rectangle(
            self._scaled(box), radius * self._scale, fill, outline, width * self._scale
        )

    def disc(
        self, centre: Point, radius: float, fill: Ink | None, outline: Ink | None = None, width: int = 3
    ) -> None:
        self._draw.circle(self._scaled(centre), radius * self._scale, fill, outline, width * self._scale)

    def polygon(self, corners: Sequence[Point], fill: Ink) -> None:
        self._draw.polygon([number for corner in corners for number in self._scaled(corner)], fill)

    def line(self, points: Sequence[Point], ink: Ink, width: int) -> None:
        flat = [number for point in points for number in self._scaled(point)]
        self._draw.line(flat, ink, width * self._scale, joint="curve")

    def text(
        self, at: Point, text: str, size: float, ink: Ink, *, align: str = "m", bold: bool = False
    ) -> None:
        """Writes text, centred vertically on `at` by the height of a capital. `align` is l, m or r."""
        x, baseline = self._scaled((at[0], at[1] + 0.35 * size))
        stroke = size * self._scale * (0.03 if bold else 0.012)
        self._draw.text((x, baseline), text, ink, _font(size * self._scale), f"{align}s", stroke_width=stroke)

    def die(self, centre: Point, size: float, number: int, fill: str, ink: str, outline: str) -> None:
        (x, y), half = centre, size / 2
        self.box((x - half, y - half, x + half, y + half), fill, radius=size / 6, outline=outline)
        for across, down in _PIPS[number]:
            self.disc((x + across * size / 4, y + down * size / 4), size / 10.5, ink)

    def paste(self, image: Image.Image, corner: tuple[int, int]) -> None:
        size = image.width * self._scale, image.height * self._scale
        self._image.paste(image.resize(size), (corner[0] * self._scale, corner[1] * self._scale))

    def finish(self) -> Image.Image:
        return self._image.reduce(self._scale)
