"""A leaderboard page as one server's answers grow. Members grow with them, one for each 40 answers."""

import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from pippish.bot.models.standings import Leaderboard, Period
from pippish.bot.store import Store, files

from .common import spread

ANSWERS_EACH = 40


def fill(path, answers, now):
    """Puts every answer in one week, which is the worst case for every period."""
    chance = random.Random(0)
    rows = ((n, 1 + n // ANSWERS_EACH, now, chance.choice([0, 0, 0, 0.03, 0.1])) for n in range(answers))
    files.prepare(path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO servers (id) VALUES (1)")
        database.executemany(
            "INSERT INTO answers (puzzle, member, server, choice, answered_at, loss, correct)"
            " VALUES (?1, ?2, 1, 0, ?3, ?4, ?4 = 0)",
            rows,
        )
        database.execute(
            "INSERT INTO puzzles (id, server, mode, xgid, kind, topic, choices, solution, working,"
            " show_pips, served_at)"
            " SELECT puzzle, 1, 'ranked', '', 'cube', 'epc', '[]', '', '', 0, answered_at FROM answers"
        )
        for period in Period:
            database.execute(
                "INSERT INTO totals SELECT 1, 'practice', ?, member, count(*), sum(correct), round(sum(loss) * 1e6),"
                " max(answered_at), 500 * avg(loss), 500 * avg(loss) FROM answers GROUP BY member",
                (period.key(now),),
            )


async def main():
    for answers in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            path, now, times = Path(folder, "big.sqlite3"), time.time(), []
            fill(path, answers, now)
            store = await Store.open(path)
            for period in Period:
                for number in (0, 1, answers // 800, answers) * 5:
                    start = time.perf_counter()
                    page = await store.standings.page(
                        1, Leaderboard.PRACTICE, period, number=number, member=77, now=now
                    )
                    times.append(1000 * (time.perf_counter() - start))
            await store.close()
            print(f"{answers:,} answers, {page.pages:,} pages: {spread(times)}")
