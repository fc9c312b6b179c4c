"""A whole made-up screenshot, with the truth about what is where."""

import io
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from ..grid import COLUMNS, Coordinates, PointGrid, homography, project, resized
from . import sprites
from .clutter import interface, scribble
from .paint import Chance, Spot, stamp
from .stacks import Stack, Stacker
from .table import PITCH, Tabletop, any_table

_SMALLEST_PITCH = 15


@dataclass(frozen=True, slots=True)
class Scene:
    picture: Image.Image
    table: Tabletop
    stacks: list[Stack]  # These are in the order of the grid's strips.
    dice: dict[Spot, int]
    from_table: Coordinates  # This homography takes a place on the table to its place in the picture.

    def place(self, spot: Spot) -> Coordinates:
        return project(self.from_table, np.array(spot))

    @property
    def grid(self) -> PointGrid:
        table = self.table
        rows = [
            [self.place((table.column(at), y)) for at in range(COLUMNS)] for y in (table.top, table.bottom)
        ]
        return PointGrid(np.array(rows[0]), np.array(rows[1]))


def any_scene(chance: Chance) -> Scene:
    table = any_table(chance)
    stacker = Stacker(chance, table)
    bar = stacker.fill_bar()
    stacks = [*stacker.fill_points(), bar]
    taken = [centre for stack in stacks for centre in (*stack.centres, *stack.numerals)]
    dice = _throw_dice(chance, table, taken)
    _place_cube(chance, table, [*taken, *dice])
    scribble(chance, table)
    picture, from_table = _on_a_screen(chance, table.picture)
    scale = 1 if chance.often(0.3) else math.exp(chance.uniform(math.log(_SMALLEST_PITCH / PITCH), 0))
    return Scene(_worn(chance, picture, scale), table, stacks, dice, np.diag([scale, scale, 1]) @ from_table)


def _is_clear(spot: Spot, taken: list[Spot], room: float) -> bool:
    return all(math.dist(spot, other) > room for other in taken)


def _throw_dice(chance: Chance, table: Tabletop, taken: list[Spot]) -> dict[Spot, int]:
    dice: dict[Spot, int] = {}
    size, design = PITCH * chance.uniform(0.6, 1.25), chance.getrandbits(32)
    for _ in range(chance.choice([0, 1, 1, 2])):
        colour = chance.choice([*table.palette.checkers, chance.light(), chance.colour()])
        x, gap = chance.uniform(table.left, table.right - PITCH), size * chance.uniform(1.05, 1.8)
        for spot in ((x, table.middle), (x + gap, table.middle + chance.choice([0, 0, chance.about(size)]))):
            if _is_clear(spot, [*taken, *dice], size):
                number = chance.randint(1, 6) if chance.often(0.96) else 0
                stamp(table.picture, sprites.die(Chance(design), colour, size, number), spot)
                dice[spot] = number
    return dice


def _place_cube(chance: Chance, table: Tabletop, taken: list[Spot]) -> None:
    size = PITCH * chance.uniform(0.65, 1.15)
    x = chance.pick({table.bar: 5, table.left / 2: 2, chance.uniform(table.left, table.right): 1})
    y = table.middle
    if x in (table.bar, table.left / 2):
        y += table.height * chance.choice([0, 0, -0.45, 0.45, chance.about(0.45)])
    if chance.often(0.75) and _is_clear((x, y), taken, (size + table.diameter) / 2):
        stamp(table.picture, sprites.cube(chance, size), (x, y))


def _on_a_screen(chance: Chance, board: Image.Image) -> tuple[Image.Image, Coordinates]:
    """Puts the board inside an interface, sometimes stretched or seen from a chair."""
    left, top, right, bottom = (
        chance.choice([0, chance.randint(0, 30), chance.randint(0, 130)]) for _ in range(4)
    )
    screen = interface(chance, (left + board.width + right, top + board.height + bottom))
    screen.paste(board, (left, top))
    from_board = np.array([[1.0, 0, left], [0, 1, top], [0, 0, 1]])
    view = chance.pick({"flat": 0.74, "stretched": 0.12, "tilted": 0.14})
    if view == "flat":
        return screen, from_board
    width, height = (
        screen.width,
        round(screen.height * chance.uniform(0.7, 1.3 if view == "stretched" else 1)),
    )
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], dtype=float)
    seen = corners * (width, height)
    if view == "tilted":
        seen[:2, 0] += np.array([1, -1]) * width * chance.uniform(0.01, 0.14)
        seen += chance.noise(4, 2) * chance.choice([0, 0, 8])
    to_seen = homography(corners * screen.size, seen)
    coefficients = homography(seen, corners * screen.size).ravel()[:8].tolist()
    tilted = screen.transform(
        (width, height),
        Image.Transform.PERSPECTIVE,
        coefficients,
        Image.Resampling.BILINEAR,
        fillcolor=chance.colour(),
    )
    return tilted, to_seen @ from_board


def _worn(chance: Chance, picture: Image.Image, scale: float) -> Image.Image:
    """Shrinks, blurs and compresses a picture, as being passed around does."""
    if scale < 1:
        picture = resized(picture, scale)
    if chance.often(0.1):
        picture = picture.filter(chance.choice([ImageFilter.SMOOTH, ImageFilter.SHARPEN]))
    if chance.often(0.04):
        picture = picture.convert("L").convert("RGB")
    if chance.often(0.35):
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=chance.randint(35, 92))
        picture = Image.open(file).convert("RGB")
    return picture
