"""The loopback launcher, with a task that writes the event loop's lag to lag.txt, in milliseconds."""

import asyncio
import os
import sys
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.append(str(Path(__file__).parents[2]))

from pippish.bot.connection.client import PippishBot
from tests.loopback.launcher import launch

_NAP = 0.02


async def watch(_):
    with Path("lag.txt").open("w", encoding="utf-8", buffering=1) as file:  # noqa: ASYNC230
        while True:
            start = time.perf_counter()
            await asyncio.sleep(_NAP)
            print(1000 * (time.perf_counter() - start - _NAP), file=file)


PippishBot.on_shard_ready = lambda bot, _: watch(bot)
sys.exit(launch(sys.argv[1], sys.argv[2:]))
