"""Sends each daily puzzle exactly once, with its thread, and shows a shared puzzle's solution when it closes."""

from dataclasses import replace
from datetime import date
from math import inf

import discord

from pippish.bot.connection.permissions import THREAD_NEEDS, missing
from pippish.bot.disclosure import gives_away, open_dailies_given_away, what_may_be_shown
from pippish.bot.errors import NotYetError, UnreachableError
from pippish.bot.logs import log_once
from pippish.bot.quizzes.selection import new_daily
from pippish.bot.records.puzzles import Mode, ServedPuzzle
from pippish.bot.records.schedule import Schedule, Status
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.work.queue import Lane
from pippish.render.words.markdown import as_plain_name, markdown

from ..practice.answers import answer_buttons, question_card
from ..practice.results import subject_of
from ..practice.wording import open_status, question_blocks
from ..shared.feature import Feature, place_in
from ..shared.message import Card
from .delivery import Courier, check_permissions, lasting_problem, may_mend_itself, owed_to_channel
from .outcomes import closed_card
from .status import what_to_do

_SECONDS_BETWEEN_CHECKS = 120


def _title(daily: ServedPuzzle, day: date) -> str:
    return f"Daily puzzle #{daily.number}, {day.day} {day:%B %Y}"


class Publisher(Feature, name="Pippish.Publisher"):
    async def cog_load(self) -> None:
        duties = self.services.duties
        duties.register(DutyKind.DAILY, self._post_when_due, in_order=True, gives_up_after=inf)
        duties.register(DutyKind.THREAD, self._start_thread, in_order=True)
        duties.register(DutyKind.CLOSE_DAILY, self._close, in_order=True)
        duties.register(DutyKind.CLOSE_VOTE, self._close)
        duties.register(DutyKind.TALLY, self._show_tally, gives_up_after=0)
        duties.register(DutyKind.STOPPED, self._tell_the_keeper, in_order=True)

    async def _post_when_due(self, duty: Duty, time: float) -> float | None:
        """A daily that is off or paused is owed again when an admin saves its schedule."""
        if not (found := await self.services.store.dailies.get(duty.server)):
            return None
        schedule, last = found
        schedule = await self.rechecked(schedule)
        if schedule.problem:
            return time + _SECONDS_BETWEEN_CHECKS if may_mend_itself(schedule.problem) else None
        if schedule.status(last, time) is Status.WAITING:
            return schedule.time_on(schedule.next_day(last, time))
        if schedule.status(last, time) is Status.DUE:
            is_posted = await self.post(schedule, time)
            return await self._post_when_due(duty, time) if is_posted else time + _SECONDS_BETWEEN_CHECKS
        return None

    async def rechecked(self, schedule: Schedule) -> Schedule:
        """Brings a stopped daily's problem up to date, and clears it if it has gone."""
        if not schedule.problem or not may_mend_itself(schedule.problem):
            return schedule
        try:
            check_permissions(
                await Courier(self.bot, self.services.pacer, schedule.server).reach(schedule.channel)
            )
            problem = None
        except UnreachableError as error:
            problem = str(error)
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
        async with self.services.pacer.request():
            channel = await self.bot.create_dm(discord.Object(duty.member))
        async with self.services.pacer.request():
            await channel.send(**card.to_send(), nonce=duty.id)

    async def post(self, schedule: Schedule, time: float) -> bool:
        """Posts today's puzzle, or stops the daily and returns False. Hold the server's line of duties."""
        try:
            await self._post(Courier(self.bot, self.services.pacer, schedule.server), schedule, time)
        except (UnreachableError, discord.HTTPException) as error:
            problem = lasting_problem(error)
            await self.services.store.dailies.note_problem(schedule, problem)
            log_once(f"Stopped the daily puzzle in server {schedule.server}", problem)
            return False
        return True

    async def _post(self, courier: Courier, schedule: Schedule, time: float) -> None:
        store, day = self.services.store, schedule.today(time)
        channel = await courier.reach(schedule.channel)
        check_permissions(channel)
        if (await what_may_be_shown(store, place_in(channel))).withheld:
            raise NotYetError
        if served := await store.dailies.post_of(schedule.server, day):
            if await self._adopt(courier, served):
                return
            served = await store.dailies.intend_again(schedule, day, served, time)
        else:
            served = await new_daily(self.services, schedule, day, time)
        card = await question_card(
            await subject_of(self.services, place_in(channel), served, Lane.UNASKED), served
        )
        role = courier.guild.get_role(schedule.role) if schedule.role else None
        post = await courier.send(channel, card, title=_title(served, day), role=role)
        await store.puzzles.note_sent(served.id, post.channel.id, post.id)

    async def _adopt(self, courier: Courier, served: ServedPuzzle) -> discord.Message | None:
        """Looks for a post whose sending was never recorded, and records it."""
        assert served.channel
        if post := await courier.find(served.channel, answer_buttons(served), served.served_at):
            await self.services.store.puzzles.note_sent(served.id, post.channel.id, post.id)
        return post

    async def _start_thread(self, duty: Duty, _: float) -> None:
        store = self.services.store
        daily = await store.puzzles.get(duty.server, duty.subject)
        if not daily or not daily.is_open or duty.kind not in await store.dailies.extras_wanted(duty.server):
            return
        assert daily.channel
        assert daily.message
        courier = Courier(self.bot, self.services.pacer, duty.server)
        channel = courier.guild.get_channel(daily.channel)
        if not isinstance(channel, discord.TextChannel):
            return  # A daily in a forum or a thread has its place to talk.
        if not missing(channel.permissions_for(courier.guild.me), THREAD_NEEDS):
            try:
                await courier.start_thread(
                    channel, daily.message, _title(daily, await store.history.day_of(daily))
                )
            except discord.HTTPException as error:
                log_once(f"Started no thread in server {duty.server}", lasting_problem(error))

    async def _show_tally(self, duty: Duty, _: float) -> None:
        """Says how many have answered. It holds the closing's line, so that it never overwrites a solution."""
        store, courier = self.services.store, Courier(self.bot, self.services.pacer, duty.server)
        closing = DutyKind.CLOSE_DAILY if duty.details.get("is_daily") else DutyKind.CLOSE_VOTE
        async with self.services.duties.line_for(closing, duty.server, duty.subject):
            served = await store.puzzles.get(duty.server, duty.subject)
            if not served or not served.is_open or not served.channel or not served.message:
                return
            blocks = question_blocks(served, open_status(served, len(await store.puzzles.votes(served.id))))
            found = await store.dailies.get(duty.server) if served.mode is Mode.DAILY else None
            role = f"<@&{found[0].role}>" if found and found[0].role else ""  # An edit pings nobody again.
            with owed_to_channel("A count of answers is waiting."):
                card = Card(markdown(blocks), buttons=answer_buttons(served)).with_notes(role)
                await courier.edit(await courier.reach(served.channel), served.message, card)

    async def _close(self, duty: Duty, time: float) -> float | None:
        """Marks the answers at once, and shows the solution as soon as that gives nothing away."""
        store = self.services.store
        if not (served := await store.puzzles.get(duty.server, duty.subject)):
            return None
        if served.is_open:
            await store.puzzles.close(served.id, time)
        if later_dailies := await open_dailies_given_away(store, duty.server, served.puzzle.position):
            return max(daily.closes_at or time for daily in later_dailies)
        if await self._gives_away_the_next(served, time):
            return time
        with owed_to_channel(f"A solution is waiting in <#{served.channel}>."):
            await self._show_solution(duty, served, time)
        return None

    async def _gives_away_the_next(self, served: ServedPuzzle, time: float) -> bool:
        """A daily closes just before the next goes out, which an admin may have given the same position."""
        dailies = self.services.store.dailies
        queued, found = await dailies.queue(served.server), await dailies.get(served.server)
        if not queued or not found or not gives_away(queued[0].position, served.puzzle):
            return False
        schedule, last = found
        return schedule.status(last, time) is Status.DUE

    async def _show_solution(self, duty: Duty, served: ServedPuzzle, time: float) -> None:
        store, courier = self.services.store, Courier(self.bot, self.services.pacer, duty.server)
        if not served.message and await self._adopt(courier, served):
            served = await store.puzzles.get(duty.server, served.id) or served
        if not served.channel or not served.message:
            return
        channel = courier.guild.get_channel_or_thread(served.channel) or await courier.reach(served.channel)
        subject = await subject_of(self.services, place_in(channel), served, Lane.UNASKED)
        if not subject.disclosure.withheld or not duty.attempts:  # A post that waits says so only once.
            await courier.edit(channel, served.message, await closed_card(subject, courier.guild, served))
        if subject.disclosure.withheld:
            if not duty.attempts:
                await store.duties.note_attempt(duty, channel.id, time)
            raise NotYetError
        if served.mode is Mode.DAILY:
            await store.duties.owe(DutyKind.RESULT, duty.server, served.id, served.closes_at or time)
