"""Tracks the work under way, so that a stop can finish it and leave no task behind."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import BusyError


class Shutdown:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopping = False

    @contextmanager
    def waits_for_this(self) -> Iterator[None]:
        """A stop waits for the current task to leave this block. Raises BusyError once a stop has begun."""
        current = asyncio.current_task()
        if self._stopping or current is None:
            raise BusyError
        self._tasks.add(current)
        try:
            yield
        finally:
            self._tasks.discard(current)

    async def finish(self, grace: float) -> None:
        """Takes no more work, and cancels whatever is not done within `grace` seconds."""
        self._stopping = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=grace)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
