"""Decides which automatic replies to begin. Refusing one costs nothing, where answering it late wastes the work."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import BusyError

_MOST_IN_A_BURST = 120
_MOST_WHEN_OVERLOADED = 24  # This many can be done in a second or two.
_OVERLOAD_LASTS = 5  # It ends this many seconds after a reply last found no room.
_FRESH_FOR = 30  # Seconds.
_FRESH_WHEN_CROWDED = 2


class Admission:
    """Lets a burst wait its turn. When more keep coming than can be answered, it keeps the line short instead."""

    def __init__(self) -> None:
        self._under_way: Counter[int] = Counter()
        self._overloaded_until = 0.0

    @contextmanager
    def admitted(self, server: int) -> Iterator[float]:
        """Gives the time at which the reply will be too stale to begin. Raises BusyError if there is no room.

        No server gets more than half of the room.
        """
        now = asyncio.get_running_loop().time()
        overloaded = now < self._overloaded_until
        room = _MOST_WHEN_OVERLOADED if overloaded else _MOST_IN_A_BURST
        if self._under_way[server] >= room // 2:
            raise BusyError
        if self._under_way.total() >= room:
            self._overloaded_until = now + _OVERLOAD_LASTS
            raise BusyError
        crowded = overloaded or self._under_way.total() >= room // 2
        self._under_way[server] += 1
        try:
            yield now + (_FRESH_WHEN_CROWDED if crowded else _FRESH_FOR)
        finally:
            self._under_way -= Counter([server])
