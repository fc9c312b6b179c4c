"""Runs the engine in a process of its own, so that a crash or a hang costs one answer."""

from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib.util import find_spec

from pippish.backgammon import Analysis, Position
from pippish.backgammon.engine import engine_analysis, load_engine
from pippish.backgammon.plays import Play

from ..errors import EngineError
from .process import WorkerProcess
from .queue import FairQueue, Requester


class Engine:
    def __init__(self) -> None:
        self._queue = FairQueue(slots=1, most_waiting=8, most_per_server=3, deadline=15)
        self.process = WorkerProcess()

    async def analyse(self, position: Position, requester: Requester, including: Play | None) -> Analysis:
        """Raises EngineError if the engine is missing, crashes or hangs, and BusyError if its queue is full."""
        if not find_spec("bgsage"):
            raise EngineError(
                "The engine is not available on this kind of machine, so I can't judge contact positions."
            )
        async with self._queue.slot(requester):
            try:
                if not self.process.started:
                    await self._start()
                return await self.process.run(partial(engine_analysis, position, including))
            except TimeoutError:
                raise EngineError("The engine took too long over that position.") from None
            except BrokenProcessPool:
                raise EngineError("The engine stopped unexpectedly. Please try again.") from None

    async def _start(self) -> None:
        try:
            await self.process.run(load_engine)
        except (BrokenProcessPool, ImportError) as error:
            await self.close()
            raise EngineError(
                "The engine can't start on this machine; it needs a processor with AVX2."
            ) from error

    async def close(self) -> None:
        await self.process.close()
