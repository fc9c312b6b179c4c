"""Everything that happens by the clock. The database is the schedule, so a restart loses nothing."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext import commands, tasks

from pippish.bot.services import Services

from ..shared.errors import log_once
from ..shared.feature import Feature, now
from .publisher import Publisher

_AT_ONCE = 6


class Clock(Feature):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self._ticks: set[asyncio.Task[None]] = set()
        self._started: set[tuple[str, int]] = set()
        self.publisher = Publisher(bot, services)
        # Apart, so that a quiz closes on time however many dailies are going out.
        self._room = {"post": asyncio.Semaphore(_AT_ONCE), "close": asyncio.Semaphore(_AT_ONCE)}

    async def cog_load(self) -> None:
        self.ticker.start()  # Not in on_ready, which comes again after each reconnect.

    async def cog_unload(self) -> None:
        self.ticker.cancel()
        for tick in self._ticks:
            tick.cancel()
        await asyncio.gather(*self._ticks, return_exceptions=True)

    @tasks.loop(seconds=10)
    async def ticker(self) -> None:
        """Ticks overlap, so that a slow one cannot let a minute go by unseen, and one that fails ends no loop."""
        if self.bot.is_ready():
            tick = asyncio.create_task(self.tick(now()))
            self._ticks.add(tick)
            tick.add_done_callback(self._ticks.discard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.ticker()  # Catch up at once after an outage.

    async def tick(self, time: float) -> None:
        store = self.services.store
        try:
            closing, running = await store.puzzles.due_to_close(time), await store.dailies.running()
            await asyncio.gather(
                *(
                    self._once("close", puzzle, partial(self.publisher.close, server, puzzle, time))
                    for server, puzzle in closing
                ),
                *(
                    self._once(
                        "post", schedule.server, partial(self.publisher.post_daily, schedule.server, time)
                    )
                    for schedule, last in running
                    if ("post", schedule.server) not in self._started and schedule.is_due(last, time)
                ),
            )
            for server in await store.servers.expired(self._own_id, time):
                await (store.servers.note_presence if self.bot.get_guild(server) else store.servers.delete)(
                    server
                )
        except Exception as error:
            log_once("Reading the schedule", error)

    async def _once(self, job: str, key: int, work: Callable[[], Awaitable[object]]) -> None:
        """Runs work that no other tick has begun. If it fails, it is still due at the next tick."""
        if (job, key) in self._started:
            return
        self._started.add((job, key))
        try:
            async with self._room[job]:
                with self.services.in_hand.task():
                    await work()
        except Exception as error:
            log_once(f"Could not {job} a puzzle, and will try again", error)
        finally:
            self._started.remove((job, key))

    @property
    def _own_id(self) -> int:
        return self.bot.user.id if self.bot.user else 0

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.store.servers.note_removal(guild.id, self._own_id, now())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        await self.services.store.servers.note_presence(guild.id)
