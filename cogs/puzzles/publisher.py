"""Sends each daily puzzle exactly once, and shows a shared puzzle's solution when it closes."""

import asyncio
from datetime import date
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from pippish.backgammon import analyse
from pippish.bot.disclosure import OPEN_DAILY, Place, what_may_be_shown
from pippish.bot.quizzes.schedule import Schedule
from pippish.bot.services import Services
from pippish.bot.store.records import Mode, Served
from pippish.bot.store.servers import DAY
from pippish.bot.work.queue import Lane

from ..shared.errors import log_once
from .delivery import Courier, UnreachableError, check_permissions, place_in
from .messages import AnswerButton, closed_card, question_card
from .selection import generated, given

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
            today = schedule.today(time)
            owed = schedule.next_day(last, time) == today
            due = not schedule.paused and schedule.is_due(last, time)
            if not (owed if early else due):
                return False
            try:
                await self._post(guild, schedule, today, time)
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
            served = await store.dailies.intend(day, await self._make_daily(schedule, day, time))
        post = await courier.send(
            channel,
            await question_card(served, self.services, place_in(channel), lane=Lane.UNASKED),
            title=f"Daily puzzle, {day.day} {day:%B %Y}",
            role=guild.get_role(schedule.role) if schedule.role else None,
            nonce=f"daily-{served.id}-{channel.id % 10**6}",
        )
        await store.puzzles.note_sent(served.id, post.channel.id, post.id)

    async def _make_daily(self, schedule: Schedule, day: date, time: float) -> Served:
        dailies = self.services.store.dailies
        queued, seed = await dailies.queue(schedule.server), await dailies.seed(schedule.server, day)
        made = await self.services.workers.run(
            lambda: given(analyse(queued[0])) if queued else generated(seed, schedule.kind, schedule.level),
            server=schedule.server,
            lane=Lane.UNASKED,
        )
        return Served(
            server=schedule.server,
            mode=Mode.DAILY,
            served_at=time,
            channel=schedule.channel,
            closes_at=time + DAY,
            **made,
        )

    async def _adopt(self, courier: Courier, served: Served) -> discord.Message | None:
        """Look for a post whose sending was never recorded, and record it."""
        assert served.channel
        try:
            channel = await courier.reach(served.channel)
            check_permissions(channel)
        except UnreachableError:
            return None  # The daily has moved, and its old channel is beyond the bot's reach.
        if post := await courier.find(channel, AnswerButton(served.id, 0).custom_id, served.served_at):
            await self.services.store.puzzles.note_sent(served.id, post.channel.id, post.id)
        return post

    async def close(self, server: int, puzzle: int, time: float) -> None:
        puzzles = self.services.store.puzzles
        served = await puzzles.get(server, puzzle)
        if served and served.is_open:
            await puzzles.close(puzzle, time)
        if not served or not (guild := self._available(server)):
            return
        if (
            await what_may_be_shown(self.services, Place(server, 0), served.puzzle.position)
        ).withheld == OPEN_DAILY:
            return  # Its solution would give a later daily away, so it waits for that one to close.
        courier = Courier(guild, self.services.pacer)
        try:
            if not served.message and await self._adopt(courier, served):
                served = await puzzles.get(server, puzzle) or served
            if served.channel and served.message:
                channel = guild.get_channel_or_thread(served.channel) or await courier.reach(served.channel)
                await courier.edit(
                    channel, served.message, await closed_card(served, self.services, place_in(channel))
                )
        except (UnreachableError, discord.HTTPException) as error:
            log_once(f"Could not show a solution in server {server}", _lasting_problem(error))
        await puzzles.note_announced(puzzle)


def _lasting_problem(error: UnreachableError | discord.HTTPException) -> str:
    """The problem in words. An error that may pass is raised again, to be tried at the next tick."""
    if isinstance(error, UnreachableError):
        return str(error)
    if error.status >= 500 or error.status == _TRY_AGAIN:
        raise error
    return f"Discord refused the post: {error.text.splitlines()[0] if error.text else error.status}."
