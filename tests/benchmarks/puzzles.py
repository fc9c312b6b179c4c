"""How long a puzzle takes to make and to serve, how like real races they are, and whether guessing pays."""

import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from discord.ext import tasks

from pippish.backgammon import Position
from pippish.backgammon.position import MIDPOINT, rearmost
from pippish.backgammon.puzzles import Kind
from pippish.backgammon.puzzles.cube_puzzles import is_pippish
from pippish.backgammon.puzzles.misses import is_the_methods_miss
from pippish.bot.config import Config, EngineUse
from pippish.bot.services import Services
from pippish.bot.work.queue import OPERATOR
from pippish.render import board_png
from tests.outside import DATA, table

from .common import spread

PUZZLES = {Kind.CUBE: 600, Kind.BENJAMIN: 200}
OF_OTHER_KINDS = 40
SERVED = 10
BETWEEN_PUZZLES = 2  # Seconds: a quick player.


async def serve(services, kind):
    """Gives the puzzle, and the milliseconds that it took with its text and picture."""
    start = time.perf_counter()
    puzzle, _ = await services.stock.take(kind, None, OPERATOR)
    board_png(puzzle.position, show_pips=False)
    return puzzle, 1000 * (time.perf_counter() - start)


def mix(positions):
    """A race counts as long here from 50 pips a side."""
    long = [each for each in positions if min(each.pips) >= 50]
    pippish = fmean(map(is_pippish, long)) if long else 0
    stragglers = fmean(max(map(rearmost, each.sides)) > MIDPOINT for each in positions)
    share = len(long) / len(positions)
    return f"long {share:.0%}, of which pippish {pippish:.0%}; beyond the 13 point {stragglers:.0%}"


async def with_no_stock(services):
    if DATA.is_dir():
        print(f"Real races: {mix([Position.from_xgid(row['xgid']) for row in table('real-races')])}")
    for kind in Kind:
        made, times = zip(
            *[await serve(services, kind) for _ in range(PUZZLES.get(kind, OF_OTHER_KINDS))], strict=True
        )
        line = f"{kind}, {len(made)} made: {spread(times)}"
        if kind is Kind.CUBE or kind.method:
            missed = fmean(any(is_the_methods_miss(each, choice) for choice in each.choices) for each in made)
            line += f"; {mix([each.position for each in made])}; the method misses {missed:.0%}"
        if not made[0].is_typed:
            right = Counter(each.choices.index(each.best) for each in made)
            line += f"; best guess {max(right.values()) / len(made):.0%} of {len(made[0].choices)} choices"
        print(line, flush=True)


@tasks.loop(seconds=10)
async def refill(stock):
    """Stands in for the duty that refills the running bot's stock."""
    await stock.fill()


async def from_stock(services):
    start = time.perf_counter()
    await services.stock.fill()
    print(f"An empty stock fills in {time.perf_counter() - start:.0f} s")
    refill.start(services.stock)
    for kind in Kind:
        times = []
        for _ in range(SERVED):
            times.append((await serve(services, kind))[1])
            await asyncio.sleep(BETWEEN_PUZZLES if kind.needs_engine or kind is Kind.PLAY else 0.2)
        print(f"{kind}, a set from stock: {spread(times)}", flush=True)
    refill.cancel()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        services = await Services.open(Config(Path(folder, "puzzles.sqlite3"), 38, 2, EngineUse.ON, stock=3))
        await services.analyst.warm_up()
        await with_no_stock(services)
        await from_stock(services)
        await services.close()
