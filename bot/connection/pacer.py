"""Keeps the bot's own requests under Discord's global limit, which discord.py does not pace."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from ..errors import HeldBackError
from .faults import BackOff, refuses_everything

_BURST = 5
_FIRST_WAIT, _LONGEST_WAIT = 8, 15 * 60  # Seconds.


class Pacer:
    """Answers to interactions are exempt from the limit, and do not come through here."""

    def __init__(self, requests_a_second: int) -> None:
        self._interval = 1 / requests_a_second
        self._booked_until = 0.0
        self._refused: BackOff | None = None

    @property
    def holding_back(self) -> bool:
        """This is true while Discord refuses everything, when asking again would only prolong a ban."""
        return self._refused is not None and asyncio.get_running_loop().time() < self._refused.until

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Wrap each request in this, which waits for its turn. Raises HeldBackError while `holding_back`."""
        if not self.holding_back:
            await self.wait()
        if self.holding_back:
            raise HeldBackError("Discord is refusing this token or address, so requests are paused")
        try:
            yield
        except discord.HTTPException as error:
            if refuses_everything(error) and not self.holding_back:
                self._hold_back(error)
            raise
        if not self.holding_back:
            self._refused = None

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        self._booked_until = max(self._booked_until, now) + self._interval
        if (delay := self._booked_until - now - _BURST * self._interval) > 0:
            await asyncio.sleep(delay)

    def _hold_back(self, error: discord.HTTPException) -> None:
        asked = getattr(error.response, "headers", {}).get("Retry-After", "")
        self._refused = self._refused or BackOff(first=_FIRST_WAIT, longest=_LONGEST_WAIT)
        self._refused.note_failure(
            asyncio.get_running_loop().time(), at_least=int(asked) if asked.isdigit() else 0
        )
