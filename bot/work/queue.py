"""The one queue for heavy work: bounded, with deadlines, and fair between servers."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from enum import IntEnum
from typing import TypeVar

from .process import WorkerProcess

T = TypeVar("T")

_PRESSURE = 8  # Jobs waiting.
_PRESSURE_LASTS = 60  # Seconds.


class BusyError(Exception):
    """There is more work than can be done in time."""


class Lane(IntEnum):
    """Lower lanes go first."""

    ASKED = 0  # A member is waiting on a command or a button.
    UNASKED = 1  # Automatic replies and daily puzzles.


class FairQueue:
    """A semaphore whose waiters take turns by server, so that a flood from one delays only itself."""

    def __init__(self, *, slots: int, most_waiting: int, most_per_server: int, deadline: float) -> None:
        self._free = slots
        self._most_waiting, self._most_per_server, self._deadline = most_waiting, most_per_server, deadline
        self._lanes: dict[Lane, dict[int, deque[asyncio.Future[None]]]] = {lane: {} for lane in Lane}

    @property
    def waiting(self) -> int:
        return sum(len(turns) for lane in self._lanes.values() for turns in lane.values())

    @asynccontextmanager
    async def slot(self, server: int, lane: Lane) -> AsyncIterator[None]:
        """Raises BusyError at once if the lane is full, or later if no slot comes before the deadline."""
        if self._free:
            self._free -= 1
        else:
            await self._wait(self._lanes[lane], server)
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, waiting: dict[int, deque[asyncio.Future[None]]], server: int) -> None:
        if (
            len(waiting.get(server, ())) >= self._most_per_server
            or sum(map(len, waiting.values())) >= self._most_waiting
        ):
            raise BusyError
        turn = asyncio.get_running_loop().create_future()
        waiting.setdefault(server, deque()).append(turn)
        try:
            async with asyncio.timeout(self._deadline):
                await turn
        except (TimeoutError, asyncio.CancelledError) as interruption:
            if not turn.cancelled():
                self._pass_on()  # The slot came just as the wait ended.
            if isinstance(interruption, TimeoutError):
                raise BusyError from None
            raise

    def _pass_on(self) -> None:
        for waiting in self._lanes.values():
            while waiting:
                server = next(iter(waiting))
                turns = waiting.pop(server)
                turn = turns.popleft()
                if turns:
                    waiting[server] = turns  # To the back of the line.
                if not turn.done():
                    turn.set_result(None)
                    return
        self._free += 1


class Workers:
    """Runs drawing and arithmetic off the event loop."""

    THREADS = 2  # NumPy and Pillow release the GIL often enough for two, and a third only adds lag.

    def __init__(self) -> None:
        self._queue = FairQueue(slots=self.THREADS, most_waiting=100, most_per_server=20, deadline=30)
        self._threads = ThreadPoolExecutor(self.THREADS, thread_name_prefix="pippish")
        self._overflow_queue = FairQueue(slots=1, most_waiting=20, most_per_server=8, deadline=30)
        self._overflow = WorkerProcess()
        self._under_pressure_until = 0.0

    async def run(self, job: Callable[[], T], *, server: int, lane: Lane = Lane.ASKED) -> T:
        async with self._queue.slot(server, lane):
            return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    async def solve(self, job: Callable[[], T], *, server: int, lane: Lane = Lane.ASKED) -> T:
        """For a slow job that can be pickled. The threads share one GIL, so under pressure it goes to a process.

        A quiet bot never starts that process, and never pays for its memory.
        """
        now = time.monotonic()
        if self._queue.waiting >= _PRESSURE:
            self._under_pressure_until = now + _PRESSURE_LASTS
        if now < self._under_pressure_until:
            with suppress(BusyError, TimeoutError, BrokenProcessPool):
                async with self._overflow_queue.slot(server, lane):
                    return await self._overflow.run(job)
        return await self.run(job, server=server, lane=lane)

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await self._overflow.close()
