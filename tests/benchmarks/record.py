"""Opens a record of 1,000 matches, and measures how often a record claims what is not so."""

import random
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from pippish.backgammon.matches.record import Record
from pippish.backgammon.matches.stages import Stage
from pippish.bot.config import Config
from pippish.bot.context import Context
from pippish.bot.models.records import KeptMatch, NewBlunder
from pippish.bot.place import Place
from pippish.bot.services import Services
from pippish.cogs.matches.record import overview_card
from tests.records import made_up_performance

PLACE = Place(1, 2, member=3)


async def fill(store, chance):
    whole = await store.reviews.by_id(
        await store.reviews.add(PLACE, "{}", "{}", spoilered=False, private=False, now=0)
    )
    blunders = [NewBlunder(page, Stage.MIDDLE_GAME, None, 0.1) for page in range(5)]
    for number in range(1000):
        performance = made_up_performance(chance, day=(date(2024, 1, 1) + timedelta(number)).isoformat())
        await store.records.add(
            whole, KeptMatch(chance.randbytes(32), 0, performance, "{}", " " * 12_000, blunders, True), 0
        )


async def main():
    chance, times = random.Random(2026), []
    with tempfile.TemporaryDirectory() as folder:
        services = await Services.open(Config(Path(folder) / "pippish.sqlite3", request_rate=38, workers=2))
        await fill(services.store, chance)
        for _ in range(20):
            start = time.perf_counter()
            await overview_card(Context.at(services, PLACE))
            times.append(1000 * (time.perf_counter() - start))
        await services.close()
    print(f"1,000 matches open in {median(times):.0f} ms, and {max(times):.0f} ms at worst")
    for matches in (10, 30, 100):
        even = [Record([made_up_performance(chance) for _ in range(matches)]) for _ in range(1000)]
        weak, trending = (
            sum(bool(each.weaknesses) for each in even),
            sum(each.trend.is_clear for each in even),
        )
        print(
            f"Of 1,000 even players with {matches} matches, {weak} are told of a weakness and {trending} of a trend"
        )
