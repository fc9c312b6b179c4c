"""How long /club takes with 1,000 members and 50,000 results, through the loopback server."""

import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from pippish.bot.store import files
from tests.loopback.world import loopback

from .common import spread

MEMBERS, RESULTS = 1000, 50_000


def fill(path, server):
    chance = random.Random(0)
    files.prepare(path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO servers (id) VALUES (?)", (server,))
        players = ((each, server, each, f"Member {each}") for each in range(1, MEMBERS + 1))
        database.executemany("INSERT INTO players (id, server, member, name) VALUES (?, ?, ?, ?)", players)
        database.executemany(
            "INSERT INTO results (server, winner, loser, played_at, length, winners_points, losers_points, state, "
            "by_admin, winners_seat, reported_at) VALUES (?, ?, ?, ?, 7, 7, 3, 'confirmed', 0, 0, 0)",
            ((server, *chance.sample(range(1, MEMBERS + 1), 2), at) for at in range(RESULTS)),
        )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with loopback(Path(folder)) as world:
            fill(world.database, world.server)
            world.environment |= {"PIPPISH_ENGINE": "ask", "PIPPISH_STOCK": "0"}
            await world.start()
            times = []
            for member in range(1, 21):
                start = time.perf_counter()
                answer = await world.answer_to(await world.command("club", member=member))
                times.append(1000 * (time.perf_counter() - start))
            assert f"Member {member} " in answer["content"]
            print(f"/club: {spread(times)}")
