"""2,500 servers whose daily puzzles fall due in the same minute: on their first day, and with results on the next."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.loopback.payloads import text_channel_of
from tests.loopback.world import loopback, schedule_dailies, until

SERVERS = 2500


def run_sql(world, sql):
    with closing(sqlite3.connect(world.database)) as database, database:
        return database.execute(sql).fetchall()


async def until_each_has(world, posts):
    start = time.monotonic()
    await until(lambda: sum(map(len, world.rest.posts.values())) >= posts * SERVERS, patience=1800)
    took = time.monotonic() - start
    await until(lambda: len(world.rest.threads_on_posts) >= (posts + 1) // 2 * SERVERS, patience=1800)
    with_threads = time.monotonic() - start
    exact = sum(len(world.posts(server)) == posts for server in world.servers)
    limited = sum(each.status == 429 for each in world.rest.requests)
    print(
        f"{exact} of {SERVERS} have each post once, in {took:.0f} s; {with_threads:.0f} s with threads; {limited} 429s"
    )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with loopback(Path(folder), servers=SERVERS, shards=2) as world:
            channels = {server: text_channel_of(server) for server in world.servers}
            await schedule_dailies(world, channels, paused=True)
            await world.start()
            start = time.monotonic()
            await until(
                lambda: run_sql(world, "SELECT count(*) FROM stock WHERE kind = 'cube'")[0][0] >= SERVERS,
                1800,
            )
            print(f"Their puzzles were made ahead in {time.monotonic() - start:.0f} s", flush=True)
            run_sql(world, "UPDATE schedules SET paused = 0")
            run_sql(
                world,
                "REPLACE INTO duties (kind, server, subject, due_at) SELECT 'daily', server, 0, 0 FROM schedules",
            )
            await until_each_has(world, posts=1)
            await world.stop()

            run_sql(world, "UPDATE daily_posts SET day = date(day, '-1 day')")
            run_sql(world, "UPDATE puzzles SET closes_at = served_at")
            run_sql(world, "UPDATE duties SET due_at = 0 WHERE kind IN ('daily', 'close-daily')")
            await world.start()
            await until_each_has(world, posts=3)
            await world.stop()
