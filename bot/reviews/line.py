"""The line of matches that wait to be reviewed, one at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from ..errors import BusyError, RefusalError
from ..place import NO_SERVER, Place

_MOST_WAITING = 40
_MOST_PER_SERVER = 10


class ReviewLine:
    def __init__(self) -> None:
        self._waiting: list[Place] = []  # The first is being reviewed.
        self._moved = asyncio.Event()

    @asynccontextmanager
    async def turn(
        self, place: Place, waiting_behind: Callable[[int], Awaitable[None]]
    ) -> AsyncIterator[None]:
        """Raises RefusalError if this member is already in line, and BusyError if there is no room."""
        self._join(place)
        try:
            while ahead := self._waiting.index(place):
                moved = self._moved
                await waiting_behind(ahead)
                await moved.wait()
            yield
        finally:
            self._waiting.remove(place)
            self._wake_everyone()

    def require_room(self, place: Place) -> None:
        if any(each.member == place.member for each in self._waiting):
            raise RefusalError("You have a review under way already. Try again when it has finished.")
        from_here = 0 if place.server == NO_SERVER else _from_server_of(place, self._waiting)
        if len(self._waiting) >= _MOST_WAITING or from_here >= _MOST_PER_SERVER:
            raise BusyError

    def _join(self, place: Place) -> None:
        """Servers take turns: a server's second match goes behind every other server's first."""
        self.require_room(place)
        own_round, joins_at = _from_server_of(place, self._waiting), 0
        for at, other in enumerate(self._waiting):
            if _from_server_of(other, self._waiting[:at]) <= own_round:
                joins_at = at + 1
        self._waiting.insert(joins_at, place)
        self._wake_everyone()

    def _wake_everyone(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()


def _from_server_of(place: Place, places: list[Place]) -> int:
    return sum(each.server == place.server for each in places)
