"""Starts and stops the services, keeps the duties ticking, and clears up after a deleted channel or server."""

import asyncio
from math import inf

import discord
from discord.ext import commands, tasks

from pippish.bot.place import NO_SERVER
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.store.files import expire_safety_copies

from .shared.feature import Feature, now

_SECONDS_BETWEEN_CLEAN_UPS = 60 * 60
_SECONDS_FOR_A_READER = 20


class Upkeep(Feature, name="Pippish.Upkeep"):
    """This cog is removed first, so that the work under way is finished before the other cogs go."""

    async def cog_load(self) -> None:
        await self.services.analyst.warm_up()
        self.services.duties.register(DutyKind.STOCK, self.services.stock.fill, gives_up_after=inf)
        self.services.duties.register(DutyKind.CLEAN_UP, self._clean_up, gives_up_after=inf)
        # The hourly clean-up shows when the bot was last known to be running.
        if (last := await self.services.store.duties.find(DutyKind.CLEAN_UP, NO_SERVER, 0)) and last.due_at:
            await self.services.store.game_tables.give_back(
                max(now() - last.due_at + _SECONDS_BETWEEN_CLEAN_UPS, 0), now()
            )
        for kind in (DutyKind.STOCK, DutyKind.CLEAN_UP):
            await self.services.store.duties.owe(kind, NO_SERVER)

    async def cog_unload(self) -> None:
        self.ticker.cancel()
        await self.services.close()

    @tasks.loop(seconds=10)
    async def ticker(self) -> None:
        if self.bot.is_ready():
            self.services.duties.start_tick(now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.ticker()  # This catches up at once after an outage.
        for server in await self.services.store.servers.thought_present(self._own_id):
            left_while_we_were_down = self._is_on_our_shards(server) and not self.bot.get_guild(server)
            if left_while_we_were_down:
                await self.services.store.servers.note_removal(server, self._own_id, now())

    def _is_on_our_shards(self, server: int) -> bool:
        """A host may run only some of its shards in this process."""
        own = getattr(self.bot, "shard_ids", None) or [self.bot.shard_id]
        return own == [None] or (server >> 22) % (self.bot.shard_count or 1) in own

    async def _clean_up(self, _: Duty, time: float) -> float:
        store = self.services.store
        for server in await store.servers.expired(self._own_id, time):
            if self.bot.get_guild(server):
                await store.servers.note_presence(server, self._own_id)
            else:
                await store.servers.delete(server)
        await store.privacy.expire(time)
        await store.duties.owe(DutyKind.STOCK, NO_SERVER)  # A new daily needs its puzzle too.
        await asyncio.to_thread(expire_safety_copies, store.database.path)
        is_erased = await store.database.empty_the_log()
        return time + (_SECONDS_BETWEEN_CLEAN_UPS if is_erased else _SECONDS_FOR_A_READER)

    @property
    def _own_id(self) -> int:
        return self.bot.user.id if self.bot.user else 0

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget_channel(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._forget_channel(event.thread_id)

    async def _forget_channel(self, channel: int) -> None:
        await self.services.long_jobs.stop(lambda job: channel in (job.place.channel, job.place.parent))
        await self.services.store.reviews.discard_from(channel)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.store.servers.note_removal(guild.id, self._own_id, now())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        await self.services.store.servers.note_presence(guild.id, self._own_id)
