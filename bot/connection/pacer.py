"""Keeps the bot's own requests under Discord's global limit, which discord.py does not pace."""

import asyncio

_BURST = 5


class Pacer:
    """Answers to interactions are exempt from the limit, and do not come through here."""

    def __init__(self, requests_a_second: int) -> None:
        self._interval = 1 / requests_a_second
        self._booked_until = 0.0

    async def wait(self) -> None:
        """Call before each request."""
        now = asyncio.get_running_loop().time()
        self._booked_until = max(self._booked_until, now) + self._interval
        if (delay := self._booked_until - now - _BURST * self._interval) > 0:
            await asyncio.sleep(delay)
