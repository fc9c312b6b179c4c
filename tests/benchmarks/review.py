"""A match's review beside gnubg's `analyse match`, in processor time; its PRs beside XG's; and reading's cost."""

import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import mean

from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.solver import load_tables
from pippish.bot.matches.grading import review_match
from pippish.bot.work.analyst import lone_analyst
from tests.matches import match_text, self_played
from tests.outside import DATA, gnubg

from .common import processor_seconds

SEVEN_POINT_MATCHES = ["gnubg-04.mat", "studio-01.txt", "galaxy-05.txt", "xg-text-12.mat"]


def no_progress(_):
    pass


def gnubg_seconds(path):
    start = processor_seconds()
    gnubg([f"import mat {path}", "analyse match"])
    return processor_seconds() - start


async def beside_gnubg(path):
    """They run side by side, so that both meet the same noise. Each figure includes starting and reading the file."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # Its time is not counted here until it ends.
        timed_gnubg, start = pool.submit(gnubg_seconds, path), processor_seconds()
        async with lone_analyst() as analyst:
            match = read_match_file(path.name, path.read_bytes()).transcript
            await review_match(analyst, match, no_progress)
        ours, theirs = processor_seconds() - start, timed_gnubg.result()
    print(
        f"{path.name}, {len(match.turns)} turns: Pippish {ours:.1f} s, GNU Backgammon {theirs:.1f} s",
        flush=True,
    )


async def beside_xg():
    """XG's own files are judged afresh, and each player's PR is set beside the one that XG stored."""
    gaps = []
    async with lone_analyst() as analyst:
        for path in sorted((DATA / "matches").glob("*.xg")):
            match, stored = read_match_file(path.name, path.read_bytes())
            review = await review_match(analyst, match, no_progress)
            for ours, theirs in zip(review.totals, stored.totals, strict=True):
                gaps.append(ours.overall.pr - theirs.overall.pr)
                print(f"{path.name}: PR {ours.overall.pr:.2f}, XG {theirs.overall.pr:.2f}", flush=True)
    sizes = [abs(gap) for gap in gaps]
    print(f"Gap to XG's PR: mean {mean(sizes):.2f}, worst {max(sizes):.2f}, bias {mean(gaps):+.2f}")


def reading():
    games = [self_played(seed, length=1)[0].partition("match")[2] for seed in range(48)]
    for count in (12, 24, 48):
        contents = match_text(*games[:count], length=1).encode("utf-8")
        start = time.process_time()
        turns = len(read_match_file("match.mat", contents).transcript.turns)
        took = time.process_time() - start
        tracemalloc.start()
        read_match_file("match.mat", contents)
        print(f"Reading {turns} turns: {took:.2f} s, {tracemalloc.get_traced_memory()[1] / 2**20:.1f} MB")
        tracemalloc.stop()


async def main():
    load_tables()
    reading()
    for name in SEVEN_POINT_MATCHES:
        await beside_gnubg(DATA / "matches" / name)
    await beside_xg()
