"""The memory, the time and the loop's lag of exporting a member's 100 longest matches."""

import asyncio
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import psutil

from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.matches.saved import match_to_json, review_to_json, review_without
from pippish.backgammon.matches.transcript import MOST_ROLLS
from pippish.bot.place import Place
from pippish.bot.store import Store
from pippish.bot.store.reviews import MOST_PER_MEMBER
from tests.outside import DATA

MEMBER = 7


def longest_match():
    """XG's real files are repeated up to the limit. Each roll can have a cube decision too."""
    files = [read_match_file(path.name, path.read_bytes()) for path in (DATA / "matches").glob("*.xg")]
    turns = [turn for match, _ in files for turn in match.turns]
    grades = [grade for _, review in files for grade in (*review.errors, *review.sound)]
    match, review = files[0]
    grades = list(islice(cycle(grades), 2 * MOST_ROLLS))
    errors = [grade for grade in grades if grade.loss >= 0.02]
    sound = [grade for grade in grades if grade.loss < 0.02]
    match = replace(match, turns=tuple(islice(cycle(turns), 2 * MOST_ROLLS)))
    return match_to_json(match), review_to_json(replace(review, errors=errors, sound=sound))


async def main():
    match, review = longest_match()
    with tempfile.TemporaryDirectory() as folder:
        store = await Store.open(Path(folder, "pippish.sqlite3"))
        for channel in range(MOST_PER_MEMBER):
            place = Place(1, channel, member=MEMBER)
            await store.reviews.add(place, match, review, spoilered=False, private=False, now=time.time())
        parts = store.privacy.export(MEMBER, partial(review_without, lambda _: False))
        process, start = psutil.Process(), time.perf_counter()
        before = peak = process.memory_info().rss
        export, lag = (
            asyncio.create_task(asyncio.to_thread(lambda: [len(part.contents) for part in parts])),
            0,
        )
        while not export.done():
            asleep = time.perf_counter()
            await asyncio.sleep(0.01)
            lag, peak = max(lag, time.perf_counter() - asleep), max(peak, process.memory_info().rss)
        sizes = export.result()
        await store.close()
    print(
        f"{len(sizes)} parts of at most {max(sizes) / 2**20:.1f} MiB in {time.perf_counter() - start:.0f} s, "
        f"{(peak - before) / 2**20:.0f} MB more, and the loop lagged {1000 * lag:.0f} ms at worst"
    )
