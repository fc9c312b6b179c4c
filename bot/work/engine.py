"""Runs the engine in a process of its own, so that a crash or a hang costs one answer."""

import logging
import re
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib.util import find_spec
from typing import TypeVar

from pippish.backgammon import Analysis, Position
from pippish.backgammon.engine import engine_analysis, load_engine
from pippish.backgammon.plays import Play

from ..config import EngineUse
from ..errors import EngineError
from .process import WorkerProcess
from .queue import FairQueue, Lane, Requester

log = logging.getLogger(__name__)

T = TypeVar("T")

# loky gives a worker's exit code only in its message. The number is Windows's.
_ILLEGAL_INSTRUCTION = re.compile("SIGILL|3221225501")
_NO_AVX2 = "The engine can't start on this machine; it needs a processor with AVX2."
_STOPPED = "The engine stopped unexpectedly. Please try again."


class Engine:
    def __init__(self, use: EngineUse = EngineUse.ASK, *, yields: bool = True) -> None:
        self._use = use
        self._queue = FairQueue(slots=1, most_waiting=16, most_per_server=8, deadline=15)
        self._awaited = 0  # Jobs that someone is waiting for.
        self.process = WorkerProcess(stays=use is EngineUse.ON, yields=yields)

    @property
    def is_free(self) -> bool:
        """Whether a job would wait for nothing but background work, which comes in short steps."""
        return not self._awaited

    @property
    def is_available(self) -> bool:
        return self._use is not EngineUse.OFF and find_spec("bgsage") is not None

    def require(self) -> None:
        """Raises EngineError if it is turned off or is not installed."""
        if self._use is EngineUse.OFF:
            raise EngineError("The engine is turned off on this bot, so I can't judge contact positions.")
        if not self.is_available:
            raise EngineError(
                "The engine is not available on this kind of machine, so I can't judge contact positions."
            )

    async def analyse(self, position: Position, requester: Requester, including: Play | None) -> Analysis:
        return await self.run(partial(engine_analysis, position, including), requester)

    async def run(self, job: Callable[[], T], requester: Requester) -> T:
        """Raises EngineError if the engine is missing, crashes or hangs, and BusyError if its queue is full."""
        self.require()
        awaited = int(requester.lane is not Lane.BACKGROUND)
        self._awaited += awaited
        try:
            return await self._in_turn(job, requester)
        finally:
            self._awaited -= awaited

    async def _in_turn(self, job: Callable[[], T], requester: Requester) -> T:
        async with self._queue.slot(requester):
            try:
                if not self.process.started:
                    await self._start()
                return await self._charged(job, requester)
            except TimeoutError:
                raise EngineError("The engine took too long over that position.") from None
            except BrokenProcessPool as error:
                raise EngineError(_NO_AVX2 if _ILLEGAL_INSTRUCTION.search(str(error)) else _STOPPED) from None

    async def _start(self) -> None:
        try:
            await self.process.run(load_engine)
        except ImportError as error:
            await self.close()
            log.warning("The engine cannot be loaded: %s", error)
            raise EngineError("The engine can't be loaded on this machine.") from None

    async def _charged(self, job: Callable[[], T], requester: Requester) -> T:
        start = time.monotonic()
        try:
            return await self.process.run(job)
        finally:
            self._queue.charge(requester, time.monotonic() - start)

    async def close(self) -> None:
        await self.process.close()
