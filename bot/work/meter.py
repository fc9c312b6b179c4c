"""Keeps count of the work that each member and server has lately caused."""

import time

from cachetools import LRUCache

_REMEMBERED = 20_000


class Meter:
    """A leaky bucket for each key: seconds of work go in, and drain away at a steady rate."""

    def __init__(self, *, drain: float) -> None:
        self._drain = drain  # This many seconds of work drain each second.
        self._empty_at: LRUCache[int, float] = LRUCache(_REMEMBERED)

    def charge(self, key: int, seconds: float) -> None:
        now = time.monotonic()
        self._empty_at[key] = max(self._empty_at.get(key, now), now) + seconds / self._drain

    def level(self, key: int) -> float:
        """Returns the seconds of work that have not yet drained."""
        return max(self._empty_at.get(key, 0) - time.monotonic(), 0) * self._drain
