"""`pippish run`."""

import asyncio

from .client import PippishBot
from .config import read_token


def run() -> int:
    asyncio.run(_serve(read_token()))
    return 0


async def _serve(token: str) -> None:
    async with PippishBot() as bot:
        await bot.start(token)
