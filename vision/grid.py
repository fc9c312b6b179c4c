"""Where a board's points lie in a picture, and the cuttings that the networks look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Coordinates = NDArray[np.float64]
Pixels = NDArray[np.uint8]

COLUMNS = 12
QUARTER = 6
POINTS = 2 * COLUMNS
STRIP_WIDTH, STRIP_LENGTH = 24, 144
FACE_SIZE = 32
SHARPEST_PITCH = 40  # No network sees more detail than a board has with its points this many pixels apart.

_STRIP_PITCHES = 1.25  # A strip is this much wider than its point.
_BEHIND_THE_BASE = 0.035  # These two are shares of the board's height.
_POINT_REACH = 0.66


@dataclass(frozen=True, slots=True)
class Strip:
    """A point from its base to past the middle of the board, or the whole bar, seen straight on."""

    to_picture: Coordinates  # This homography takes a pixel of the strip to a pixel of the picture.
    is_bar: bool

    @classmethod
    def between(
        cls, base: Coordinates, far_base: Coordinates, steps: tuple[Coordinates, Coordinates], is_bar: bool
    ) -> Self:
        """Builds the strip that starts at `base`. Each of `steps` leads from one base to the next in its row."""
        near, far = (step * _STRIP_PITCHES / 2 for step in steps)
        reach = 1 + _BEHIND_THE_BASE if is_bar else _POINT_REACH
        height = STRIP_LENGTH / (reach + _BEHIND_THE_BASE)
        start = _BEHIND_THE_BASE * height
        in_strip = [(0, start), (STRIP_WIDTH, start), (0, start + height), (STRIP_WIDTH, start + height)]
        in_picture = [base - near, base + near, far_base - far, far_base + far]
        return cls(homography(np.array(in_strip), np.array(in_picture)), is_bar)

    def cut(self, picture: Image.Image) -> Pixels:
        # Pillow does not smooth what it warps, so the strip is cut at twice its size and then reduced.
        doubled = self.to_picture @ np.diag([0.5, 0.5, 1])
        return np.asarray(warped(picture, doubled, (2 * STRIP_WIDTH, 2 * STRIP_LENGTH)).reduce(2))

    def spot(self, along: float) -> Coordinates:
        """Returns the place in the picture that lies so many pixels along the middle of the strip."""
        return project(self.to_picture, np.array([STRIP_WIDTH / 2, along]))

    def along(self, spot: Coordinates) -> float:
        return float(project(np.linalg.inv(self.to_picture).astype(float), spot)[1])


@dataclass(frozen=True, slots=True)
class PointGrid:
    """The middle of the base of each point, as (x, y) from left to right."""

    top: Coordinates
    bottom: Coordinates

    @property
    def pitch(self) -> float:
        """Returns the distance in pixels from one point to the next."""
        return float(np.linalg.norm(_step(self.top) + _step(self.bottom)) / 2)

    def scaled(self, factor: float) -> "PointGrid":
        return PointGrid(self.top * factor, self.bottom * factor)

    def a_column_out(self) -> Iterator["PointGrid"]:
        """Yields the grid with each half of the board a column to either side. A tray can pass for a point."""
        for half, way in product((slice(QUARTER), slice(QUARTER, None)), (-1, 1)):
            top, bottom = self.top.copy(), self.bottom.copy()
            for row in (top, bottom):
                row[half] += way * _step(row)
            if top[QUARTER, 0] - top[QUARTER - 1, 0] > 0.9 * _step(self.top)[0]:
                yield PointGrid(top, bottom)

    def strips(self) -> list[Strip]:
        """Returns the strips of the top row, then those of the bottom row, and last the bar's."""
        strips = []
        for near, far in ((self.top, self.bottom), (self.bottom, self.top)):
            steps = _step(near), _step(far)
            strips += [Strip.between(near[at], far[at], steps, is_bar=False) for at in range(COLUMNS)]
        top, bottom = (row[QUARTER - 1 : QUARTER + 1].mean(axis=0) for row in (self.top, self.bottom))
        return [*strips, Strip.between(top, bottom, (_step(self.top), _step(self.bottom)), is_bar=True)]


def _step(row: Coordinates) -> Coordinates:
    across_both_quarters: Coordinates = row[QUARTER - 1] - row[0] + row[-1] - row[QUARTER]
    return across_both_quarters / (2 * (QUARTER - 1))


def cut_face(picture: Image.Image, centre: Coordinates, pitch: float, size: int = FACE_SIZE) -> Pixels:
    """Cuts out the square around a checker or a die. A larger `size` takes in more, at the same scale."""
    scale = pitch / FACE_SIZE
    left, top = centre - scale * size / 2
    to_picture = np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]])
    return np.asarray(warped(picture, to_picture, (size, size)))


def resized(picture: Image.Image, factor: float) -> Image.Image:
    """Scales both sides by exactly `factor`, so that places in the picture scale by it too."""
    width, height = (max(int(length * factor), 1) for length in picture.size)
    box = (0, 0, min(width / factor, picture.width), min(height / factor, picture.height))
    return picture.resize((width, height), Image.Resampling.BICUBIC, box, reducing_gap=2)


def warped(picture: Image.Image, to_picture: Coordinates, size: tuple[int, int]) -> Image.Image:
    coefficients = (to_picture / to_picture[2, 2]).ravel()[:8].tolist()
    return picture.transform(size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR)


def homography(sources: Coordinates, targets: Coordinates) -> Coordinates:
    """Returns the perspective that takes four places to four others."""
    equations = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.append(np.linalg.solve(np.array(equations), targets.ravel()), 1).reshape(3, 3)


def project(perspective: Coordinates, places: Coordinates) -> Coordinates:
    moved = places @ perspective[:, :2].T + perspective[:, 2]
    return moved[..., :2] / moved[..., 2:]
