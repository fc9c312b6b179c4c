"""A process that runs jobs, starts when it is needed, and can be lost."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

import psutil

# Unlike multiprocessing's spawn, loky does not run a host's main script again in the worker.
from loky import ProcessPoolExecutor

from pippish.backgammon.parent_watch import exit_with

log = logging.getLogger(__name__)

T = TypeVar("T")

# The limit is on processor time, so a busy machine makes a job late but does not make it fail.
_PROCESSOR_SECONDS = 30  # Jobs take under 4. The rest is for a slow processor.
_SECONDS_IF_STUCK = 600  # A worker that is stuck may use no processor time at all.
_IDLE_SECONDS = 600


class WorkerProcess:
    def __init__(self, *, stays: bool, niceness: int) -> None:
        """Unless it `stays`, the process exits when it is idle, and gives its memory back."""
        self.seconds_used = 0.0  # This is the processor time of the latest job.
        self._niceness = niceness
        self._idle_seconds = None if stays else _IDLE_SECONDS
        self._pool: ProcessPoolExecutor | None = None

    @property
    def started(self) -> bool:
        return self._pool is not None

    async def run(self, job: Callable[[], T]) -> T:
        """Raises TimeoutError or BrokenProcessPool, and the next job then gets a new process."""
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1,
            timeout=self._idle_seconds,
            initializer=_follow_parent,
            initargs=(os.getpid(), self._niceness),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )
        try:
            async with asyncio.timeout(_SECONDS_IF_STUCK):
                worker = await asyncio.wrap_future(pool.submit(os.getpid))
                return await self._metered(pool, worker, job)
        except (TimeoutError, BrokenProcessPool) as error:
            log.warning("A worker process failed, and will be started afresh: %r", error)
            await self.close()
            raise

    async def _metered(self, pool: ProcessPoolExecutor, worker: int, job: Callable[[], T]) -> T:
        used_before = _processor_seconds(worker)
        result: asyncio.Future[T] = asyncio.wrap_future(pool.submit(job))
        try:
            while not result.done():
                await asyncio.wait([result], timeout=1)
                self.seconds_used = max(_processor_seconds(worker) - used_before, 0)
                if self.seconds_used > _PROCESSOR_SECONDS:
                    raise TimeoutError
            return result.result()
        finally:
            result.cancel()

    async def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            await asyncio.to_thread(pool.shutdown, kill_workers=True)


def _processor_seconds(pid: int) -> float:
    with suppress(psutil.NoSuchProcess):  # The pool reports a worker that has died.
        used = psutil.Process(pid).cpu_times()
        return used.user + used.system
    return 0


def _follow_parent(parent: int, niceness: int) -> None:
    if psutil.POSIX:
        os.nice(niceness)
    exit_with(parent)
