"""Sends each daily puzzle exactly once, with its thread."""

from dataclasses import replace
from datetime import date
from math import inf

import discord

from pippish.bot.connection.permissions import THREAD_NEEDS, missing
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import NotYetError, UnreachableError
from pippish.bot.logs import log_once
from pippish.bot.models.puzzles import ServedPuzzle
from pippish.bot.models.schedule import Schedule, Status
from pippish.bot.practice.selection import new_daily
from pippish.bot.store.duties import Duty, DutyKind
from pippish.render.words.markdown import as_plain_name

from ..practice.answers import question_card
from ..practice.results import subject_of
from ..shared.feature import place_in
from ..shared.message import Card
from ..shared.owed_posts import Poster, lasting_problem
from ..shared.sender import require_room_to_post
from .closer import adopt
from .status import what_to_do

_SECONDS_BETWEEN_CHECKS = 120


def _title(daily: ServedPuzzle, day: date) -> str:
    return f"Daily puzzle #{daily.number}, {day.day} {day:%B %Y}"


class Publisher(Poster, name="Pippish.Publisher"):
    async def cog_load(self) -> None:
        duties = self.services.duties
        duties.register(DutyKind.DAILY, self._post_when_due, in_order=True, gives_up_after=inf)
        duties.register(DutyKind.THREAD, self._start_thread, in_order=True)
        duties.register(DutyKind.STOPPED, self._tell_the_keeper, in_order=True)

    async def _post_when_due(self, duty: Duty, time: float) -> float | None:
        """A daily that is off or paused is owed again when an admin saves its schedule."""
        if not (found := await self.services.store.dailies.get(duty.server)):
            return None
        schedule, last = found
        schedule = await self.rechecked(schedule)
        if schedule.problem:
            return time + _SECONDS_BETWEEN_CHECKS if schedule.problem.mends_itself else None
        if schedule.status(last, time) is Status.WAITING:
            return schedule.time_on(schedule.next_day(last, time))
        if schedule.status(last, time) is Status.DUE:
            is_posted = await self.post(schedule, time)
            return await self._post_when_due(duty, time) if is_posted else time + _SECONDS_BETWEEN_CHECKS
        return None

    async def rechecked(self, schedule: Schedule) -> Schedule:
        """Brings a stopped daily's problem up to date, and clears it if it has gone."""
        if not schedule.problem or not schedule.problem.mends_itself:
            return schedule
        try:
            require_room_to_post(await self.sender.reach(schedule.server, schedule.channel))
            problem = None
        except UnreachableError as error:
            problem = lasting_problem(error)
        if problem != schedule.problem:
            await self.services.store.dailies.note_problem(schedule, problem)
        return replace(schedule, problem=problem)

    async def _tell_the_keeper(self, duty: Duty, time: float) -> None:
        """It is tried once, since a second DM would be worse than none."""
        found, guild = await self.services.store.dailies.get(duty.server), self.bot.get_guild(duty.server)
        if duty.attempts or not duty.member or not guild or not found or not found[0].problem:
            return
        await self.services.store.duties.note_attempt(duty, 0, time)
        card = Card(
            f"The daily puzzle in **{as_plain_name(guild.name)}** has stopped. {what_to_do(found[0].problem)}"
        )
        await self.sender.tell(duty.member, card, nonce=duty.id)

    async def post(self, schedule: Schedule, time: float) -> bool:
        """Posts today's puzzle, or stops the daily and returns False. Hold the server's line of duties."""
        try:
            await self._post(schedule, time)
        except (UnreachableError, discord.HTTPException) as error:
            problem = lasting_problem(error)
            await self.services.store.dailies.note_problem(schedule, problem)
            log_once(f"Stopped the daily puzzle in server {schedule.server}", problem.sentence)
            return False
        return True

    async def _post(self, schedule: Schedule, time: float) -> None:
        store, day = self.services.store, schedule.today(time)
        channel = await self.sender.reach(schedule.server, schedule.channel)
        require_room_to_post(channel)
        if (await what_may_be_shown(store, place_in(channel))).withheld:
            raise NotYetError
        if served := await store.dailies.post_of(schedule.server, day):
            if await adopt(self, served):
                return
            served = await store.dailies.intend_again(schedule, day, served, time)
        else:
            served = await new_daily(self.services, schedule, day, time)
        card = await question_card(await subject_of(self.context_in(channel), served), served)
        role = schedule.role if schedule.role and channel.guild.get_role(schedule.role) else None
        post = await self.sender.post(channel, replace(card, role=role), title=_title(served, day))
        await store.puzzles.note_sent(served.id, post.channel.id, post.id)

    async def _start_thread(self, duty: Duty, _: float) -> None:
        store = self.services.store
        daily = await store.puzzles.get(duty.server, duty.subject)
        if not daily or not daily.is_open or duty.kind not in await store.dailies.extras_wanted(duty.server):
            return
        assert daily.channel
        assert daily.message
        channel = self.sender.guild(duty.server).get_channel(daily.channel)
        if not isinstance(channel, discord.TextChannel):
            return  # A daily in a forum or a thread has its place to talk.
        if not missing(channel.permissions_for(channel.guild.me), THREAD_NEEDS):
            try:
                await self.sender.start_thread(
                    channel, daily.message, _title(daily, await store.history.day_of(daily))
                )
            except discord.HTTPException as error:
                log_once(f"Started no thread in server {duty.server}", lasting_problem(error).sentence)
