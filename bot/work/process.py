"""A process that runs jobs, starts when it is needed, and can be lost."""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

import psutil

# Unlike multiprocessing's spawn, loky does not run a host's main script again in the worker.
from loky import ProcessPoolExecutor

log = logging.getLogger(__name__)

T = TypeVar("T")

TIME_LIMIT = 10  # Seconds. Jobs take under 4; the rest is for a slow or busy machine.
_IDLE_SECONDS = 600
_NICENESS = 10


class WorkerProcess:
    def __init__(self, *, stays: bool = False, yields: bool = True) -> None:
        """Unless it `stays`, it exits when idle, and gives its memory back. If it `yields`, other work comes first."""
        self._niceness = _NICENESS if yields else 0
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
            async with asyncio.timeout(TIME_LIMIT):
                result: T = await asyncio.wrap_future(pool.submit(job))
        except (TimeoutError, BrokenProcessPool) as error:
            log.warning("A worker process failed, and will be started afresh: %r", error)
            await self.close()
            raise
        return result

    async def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            await asyncio.to_thread(pool.shutdown, kill_workers=True)


def _follow_parent(parent: int, niceness: int) -> None:
    """Runs in the worker, so that it ends even if the bot is killed with no chance to stop it."""
    if psutil.POSIX:
        os.nice(niceness)
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
