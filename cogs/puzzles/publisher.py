"""Sends each daily puzzle exactly once, and shows a shared puzzle's solution when it closes."""

import asyncio
from datetime import date
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from pippish.bot.disclosure import open_dailies_given_away
from pippish.bot.quizzes.schedule import Schedule
from pippish.bot.quizzes.selection import new_daily
from pippish.bot.services import Services
from pippish.bot.store.records import ServedPuzzle, Stage
from pippish.bot.work.queue import Lane

from ..shared.custom_ids import AnswerId
from ..shared.errors import log_once
from ..shared.feature import place_in
from .buttons import closed_card, question_card
from .delivery import Courier, UnreachableError, check_permissions

_TRY_AGAIN = 429  # Any other 4xx is final.


class Publisher:
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self.bot, self.services = bot, services
        self._posting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _available(self, server: int) -> discord.Guild | None:
        """A server can be missing because of an outage or another token, which is nobody's fault to record."""
        guild = self.bot.get_guild(server)
        return guild if guild and not guild.unavailable else None

    async def post_daily(self, server: int, time: float, *, early: bool = False) -> bool:
        """Posts today's puzzle if it is still owed, and says whether it did."""
        dailies = self.services.store.dailies
        async with self._posting.setdefault(server, asyncio.Lock()):
            guild, found = self._available(server), await dailies.get(server)
            if not guild or not found:
                return False
            schedule, last = found
            due = not schedule.paused and schedule.is_due(last, time)
            if not due and not (early and schedule.owes_today(last, time)):
                return False
            try:
                await self._post(guild, schedule, schedule.today(time), time)
            except (UnreachableError, discord.HTTPException) as error:
                problem = _lasting_problem(error)
                await dailies.note_problem(schedule, problem)
                log_once(f"Stopped the daily puzzle in server {server}", problem)
                return False
            return True

    async def _post(self, guild: discord.Guild, schedule: Schedule, day: date, time: float) -> None:
        store, courier = self.services.store, Courier(guild, self.services.pacer)
        channel = await courier.reach(schedule.channel)
        check_permissions(channel)
        if served := await store.dailies.post_of(guild.id, day):
            if await self._adopt(courier, served):
                return
            served = await store.dailies.intend_again(served, channel.id, time)
        else:
            served = await new_daily(self.services, schedule, day, time)
        post = await courier.send(
            channel,
            await question_card(self.services, place_in(channel), served, lane=Lane.UNASKED),
            title=f"Daily puzzle, {day.day} {day:%B %Y}",
            role=guild.get_role(schedule.role) if schedule.role else None,
            nonce=f"daily-{served.id}-{channel.id % 10**6}",
        )
        await store.puzzles.note_sent(served.id, post.channel.id, post.id)

    async def _adopt(self, courier: Courier, served: ServedPuzzle) -> discord.Message | None:
        """Look for a post whose sending was never recorded, and record it."""
        assert served.channel
        try:
            channel = await courier.reach(served.channel)
            check_permissions(channel)
        except UnreachableError:
            return None  # The daily has moved, and its old channel is beyond the bot's reach.
        if post := await courier.find(channel, str(AnswerId(served.id, 0)), served.served_at):
            await self.services.store.puzzles.note_sent(served.id, post.channel.id, post.id)
        return post

    async def close(self, server: int, puzzle: int, time: float) -> float | None:
        """Takes no more answers, and shows the solution. If that must wait, it returns the time to wait for."""
        store = self.services.store
        served = await store.puzzles.get(server, puzzle)
        if served and served.stage is Stage.OPEN:
            await store.puzzles.close(puzzle, time)
        if not served or not (guild := self._available(server)):
            return None
        if later_dailies := await open_dailies_given_away(store, server, served.puzzle.position):
            return max(daily.closes_at or time for daily in later_dailies)
        await self._announce(guild, served)
        return None

    async def _announce(self, guild: discord.Guild, served: ServedPuzzle) -> None:
        store, courier = self.services.store, Courier(guild, self.services.pacer)
        try:
            if not served.message and await self._adopt(courier, served):
                served = await store.puzzles.get(guild.id, served.id) or served
            if served.channel and served.message:
                channel = guild.get_channel_or_thread(served.channel) or await courier.reach(served.channel)
                await courier.edit(
                    channel, served.message, await closed_card(store, place_in(channel), served)
                )
        except (UnreachableError, discord.HTTPException) as error:
            log_once(f"Could not show a solution in server {guild.id}", _lasting_problem(error))
        await store.puzzles.note_announced(served.id)


def _lasting_problem(error: UnreachableError | discord.HTTPException) -> str:
    """The problem in words. An error that may pass is raised again, to be tried at the next tick."""
    if isinstance(error, UnreachableError):
        return str(error)
    if error.status >= 500 or error.status == _TRY_AGAIN:
        raise error
    return f"Discord refused the post: {error.text.splitlines()[0] if error.text else error.status}."
