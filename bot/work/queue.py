"""The one queue for heavy work: bounded, with deadlines, and fair between servers."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import NamedTuple, Self

from ..errors import BusyError
from ..place import NO_SERVER, Place


class Lane(IntEnum):
    """Lower lanes go first."""

    ASKED = 0  # A member is waiting on a command or a button.
    UNASKED = 1  # Automatic replies and daily puzzles.


class Requester(NamedTuple):
    """Whose work it is, which decides its place in the queue."""

    server: int
    lane: Lane = Lane.ASKED

    @classmethod
    def at(cls, place: Place, lane: Lane = Lane.ASKED) -> Self:
        return cls(place.server, lane)


OPERATOR = Requester(NO_SERVER)
"""For the program's own work, and the command line's."""


class FairQueue:
    """A semaphore whose waiters take turns by server, so that a flood from one delays only itself."""

    def __init__(self, *, slots: int, most_waiting: int, most_per_server: int, deadline: float) -> None:
        self._free = slots
        self._most_waiting, self._most_per_server, self._deadline = most_waiting, most_per_server, deadline
        self._lanes: dict[Lane, dict[int, deque[asyncio.Future[None]]]] = {lane: {} for lane in Lane}

    @asynccontextmanager
    async def slot(self, requester: Requester) -> AsyncIterator[None]:
        """Raises BusyError at once if the lane is full, or later if no slot comes before the deadline."""
        if self._free:
            self._free -= 1
        else:
            await self._wait(self._lanes[requester.lane], requester.server)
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
