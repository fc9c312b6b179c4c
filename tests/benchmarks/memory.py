"""Resident memory over 20,000 replies, sent as fast as the bot can go, with no rate limit."""

import time

from tests.loopback import rest
from tests.loopback.world import until

from .common import pasted
from .load import megabytes, watched_bot

REPLIES = 20_000
_AHEAD = 20


async def main():
    rest.RATE_LIMIT = float("inf")
    ids = pasted(REPLIES)
    async with watched_bot(PIPPISH_REQUEST_RATE="9999") as world:
        before, start = len(world.rest.requests), time.monotonic()
        for number, xgid in enumerate(ids, start=1):
            await world.say(xgid, member=10 + number, server=world.servers[number % len(world.servers)])
            await until(lambda: len(world.rest.requests) - before > number - _AHEAD)  # noqa: B023
            if number % 2500 == 0:
                print(f"{number:,} replies: {megabytes(world):.0f} MB", flush=True)
        print(f"{REPLIES / (time.monotonic() - start):.0f} replies a second")
        await world.stop()
