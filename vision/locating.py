"""Finds a board in a picture, as two rows that each have two runs of six evenly spaced bases."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from . import networks, outputs
from .grid import QUARTER, Coordinates, PointGrid, resized

# The picture is tried as if it were a square with each of these sides, the likeliest first.
_SIZES = (300, 430, 210, 620, 880)
_BEST_PITCH = 20
_BORDER = 16  # A board that was cropped tightly has its bases on the very edge.
_FAINTEST_PEAK = 0.15
_MOST_PEAKS = 40
_MOST_QUARTERS = 12
_LEAST_HEAT = 0.3  # A board's bases have at least this much, on average.
_CONVINCING_HEAT = 0.55


@dataclass(frozen=True, slots=True)
class Sighting:
    grid: PointGrid
    heat: float  # This is the locator's average belief in the 24 bases.
    dice: Coordinates  # These are the places of things that look like dice, the likeliest first.


def find_board(picture: Image.Image) -> Sighting | None:
    best = None
    for size in _SIZES:
        sighting = _look(picture, size / math.sqrt(picture.width * picture.height))
        if sighting and (not best or sighting.heat > best.heat):
            best = sighting
        if best and best.heat > _CONVINCING_HEAT:
            break
    if not best:
        return None
    closer = _look_closer(picture, best.grid)
    return closer if closer and closer.heat > 0.9 * best.heat else best


def _look_closer(picture: Image.Image, grid: PointGrid) -> Sighting | None:
    """Looks again at the board alone, at the size that the locator knows best."""
    bases, margin = np.vstack([grid.top, grid.bottom]), 3 * grid.pitch
    left, top = (bases.min(axis=0) - margin).clip(0).astype(int)
    right, bottom = np.minimum(bases.max(axis=0) + margin, picture.size).astype(int)
    return _look(picture.crop((left, top, right, bottom)), _BEST_PITCH / grid.pitch, corner=(left, top))


def _look(picture: Image.Image, factor: float, corner: tuple[int, int] = (0, 0)) -> Sighting | None:
    border = (_BORDER, _BORDER)
    heat = networks.locate(np.pad(np.asarray(resized(picture, factor)), (border, border, (0, 0))))
    pairs = product(_rows(heat[outputs.TOP_BASES]), _rows(heat[outputs.BOTTOM_BASES]))
    boards = [(top, bottom) for top, bottom in pairs if _face_each_other(top.bases, bottom.bases)]
    if not boards:
        return None
    top, bottom = max(boards, key=lambda rows: rows[0].heat + rows[1].heat)
    if (average_heat := (top.heat + bottom.heat) / 2) < _LEAST_HEAT:
        return None

    def in_picture(cells: Coordinates) -> Coordinates:
        return ((cells + 0.5) * outputs.CELL - _BORDER) / factor + corner

    grid = PointGrid(in_picture(top.bases), in_picture(bottom.bases))
    return Sighting(grid, average_heat, in_picture(_peaks(heat[outputs.DICE])))


@dataclass(frozen=True, slots=True)
class _Run:
    """Bases in a line, as (x, y) in cells of a heat map."""

    bases: Coordinates
    heat: float

    @property
    def step(self) -> Coordinates:
        step: Coordinates = self.bases[1] - self.bases[0]
        return step


def _peaks(heat: Coordinates) -> Coordinates:
    """Returns the centre of each peak, the highest first."""
    around = sliding_window_view(np.pad(heat, 1), (3, 3))
    rows, columns = np.nonzero((heat > _FAINTEST_PEAK) & (heat >= around.max(axis=(2, 3))))
    highest = np.argsort(-heat[rows, columns])[:_MOST_PEAKS]
    rows, columns = rows[highest], columns[highest]
    weights = around[rows, columns] ** 2
    offsets = [weights.sum(axis=axis) @ (-1, 0, 1) / weights.sum(axis=(1, 2)) for axis in (1, 2)]
    return np.column_stack([columns + offsets[0], rows + offsets[1]])


def _heat_at(heat: Coordinates, places: Coordinates) -> Coordinates:
    columns, rows = np.moveaxis(places.round().astype(int), -1, 0)
    is_inside = (rows >= 0) & (rows < heat.shape[0]) & (columns >= 0) & (columns < heat.shape[1])
    found: Coordinates = heat[rows * is_inside, columns * is_inside] * is_inside
    return found


def _quarters(heat: Coordinates) -> list[_Run]:
    """Tries each two peaks as the ends of a quarter, or as one short of its ends, and keeps the best."""
    peaks, places = _peaks(heat), np.arange(QUARTER)[:, None]
    pairs = np.array(list(permutations(peaks, 2))).reshape(-1, 2, 2)
    least, most = (pitch / outputs.CELL for pitch in outputs.LOCATED_PITCHES)
    tried = []
    for first, last in product((0, 1), (QUARTER - 2, QUARTER - 1)):
        steps = (pairs[:, 1] - pairs[:, 0]) / (last - first)
        across, down = steps.T
        fits = (across > 0.8 * least) & (across < 1.2 * most) & (abs(down) < 0.2 * across)
        tried.append(pairs[fits, None, 0] + (places - first) * steps[fits, None])
    runs = np.concatenate(tried)
    heats = _heat_at(heat, runs).mean(axis=1)
    kept: list[_Run] = []
    for index in np.argsort(-heats)[: 10 * _MOST_QUARTERS]:
        if all(abs(runs[index] - other.bases).max() > 1.5 for other in kept):
            kept.append(_Run(_straightened(runs[index], peaks), float(heats[index])))
    return kept[:_MOST_QUARTERS]


def _straightened(bases: Coordinates, peaks: Coordinates) -> Coordinates:
    """Fits the run to all the peaks that it passes, since two of them alone place it roughly."""
    distances = np.linalg.norm(bases[:, None] - peaks, axis=2)
    (near,) = np.nonzero(distances.min(axis=1) < 1.2)
    step, start = np.polyfit(near, peaks[distances.argmin(axis=1)[near]], 1)
    straight: Coordinates = start + np.arange(QUARTER)[:, None] * step
    return straight


def _rows(heat: Coordinates) -> Iterator[_Run]:
    for left, right in permutations(_quarters(heat), 2):
        pitch = left.step[0]
        across, down = right.bases[0] - left.bases[-1]
        is_in_line = abs(down - across * (left.step[1] + right.step[1]) / 2 / pitch) < 0.4 * pitch
        if is_in_line and 0.9 < across / pitch < 3.8 and 0.88 < right.step[0] / pitch < 1.14:
            yield _Run(np.vstack([left.bases, right.bases]), (left.heat + right.heat) / 2)


def _face_each_other(top: Coordinates, bottom: Coordinates) -> bool:
    """The top row may be the narrower, as it is when a board is seen from a chair."""
    top_width, bottom_width = (row[-1, 0] - row[0, 0] for row in (top, bottom))
    top_bar, bottom_bar = (row[QUARTER, 0] - row[QUARTER - 1, 0] for row in (top, bottom))
    across, down = (bottom.mean(axis=0) - top.mean(axis=0)) / bottom_width
    is_same_shape = abs(top_bar / top_width - bottom_bar / bottom_width) < 0.035
    return bool(
        is_same_shape and 0.66 < top_width / bottom_width < 1.08 and abs(across) < 0.05 and 0.33 < down < 2
    )
