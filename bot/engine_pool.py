"""Runs the engine in a process of its own, so that a crash or a hang costs one answer."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib.util import find_spec
from typing import TypeVar

# Unlike multiprocessing's spawn, loky does not run a host's main script again in the worker.
from loky import ProcessPoolExecutor

from pippish.backgammon import Analysis, Position
from pippish.backgammon.engine import engine_analysis, load_engine
from pippish.backgammon.plays import Play

from .workers import FairQueue, Lane

log = logging.getLogger(__name__)

T = TypeVar("T")

TIME_LIMIT = 10  # Seconds. Answers take under 3; the rest is for a slow or busy machine.
_IDLE_SECONDS = 900  # The worker then exits, and gives its memory back.


class EngineError(Exception):
    """The engine gave no answer. The message is for the member."""


class EnginePool:
    def __init__(self) -> None:
        self._queue = FairQueue(slots=1, most_waiting=8, most_per_server=3, deadline=15)
        self._pool: ProcessPoolExecutor | None = None

    async def analyse(
        self, position: Position, *, including: Play | None = None, server: int = 0
    ) -> Analysis:
        return await self.run(partial(engine_analysis, position, including), server=server)

    async def run(self, job: Callable[[], T], *, server: int = 0) -> T:
        if not find_spec("bgsage"):
            raise EngineError(
                "The engine is not available on this kind of machine, so I can't judge contact positions."
            )
        async with self._queue.slot(server, Lane.ASKED):
            if not self._pool:
                self._pool = ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, env={"OPENBLAS_NUM_THREADS": "1"})
                await self._submit(
                    load_engine, "The engine can't start on this machine; it needs a processor with AVX2."
                )
            return await self._submit(job, "The engine stopped unexpectedly. Please try again.")

    async def _submit(self, job: Callable[[], T], if_it_dies: str) -> T:
        assert self._pool
        try:
            async with asyncio.timeout(TIME_LIMIT):
                result: T = await asyncio.wrap_future(self._pool.submit(job))
        except (TimeoutError, BrokenProcessPool, ImportError) as error:
            log.warning("The engine failed, and will be started afresh: %r", error)
            await self.close()
            late = isinstance(error, TimeoutError)
            raise EngineError(
                "The engine took too long over that position." if late else if_it_dies
            ) from error
        return result

    async def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            await asyncio.to_thread(pool.shutdown, kill_workers=True)
