"""2,500 servers whose daily puzzles fall due in the same minute."""

import tempfile
import time
from pathlib import Path

from tests.loopback.payloads import text_channel_of
from tests.loopback.world import loopback, schedule_dailies, until

SERVERS = 2500


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with loopback(Path(folder), servers=SERVERS, shards=2) as world:
            await schedule_dailies(world, {server: text_channel_of(server) for server in world.servers})
            await world.start()
            start = time.monotonic()
            await until(lambda: len(world.rest.posts) >= SERVERS, patience=1800)
            took = time.monotonic() - start
            await world.stop()
            once = sum(len(world.posts(server)) == 1 for server in world.servers)
            limited = sum(each.status == 429 for each in world.rest.requests)
            print(f"{once} of {SERVERS} posted exactly once, in {took:.0f} s, with {limited} answers of 429")
