"""Everything that happens by the clock. The database is the schedule, so a restart loses nothing."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from functools import partial

import discord
from discord.ext import commands, tasks

from pippish.bot.services import Services
from pippish.bot.store.announcements import Extra
from pippish.bot.store.records import Mode

from ..shared.errors import log_once
from ..shared.feature import Feature, now
from .announcer import Announcer
from .publisher import Publisher
from .retries import Job, Retries, Task


class Scheduler(Feature, name="Pippish.Scheduler"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self._ticks: set[asyncio.Task[None]] = set()
        self._being_served: set[int] = set()
        self._announcer = Announcer(bot, services)
        self.publisher, self.retries = Publisher(bot, services), Retries(services)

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
        """Does whatever is due at this time. It never raises."""
        try:
            with self.services.shutdown.waits_for_this():  # Or a stop would close the database under it.
                await self._publish(time)
                await self._delete_departed_servers(time)
                await self.services.store.reviews.expire(time)
        except Exception as error:
            log_once("Reading the schedule", error)

    async def _publish(self, time: float) -> None:
        store, votes, dailies = self.services.store, [], defaultdict(list)
        for server, puzzle, mode in await store.puzzles.due_to_close(time):
            if mode is Mode.DAILY:
                dailies[server].append(puzzle)
            else:
                votes.append((server, puzzle))
        due = {
            schedule.server for schedule, last in await store.dailies.running() if schedule.is_due(last, time)
        }
        servers = {*dailies, *due, *await store.announcements.servers_owed(time)}
        await asyncio.gather(
            *(self._close(Task.CLOSE_VOTE, server, puzzle, time) for server, puzzle in votes),
            *(self._serve(server, dailies[server], time, posting=server in due) for server in servers),
        )

    async def _serve(self, server: int, closing: list[int], time: float, *, posting: bool) -> None:
        """In the order that a channel should read them. A step that fails holds up no later one."""
        if server in self._being_served:
            return
        self._being_served.add(server)
        try:
            for puzzle in closing:
                await self._close(Task.CLOSE_DAILY, server, puzzle, time)
            await self._announce(server, (Extra.RESULT, Extra.WEEK), time)
            if posting:
                await self.retries.run(Job(Task.POST, server), time, partial(self._post, server, time))
            await self._announce(server, (Extra.THREAD,), time)
        finally:
            self._being_served.remove(server)

    async def _close(self, task: Task, server: int, puzzle: int, time: float) -> None:
        await self.retries.run(
            Job(task, server, puzzle), time, partial(self.publisher.close, server, puzzle, time)
        )

    async def _post(self, server: int, time: float) -> None:
        await self.publisher.post_daily(server, time)

    async def _announce(self, server: int, kinds: Collection[Extra], time: float) -> None:
        for owed in await self.services.store.announcements.owed(server, time):
            if owed.kind in kinds:
                job = Job(Task.ANNOUNCE, server, (owed.kind, owed.subject))
                await self.retries.run(job, time, partial(self._announcer.announce, owed, time))

    async def _delete_departed_servers(self, time: float) -> None:
        servers = self.services.store.servers
        for server in await servers.expired(self._own_id, time):
            if self.bot.get_guild(server):
                await servers.note_presence(server)
            else:
                await servers.delete(server)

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
