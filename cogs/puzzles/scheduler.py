"""Everything that happens by the clock. The database is the schedule, so a restart loses nothing."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import StrEnum
from functools import partial

import discord
from discord.ext import commands, tasks

from pippish.bot.connection.faults import BackOff
from pippish.bot.errors import HeldBackError
from pippish.bot.services import Services

from ..shared.errors import log_once
from ..shared.feature import Feature, now
from .publisher import Publisher, SolutionRefusedError

_AT_ONCE = 6
_LONGEST_WAIT = 15 * 60  # Seconds.


class _Job(StrEnum):
    POST = "post"  # Keyed by server.
    CLOSE = "close"  # Keyed by puzzle.


class Scheduler(Feature, name="Pippish.Scheduler"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self._ticks: set[asyncio.Task[None]] = set()
        self._started: set[tuple[_Job, int]] = set()
        self._solution_waits_until: dict[int, float] = {}
        self._failing: dict[tuple[_Job, int], BackOff] = {}
        self._refused_solutions: dict[int, tuple[int, str]] = {}  # By puzzle: its server, and the problem.
        self.publisher = Publisher(bot, services)
        # Apart, so that a quiz closes on time however many dailies are going out.
        self._room = {job: asyncio.Semaphore(_AT_ONCE) for job in _Job}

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
            await asyncio.gather(self._close_puzzles(time), self._post_dailies(time))
            await self._delete_departed_servers(time)
        except Exception as error:
            log_once("Reading the schedule", error)

    async def _close_puzzles(self, time: float) -> None:
        closings = [
            self._once(_Job.CLOSE, puzzle, time, partial(self._close, server, puzzle, time))
            for server, puzzle in await self.services.store.puzzles.due_to_close(time)
            if self._solution_waits_until.get(puzzle, time) <= time
        ]
        await asyncio.gather(*closings)

    async def _close(self, server: int, puzzle: int, time: float) -> None:
        self._solution_waits_until.pop(puzzle, None)
        try:
            later = await self.publisher.close(server, puzzle, time)
        except SolutionRefusedError as error:
            self._refused_solutions[puzzle] = server, str(error)
            raise
        self._refused_solutions.pop(puzzle, None)
        if later:
            self._solution_waits_until[puzzle] = later

    def refused_solutions(self, server: int) -> list[str]:
        """Why a server's closed puzzles have not shown their solutions."""
        return list(dict.fromkeys(why for where, why in self._refused_solutions.values() if where == server))

    def try_again_soon(self, server: int) -> None:
        """For when an admin may have put something right."""
        self._failing.pop((_Job.POST, server), None)
        for puzzle, (where, _) in self._refused_solutions.items():
            if where == server:
                self._failing.pop((_Job.CLOSE, puzzle), None)

    async def _post_dailies(self, time: float) -> None:
        posts = [
            self._once(
                _Job.POST, schedule.server, time, partial(self.publisher.post_daily, schedule.server, time)
            )
            for schedule, last in await self.services.store.dailies.running()
            if (_Job.POST, schedule.server) not in self._started and schedule.is_due(last, time)
        ]
        await asyncio.gather(*posts)

    async def _delete_departed_servers(self, time: float) -> None:
        servers = self.services.store.servers
        for server in await servers.expired(self._own_id, time):
            if self.bot.get_guild(server):
                await servers.note_presence(server)
            else:
                await servers.delete(server)

    async def _once(self, job: _Job, key: int, time: float, work: Callable[[], Awaitable[object]]) -> None:
        """Runs work that no other tick has begun. It is tried again at once after one failure, then less and less."""
        failing = self._failing.get((job, key))
        if (job, key) in self._started or (failing and time < failing.until):
            return
        self._started.add((job, key))
        try:
            async with self._room[job]:
                with self.services.shutdown.waits_for_this():
                    if job is _Job.CLOSE or not self.services.pacer.holding_back:
                        await work()
                        self._failing.pop((job, key), None)
        except HeldBackError:
            pass  # The pacer is backing off for everyone.
        except Exception as error:
            cause = str(error) if isinstance(error, SolutionRefusedError) else error
            log_once(f"Could not {job} a puzzle, and will try again", cause)
            if failing:
                failing.note_failure(time)
            else:
                self._failing[job, key] = BackOff(first=20, longest=_LONGEST_WAIT)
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
