"""Sends each daily puzzle exactly once, and shows a shared puzzle's solution when it closes."""

import asyncio
from datetime import date
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from pippish.bot.disclosure import open_dailies_given_away, what_may_be_shown
from pippish.bot.quizzes.schedule import Schedule, Status
from pippish.bot.quizzes.selection import new_daily
from pippish.bot.services import Services
from pippish.bot.store.records import ServedPuzzle, Stage
from pippish.bot.work.queue import Lane

from ..shared.errors import log_once
from ..shared.feature import place_in
from .cards import answer_buttons, question_card, subject_of
from .delivery import (
    Courier,
    GoneError,
    PostRefusedError,
    UnreachableError,
    available,
    check_permissions,
    lasting_problem,
)
from .outcomes import closed_card

KEPT_TRYING = 30 * 24 * 60 * 60  # Seconds.


def daily_title(day: date) -> str:
    return f"Daily puzzle, {day.day} {day:%B %Y}"


class Publisher:
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self.bot, self.services = bot, services
        self._posting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def post_daily(self, server: int, time: float, *, early: bool = False) -> bool:
        """Posts today's puzzle if it is still owed, and says whether it did."""
        dailies = self.services.store.dailies
        async with self._posting.setdefault(server, asyncio.Lock()):
            guild, found = available(self.bot, server), await dailies.get(server)
            if not guild or not found:
                return False
            schedule, last = found
            due = not schedule.paused and schedule.is_due(last, time)
            if not due and not (early and schedule.owes_today(last, time)):
                return False
            try:
                return await self._post(guild, schedule, schedule.today(time), time)
            except (UnreachableError, discord.HTTPException) as error:
                problem = lasting_problem(error)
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
            served = await store.dailies.intend_again(schedule, day, served, time)
        else:
            served = await new_daily(self.services, schedule, day, time)
        card = await question_card(
            await subject_of(self.services, place_in(channel), served, Lane.UNASKED), served
        )
        role = guild.get_role(schedule.role) if schedule.role else None
        post = await courier.send(channel, card, title=daily_title(day), role=role)
        await store.puzzles.note_sent(served.id, post.channel.id, post.id)
        return True

    async def _adopt(self, courier: Courier, served: ServedPuzzle) -> discord.Message | None:
        """Look for a post whose sending was never recorded, and record it."""
        assert served.channel
        if post := await courier.find(served.channel, answer_buttons(served)[0], served.served_at):
            await self.services.store.puzzles.note_sent(served.id, post.channel.id, post.id)
        return post

    async def close(self, server: int, puzzle: int, time: float) -> float | None:
        """Takes no more answers, and shows the solution. If that must wait, it returns the time to wait for.

        Raises PostRefusedError if an admin must act first. Any other error may pass.
        """
        store = self.services.store
        served = await store.puzzles.get(server, puzzle)
        if served and served.stage is Stage.OPEN:
            await store.puzzles.close(puzzle, time)
        if not served or not (guild := available(self.bot, server)):
            return None
        if later_dailies := await open_dailies_given_away(store, server, served.puzzle.position):
            return max(daily.closes_at or time for daily in later_dailies)
        if await self._gives_away_the_next(served, time):
            return time
        await self._announce(guild, served, time)
        return None

    async def _gives_away_the_next(self, served: ServedPuzzle, time: float) -> bool:
        """A daily closes just before the next goes out, which an admin may have given the same checkers."""
        dailies = self.services.store.dailies
        queued, found = await dailies.queue(served.server), await dailies.get(served.server)
        if not queued or not found or set(queued[0].position.sides) != set(served.puzzle.position.sides):
            return False
        schedule, last = found
        return schedule.status(last, time) is Status.DUE

    async def _announce(self, guild: discord.Guild, served: ServedPuzzle, time: float) -> None:
        store, courier = self.services.store, Courier(guild, self.services.pacer)
        shown = False
        try:
            if not served.message and await self._adopt(courier, served):
                served = await store.puzzles.get(guild.id, served.id) or served
            if served.channel and served.message:
                channel = guild.get_channel_or_thread(served.channel) or await courier.reach(served.channel)
                subject = await subject_of(self.services, place_in(channel), served, Lane.UNASKED)
                await courier.edit(channel, served.message, await closed_card(subject, guild, served))
                shown = True
        except (GoneError, discord.NotFound):
            pass  # The post has been deleted, and there is nowhere to show it.
        except (UnreachableError, discord.HTTPException) as error:
            problem = lasting_problem(error)
            if time < (served.closes_at or time) + KEPT_TRYING:
                raise PostRefusedError(f"A solution is waiting in <#{served.channel}>. {problem}") from None
        await store.puzzles.note_announced(served, shown=shown)
