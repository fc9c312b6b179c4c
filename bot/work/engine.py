"""Runs the engine in processes of its own, so that a crash or a hang costs one answer."""

import logging
import re
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from importlib.util import find_spec
from typing import TypeVar

from cachetools import TTLCache

from pippish.backgammon.engine import load_engine

from ..config import EngineUse
from ..errors import EngineError
from .process import WorkerProcess
from .queue import FairQueue, Requester

log = logging.getLogger(__name__)

T = TypeVar("T")

# loky gives a worker's exit code only in its message. The number is Windows's.
_ILLEGAL_INSTRUCTION = re.compile("SIGILL|3221225501")
_NO_AVX2 = "The engine can't start on this machine; it needs a processor with AVX2."
_SECONDS_BETWEEN_FAILED_STARTS = 600
_MOST_WAITING = 24  # This many jobs may wait for each process.
_SECONDS_IN_THE_QUEUE = 120  # On a busy machine, the job ahead may take this long.


class Engine:
    def __init__(self, use: EngineUse, *, stays: bool, niceness: int, processes: int = 1) -> None:
        """A process starts when a job finds the others busy. If the engine `stays`, the first one never exits."""
        self._use = use
        # Searching the disk for each button would slow a reply.
        self._is_installed = bool(find_spec("bgsage"))
        self._queue = FairQueue(
            slots=processes,
            most_waiting=_MOST_WAITING * processes,
            most_per_server=_MOST_WAITING * processes // 2,
            deadline=_SECONDS_IN_THE_QUEUE,
        )
        self._failed_start: TTLCache[str, str] = TTLCache(1, _SECONDS_BETWEEN_FAILED_STARTS)
        self.processes = [
            WorkerProcess(stays=stays and number == 0, niceness=niceness) for number in range(processes)
        ]
        self._busy: set[WorkerProcess] = set()

    @property
    def why_unavailable(self) -> str | None:
        if self._use is EngineUse.OFF:
            return "The engine is turned off on this bot, so I can't judge contact positions."
        if not self._is_installed:
            return "The engine is not available on this machine, so I can't judge contact positions."
        return self._failed_start.get("why")

    def require(self) -> None:
        if self.why_unavailable:
            raise EngineError(self.why_unavailable)

    async def run(self, job: Callable[[], T], requester: Requester) -> T:
        """Raises EngineError if the engine is missing, crashes or hangs, and BusyError if its queue is full."""
        self.require()
        async with self._queue.slot(requester):
            process = next(each for each in self.processes if each not in self._busy)
            self._busy.add(process)
            try:
                return await self._run_in(process, job, requester)
            finally:
                self._busy.remove(process)

    async def close(self) -> None:
        for process in self.processes:
            await process.close()

    async def _run_in(self, process: WorkerProcess, job: Callable[[], T], requester: Requester) -> T:
        try:
            if not process.started:
                await process.run(load_engine)
            try:
                return await process.run(job)
            finally:
                self._queue.charge(requester, process.seconds_used)
        except TimeoutError:
            raise EngineError("The engine took too long over that position.") from None
        except ImportError as error:
            await process.close()
            log.warning("The engine cannot be loaded: %s", error)
            self._failed_start["why"] = "The engine can't be loaded on this machine."
        except BrokenProcessPool as error:
            if not _ILLEGAL_INSTRUCTION.search(str(error)):
                raise EngineError("The engine stopped unexpectedly. Please try again.") from None
            self._failed_start["why"] = _NO_AVX2
        raise EngineError(self.why_unavailable)
