"""Sends what follows a daily exactly once: its thread, its result, and the week's best."""

from datetime import date

import discord
from discord.ext import commands

from pippish.bot.connection.permissions import THREAD_NEEDS, missing
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.services import Services
from pippish.bot.store.announcements import Announcement, Extra
from pippish.bot.store.records import Stage
from pippish.bot.work.queue import Lane

from ..shared.errors import log_once
from ..shared.feature import place_in
from ..shared.message import Card
from .cards import subject_of
from .delivery import (
    Channel,
    Courier,
    GoneError,
    PostRefusedError,
    UnreachableError,
    available,
    check_permissions,
    lasting_problem,
)
from .outcomes import daily_result_card
from .publisher import KEPT_TRYING, daily_title
from .week import dates, week_card

_BETWEEN_LOOKS = 60  # Seconds.


class NotYetError(Exception):
    """It would give something away, or what it reports is not over."""


class Announcer:
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self._bot, self._services, self._store = bot, services, services.store

    async def announce(self, owed: Announcement, time: float) -> float | None:
        """If it must wait, it returns the time to wait for.

        Raises PostRefusedError if an admin must act first. Any other error may pass.
        """
        if (
            owed.kind in await self._store.announcements.wanted(owed.server)
            and time < owed.due_at + KEPT_TRYING
        ):
            if not (guild := available(self._bot, owed.server)):
                return time + _BETWEEN_LOOKS
            send = {Extra.THREAD: self._thread, Extra.RESULT: self._result, Extra.WEEK: self._week}[owed.kind]
            try:
                await send(guild, owed, time)
            except NotYetError:
                return time + _BETWEEN_LOOKS
            except (GoneError, discord.NotFound):
                pass  # There is nowhere left to send it.
            except (UnreachableError, discord.HTTPException) as error:
                problem = lasting_problem(error)
                if owed.kind is not Extra.THREAD:
                    raise PostRefusedError(f"A result is waiting to be posted. {problem}") from None
                log_once(f"Started no thread in server {owed.server}", problem)
        await self._store.announcements.settle(owed)
        return None

    async def _thread(self, guild: discord.Guild, owed: Announcement, _: float) -> None:
        daily = await self._store.puzzles.get(owed.server, owed.subject)
        if not daily or not daily.channel or not daily.message or daily.stage is not Stage.OPEN:
            return
        channel = guild.get_channel(daily.channel)  # A daily in a forum or a thread has its place to talk.
        if isinstance(channel, discord.TextChannel) and not missing(
            channel.permissions_for(guild.me), THREAD_NEEDS
        ):
            name = daily_title(await self._store.history.day_of(daily))
            await self._courier(guild).start_thread(channel, daily.message, name)

    async def _result(self, guild: discord.Guild, owed: Announcement, time: float) -> None:
        daily = await self._store.puzzles.get(owed.server, owed.subject)
        if not daily or not daily.channel:
            return
        channel = await self._courier(guild).reach(daily.channel)
        subject = await subject_of(self._services, place_in(channel), daily, Lane.UNASKED)
        if subject.disclosure.withheld:
            raise NotYetError
        card = await daily_result_card(subject, guild, daily)
        await self._send_once(owed, channel, card, time, other_than=daily.message)

    async def _week(self, guild: discord.Guild, owed: Announcement, time: float) -> None:
        monday, found = date.fromordinal(owed.subject), await self._store.dailies.get(owed.server)
        week = await self._store.history.week(owed.server, monday)
        if not all(day.closed for day in week.days):
            raise NotYetError
        if not found or not week.best:
            return
        channel = await self._courier(guild).reach(found[0].channel)
        disclosure = await what_may_be_shown(self._store, place_in(channel))
        if disclosure.withheld:
            raise NotYetError
        card = await week_card(self._services, guild, disclosure, monday, week)
        await self._send_once(owed, channel, card, time, title=f"Best of the week, {dates(monday)}")

    async def _send_once(
        self,
        owed: Announcement,
        channel: Channel,
        card: Card,
        time: float,
        *,
        title: str = "",
        other_than: int | None = None,
    ) -> None:
        """As with a daily, the attempt is recorded first, and one that is in doubt is looked for."""
        courier, button = self._courier(channel.guild), card.buttons[0]
        check_permissions(channel)
        if (
            owed.tried_in
            and owed.tried_at
            and await courier.find(owed.tried_in, button, owed.tried_at, other_than=other_than)
        ):
            return
        await self._store.announcements.intend(owed, channel.id, time)
        await courier.send(channel, card, title=title)

    def _courier(self, guild: discord.Guild) -> Courier:
        return Courier(guild, self._services.pacer)
