"""Runs the engine in a process of its own, so that a crash or a hang costs one answer."""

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
_SECONDS_IN_THE_QUEUE = 120  # On a busy machine, the job ahead may take this long.


class Engine:
    def __init__(self, use: EngineUse, *, stays: bool, niceness: int) -> None:
        self._use = use
        # Searching the disk for each button would slow a reply.
        self._is_installed = bool(find_spec("bgsage"))
        self._queue = FairQueue(slots=1, most_waiting=16, most_per_server=8, deadline=_SECONDS_IN_THE_QUEUE)
        self._failed_start: TTLCache[str, str] = TTLCache(1, _SECONDS_BETWEEN_FAILED_STARTS)
        self.process = WorkerProcess(stays=stays, niceness=niceness)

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
            return await self._run_now(job, requester)

    async def _run_now(self, job: Callable[[], T], requester: Requester) -> T:
        try:
            if not self.process.started:
                await self.process.run(load_engine)
            try:
                return await self.process.run(job)
            finally:
                self._queue.charge(requester, self.process.seconds_used)
        except TimeoutError:
            raise EngineError("The engine took too long over that position.") from None
        except ImportError as error:
            await self.process.close()
            log.warning("The engine cannot be loaded: %s", error)
            self._failed_start["why"] = "The engine can't be loaded on this machine."
        except BrokenProcessPool as error:
            if not _ILLEGAL_INSTRUCTION.search(str(error)):
                raise EngineError("The engine stopped unexpectedly. Please try again.") from None
            self._failed_start["why"] = _NO_AVX2
        raise EngineError(self.why_unavailable)
