"""Runs drawing and arithmetic off the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .queue import FairQueue, Requester

T = TypeVar("T")


class Threads:
    def __init__(self, count: int) -> None:
        self._queue = FairQueue(slots=count, most_waiting=300, most_per_server=120, deadline=30)
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="pippish")

    async def run(self, job: Callable[[], T], requester: Requester) -> T:
        """Returns what the job returns and raises what it raises. Either way, the requester is charged for it.

        Raises BusyError, without running the job, if the queue is full, its turn does not come in time,
        or the member has used up their allowance.
        """
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            start = time.thread_time()  # Nobody is charged for a busy machine.
            try:
                return job()
            finally:
                seconds = time.thread_time() - start

        async with self._queue.slot(requester):
            try:
                return await asyncio.get_running_loop().run_in_executor(self._pool, timed)
            finally:
                self._queue.charge(requester, seconds)

    def close(self) -> None:
        """Drops the jobs that have not begun, and does not wait for the others."""
        self._pool.shutdown(wait=False, cancel_futures=True)
