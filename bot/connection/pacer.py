"""Keeps the bot's own requests under Discord's 50 a second, which discord.py does not pace."""

import asyncio

_RATE = 38  # With the burst, this leaves room for retries and for jitter on the way.
_BURST = 5


class Pacer:
    """Answers to interactions are exempt from the limit, and do not come through here."""

    def __init__(self) -> None:
        self._booked_until = 0.0

    async def wait(self) -> None:
        """Call before each request."""
        now = asyncio.get_running_loop().time()
        self._booked_until = max(self._booked_until, now) + 1 / _RATE
        if (delay := self._booked_until - now - _BURST / _RATE) > 0:
            await asyncio.sleep(delay)
