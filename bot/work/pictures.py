"""Reads pictures in a process of its own, which starts for the first one and exits when it is idle."""

from concurrent.futures.process import BrokenProcessPool
from functools import partial

from pippish.vision import PictureError, Seen, read_picture

from .process import WorkerProcess
from .queue import FairQueue, Requester

_NICENESS = 5


class PictureReader:
    def __init__(self) -> None:
        self._queue = FairQueue(slots=1, most_waiting=12, most_per_server=4, deadline=30)
        self._process = WorkerProcess(stays=False, niceness=_NICENESS)

    async def read(self, contents: bytes, requester: Requester) -> Seen:
        """Raises PictureError if there is no board, and BusyError if the queue is full."""
        async with self._queue.slot(requester):
            try:
                return await self._process.run(partial(read_picture, contents))
            except (TimeoutError, BrokenProcessPool):
                raise PictureError("I failed to read that picture. Try a smaller one.") from None
            finally:
                self._queue.charge(requester, self._process.seconds_used)

    async def close(self) -> None:
        await self._process.close()
