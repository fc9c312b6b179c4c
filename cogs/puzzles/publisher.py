"""Sends each daily puzzle exactly once, and shows a shared puzzle's solution when it closes."""

import asyncio
import hashlib
from datetime import date
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from pippish.bot.connection.faults import may_pass
from pippish.bot.disclosure import open_dailies_given_away, what_may_be_shown
from pippish.bot.quizzes.schedule import Schedule
from pippish.bot.quizzes.selection import new_daily
from pippish.bot.services import Services
from pippish.bot.store.records import ServedPuzzle, Stage
from pippish.bot.work.queue import Lane

from ..shared.custom_ids import AnswerId
from ..shared.errors import log_once
from ..shared.feature import place_in
from .buttons import closed_card, question_card
from .delivery import Courier, GoneError, UnreachableError, check_permissions

_SOLUTION_KEPT_TRYING = 30 * 24 * 60 * 60  # Seconds.


class SolutionRefusedError(Exception):
    """A closed puzzle's post cannot be edited until an admin acts. The message says what is wrong."""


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
                return await self._post(guild, schedule, schedule.today(time), time)
            except (UnreachableError, discord.HTTPException) as error:
                problem = _lasting_problem(error)
                await dailies.note_problem(schedule, problem)
                log_once(f"Stopped the daily puzzle in server {server}", problem)
                return False

    async def _post(self, guild: discord.Guild, schedule: Schedule, day: date, time: float) -> bool:
        store, courier = self.services.store, Courier(guild, self.services.pacer)
        channel = await courier.reach(schedule.channel)
        check_permissions(channel)
        if (await what_may_be_shown(store, place_in(channel))).withheld:
            return False  # It is still owed, and goes out if the live match ends today.
        if served := await store.dailies.post_of(guild.id, day):
            if await self._adopt(courier, served):
                return True
            served = await store.dailies.intend_again(served, channel.id, time)
        else:
            served = await new_daily(self.services, schedule, day, time)
        post = await courier.send(
            channel,
            await question_card(self.services, place_in(channel), served, lane=Lane.UNASKED),
            title=f"Daily puzzle, {day.day} {day:%B %Y}",
            role=guild.get_role(schedule.role) if schedule.role else None,
            nonce=_nonce(served.id, channel.id),
        )
        await store.puzzles.note_sent(served.id, post.channel.id, post.id)
        return True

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
        """Takes no more answers, and shows the solution. If that must wait, it returns the time to wait for.

        Raises SolutionRefusedError if an admin must act first. Any other error may pass.
        """
        store = self.services.store
        served = await store.puzzles.get(server, puzzle)
        if served and served.stage is Stage.OPEN:
            await store.puzzles.close(puzzle, time)
        if not served or not (guild := self._available(server)):
            return None
        if later_dailies := await open_dailies_given_away(store, server, served.puzzle.position):
            return max(daily.closes_at or time for daily in later_dailies)
        await self._announce(guild, served, time)
        return None

    async def _announce(self, guild: discord.Guild, served: ServedPuzzle, time: float) -> None:
        store, courier = self.services.store, Courier(guild, self.services.pacer)
        try:
            if not served.message and await self._adopt(courier, served):
                served = await store.puzzles.get(guild.id, served.id) or served
            if served.channel and served.message:
                channel = guild.get_channel_or_thread(served.channel) or await courier.reach(served.channel)
                await courier.edit(
                    channel,
                    served.message,
                    await closed_card(self.services, guild, place_in(channel), served),
                )
        except (GoneError, discord.NotFound):
            pass  # The post has been deleted, and there is nowhere to show it.
        except (UnreachableError, discord.HTTPException) as error:
            problem = _lasting_problem(error)
            if time < (served.closes_at or time) + _SOLUTION_KEPT_TRYING:
                raise SolutionRefusedError(
                    f"A solution is waiting in <#{served.channel}>. {problem}"
                ) from None
        await store.puzzles.note_announced(served.id)


def _nonce(puzzle: int, channel: int) -> str:
    """Discord allows 25 characters, which the two IDs themselves would not fit."""
    return hashlib.sha256(f"{puzzle} {channel}".encode("ascii")).hexdigest()[:24]


def _lasting_problem(error: UnreachableError | discord.HTTPException) -> str:
    """The problem in words. An error that may pass is raised again, to be tried later."""
    if isinstance(error, UnreachableError):
        return str(error)
    if may_pass(error):
        raise error
    return f"Discord refused the post: {error.text.splitlines()[0] if error.text else error.status}."
