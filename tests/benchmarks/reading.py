"""Reads 500 boards that other programs drew, half of them bear-offs, and times the largest pictures allowed."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path
from typing import NamedTuple

import psutil
from PIL import Image

from pippish.backgammon.engine.network import best_at_a_glance
from pippish.backgammon.position import HOME, rearmost
from pippish.backgammon.self_play import plays_of_a_game
from pippish.bot.work.pictures import PictureReader
from pippish.bot.work.queue import OPERATOR
from pippish.vision import PictureError
from tests.other_apps import ankigammon_designs, drawn_by_ankigammon, drawn_by_gnubg, gnubg_designs
from tests.pictures import opened, saved

from .common import spread


class Design(NamedTuple):
    name: str
    draw: Callable
    settings: str


def all_designs():
    return [
        *(Design(f"gnubg {number}", drawn_by_gnubg, each) for number, each in enumerate(gnubg_designs(), 1)),
        *(Design(f"AnkiGammon {each}", drawn_by_ankigammon, each) for each in ankigammon_designs()),
    ]


def is_bear_off(position):
    return any(position.off) and max(map(rearmost, position.sides)) <= HOME


def positions(chance):
    """Yields a bear-off and one other position from each of the engine's games against itself."""
    while True:
        positions = (turn.position for turn in plays_of_a_game(chance, best_at_a_glance))
        turns = [replace(each, dice=chance.choice([each.dice, None])) for each in positions]
        if bear_offs := [each for each in turns if is_bear_off(each)]:
            yield chance.choice(bear_offs)
            yield chance.choice([each for each in turns if not is_bear_off(each)])


def pictures(seed, count, designs):
    """Yields each design, position and file. Sizes and directions vary, and a third of the files are JPEGs."""
    chance = random.Random(seed)
    twice_each = (design for design in cycle(designs) for _ in range(2))
    for design, position in zip(twice_each, islice(positions(chance), count), strict=False):
        contents = design.draw(
            position, design.settings, size=chance.randint(3, 8), clockwise=chance.random() < 0.3
        )
        if chance.random() < 1 / 3:
            contents = saved(opened(contents), "JPEG", quality=70)
        yield design, position, contents


def marks(position, seen):
    """Says which of the benchmark's columns this reading counts in."""
    is_exact = bool(seen) and {seen.draft.white, seen.draft.black} == set(position.sides)
    is_sure, dice = bool(seen) and seen.is_sure, seen and seen.dice
    rolled = position.dice and tuple(sorted(position.dice, reverse=True))
    return {
        "pictures": 1,
        "exact": is_exact,
        "sure": is_sure,
        "sure and wrong": is_sure and not is_exact,
        "with dice": bool(rolled),
        "dice read": bool(rolled) and dice == rolled,
        "dice misread": bool(dice) and dice != rolled,
    }


async def timed_reading(reader, contents):
    start = time.perf_counter()
    try:
        seen = await reader.read(contents, OPERATOR)
    except PictureError:
        seen = None
    return seen, 1000 * (time.perf_counter() - start)


def peak_megabytes():
    """Returns the most that the reader's process has held, as Linux counts it."""
    statuses = [
        Path(f"/proc/{child.pid}/status").read_text(encoding="utf-8") for child in psutil.Process().children()
    ]
    return max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses if "VmHWM:" in status) / 1024


async def main():
    drawn, reader = list(pictures(seed=2026, count=500, designs=all_designs())), PictureReader()
    tallies, times = defaultdict(Counter), []
    for design, position, contents in drawn:
        seen, taken = await timed_reading(reader, contents)
        times.append(taken)
        groups = ["all", "bear-offs" if is_bear_off(position) else "others", design.name.split()[0]]
        for group in groups + ["never looked at"] * (design in all_designs()[1::2]):
            tallies[group].update({name: int(count) for name, count in marks(position, seen).items()})
    for group, tally in sorted(tallies.items()):
        print(f"{group}: {', '.join(f'{name} {count}' for name, count in tally.items())}")
    print(
        f"The first took {times[0]:.0f} ms, and the rest: {spread(times[1:])}. Peak: {peak_megabytes():.0f} MB"
    )
    await reader.close()

    board = opened(drawn[0][2])
    for size, kind in product([(2796, 1290), (6300, 4700)], ["PNG", "JPEG", "WEBP"]):
        await timed_reading(reader, drawn[0][2])
        _, taken = await timed_reading(reader, saved(board.resize(size, Image.Resampling.NEAREST), kind))
        print(f"{kind} of {size[0]} × {size[1]}: {taken:.0f} ms, {peak_megabytes():.0f} MB")
        await reader.close()
