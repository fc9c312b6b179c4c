"""Cuts each network's examples out of made-up scenes."""

import math
import multiprocessing
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from .. import outputs
from ..grid import FACE_SIZE, STRIP_LENGTH, Coordinates, Pixels, PointGrid, Strip, cut_face, resized
from .clutter import interface
from .paint import Chance
from .scenes import Scene, any_scene
from .stacks import Stack

PATCH_WIDTH, PATCH_HEIGHT = 160, 112
FACE_SLACK = 6  # Faces are kept this much larger, so that training can shift them.
_SCENES_TO_A_TASK = 100


@dataclass(frozen=True, slots=True)
class Example:
    pixels: Pixels
    heat: Pixels
    label: int = 0
    is_bar: bool = False


ExampleArrays = dict[str, np.ndarray]
"""One network's examples, as an array for each field of Example."""


def draw_examples(seed: int, scenes: int) -> dict[str, ExampleArrays]:
    """Returns the examples of each network by its name. They do not depend on the number of cores."""
    with multiprocessing.Pool() as pool:
        parts = list(pool.imap(partial(_from_some_scenes, seed), range(0, scenes, _SCENES_TO_A_TASK)))
    return {
        network: {
            name: np.concatenate([part[network].pop(name) for part in parts]) for name in Example.__slots__
        }
        for network in parts[0]
    }


def _from_some_scenes(seed: int, first: int) -> dict[str, ExampleArrays]:
    chance = Chance(f"{seed} {first}")
    found: defaultdict[str, list[Example]] = defaultdict(list)
    for _ in range(_SCENES_TO_A_TASK):
        scene = any_scene(chance)
        found["locator"] += _patches(chance, scene)
        found["counter"] += _strips(chance, scene)
        found["faces"] += _faces(chance, scene)
    return {
        network: {name: np.array([getattr(each, name) for each in examples]) for name in Example.__slots__}
        for network, examples in found.items()
    }


def _patches(chance: Chance, scene: Scene) -> Iterator[Example]:
    grid = scene.grid
    least, most = outputs.LOCATED_PITCHES
    factor = least * (most / least) ** chance.uniform(-0.1, 1.1) / grid.pitch
    picture = resized(scene.picture, factor)
    dice = [scene.place(spot) for spot in scene.dice]
    marks = [factor * np.array(places).reshape(-1, 2) for places in (grid.top, grid.bottom, dice)]
    # The ends of a quarter are where a reading goes a column out.
    ends = [row[column] for row in marks[:2] for column in (0, 0, 3, 5, 6, 8, 11, 11)]
    centres = [chance.choice(ends)]
    if chance.often(0.5):
        centres.append(chance.choice(marks[outputs.DICE] if dice else ends))
    for x, y in centres:
        left = round(x - PATCH_WIDTH * chance.uniform(0.2, 0.8))
        top = round(y - PATCH_HEIGHT * chance.uniform(0.2, 0.8))
        patch = picture.crop((left, top, left + PATCH_WIDTH, top + PATCH_HEIGHT))
        yield Example(np.asarray(patch), np.array([_heat_map(places - (left, top)) for places in marks]))
    if chance.often(0.1):
        screen = resized(interface(chance, (2 * PATCH_WIDTH, 2 * PATCH_HEIGHT)), 0.5)
        yield Example(np.asarray(screen), np.array([_heat_map(np.zeros((0, 2)))] * len(marks)))


def _heat_map(places: Coordinates) -> Pixels:
    across = _bumps(places[:, 0] / outputs.CELL, PATCH_WIDTH // outputs.CELL)
    down = _bumps(places[:, 1] / outputs.CELL, PATCH_HEIGHT // outputs.CELL)
    return _as_bytes((down[:, :, None] * across[:, None, :]).max(axis=0, initial=0))


def _bumps(centres: Coordinates, length: int) -> Coordinates:
    bumps: Coordinates = np.exp(-(((np.arange(length) + 0.5 - centres[:, None]) / outputs.SPREAD) ** 2) / 2)
    return bumps


def _as_bytes(heat: Coordinates) -> Pixels:
    return (255 * heat).round().astype(np.uint8)


def _strips(chance: Chance, scene: Scene) -> Iterator[Example]:
    true = scene.grid
    error = np.array([0.05, 0.1]) * true.pitch
    grid = PointGrid(*(row + error * chance.noise(2) for row in (true.top, true.bottom)))
    for strip, stack in zip(grid.strips(), scene.stacks, strict=True):
        if strip.is_bar or chance.often(_share_kept(stack)):
            lines = [_heat_line(scene, strip, list(spots)) for spots in (stack.centres, stack.numerals)]
            yield Example(strip.cut(scene.picture), np.array(lines), len(stack.centres), strip.is_bar)


def _share_kept(stack: Stack) -> float:
    """Keeps few strips of a scene, since a new style teaches more than another point in an old one."""
    if not stack.centres:
        return 0.22
    is_hard = len(stack.centres) == 1 or len(stack.centres) > 5
    return 0.75 if is_hard else 0.35


def _heat_line(scene: Scene, strip: Strip, spots: list[tuple[float, float]]) -> Pixels:
    centres = np.array([strip.along(scene.place(spot)) for spot in spots]) / outputs.STEP
    return _as_bytes(_bumps(centres, STRIP_LENGTH // outputs.STEP).max(axis=0, initial=0))


def _faces(chance: Chance, scene: Scene) -> Iterator[Example]:
    numerals = {spot: number for stack in scene.stacks for spot, number in stack.numerals.items()}
    plain = [
        centre
        for stack in scene.stacks
        for centre in stack.centres[:1] + stack.centres[-1:]
        if all(math.dist(centre, spot) > 0.5 * scene.table.diameter for spot in numerals)
    ]
    shown = dict.fromkeys(chance.sample(plain, min(len(plain), 3)), outputs.BLANK)
    shown |= dict(chance.sample(list(numerals.items()), min(len(numerals), 8)))
    shown |= {
        spot: outputs.FIRST_DIE + face - 1 if face else outputs.BLANK for spot, face in scene.dice.items()
    }
    pitch = scene.grid.pitch
    for spot, face in shown.items():
        zoom = chance.uniform(0.88, 1.15)
        pixels = cut_face(scene.picture, scene.place(spot), pitch * zoom, FACE_SIZE + FACE_SLACK)
        yield Example(pixels, np.zeros(0, np.uint8), face)
