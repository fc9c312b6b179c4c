"""Sends a daily's result and the week's best, each exactly once."""

from datetime import date

from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import NotYetError
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.work.queue import Lane

from ..practice.answers import subject_of
from ..shared.feature import Feature, now, place_in
from ..shared.message import Card
from .delivery import Channel, Courier, check_permissions, owed_to_channel
from .outcomes import daily_result_card
from .week import dates, week_card


class Announcer(Feature, name="Pippish.Announcer"):
    async def cog_load(self) -> None:
        for kind in (DutyKind.RESULT, DutyKind.WEEK):
            self.services.duties.register(kind, self._announce, in_order=True)

    async def _announce(self, duty: Duty, _: float) -> None:
        if duty.kind in await self.services.store.dailies.extras_wanted(duty.server):
            announce = self._result if duty.kind is DutyKind.RESULT else self._week
            with owed_to_channel("A result is waiting to be posted."):
                await announce(Courier(self.bot, self.services.pacer, duty.server), duty)

    async def _result(self, courier: Courier, duty: Duty) -> None:
        daily = await self.services.store.puzzles.get(duty.server, duty.subject)
        if not daily or not daily.channel:
            return
        channel = await courier.reach(daily.channel)
        subject = await subject_of(self.services, place_in(channel), daily, Lane.UNASKED)
        if subject.disclosure.withheld:
            raise NotYetError
        card = await daily_result_card(subject, courier.guild, daily)
        if await self._is_unsent(courier, duty, channel, card, other_than=daily.message):
            await courier.send(channel, card)

    async def _week(self, courier: Courier, duty: Duty) -> None:
        store, monday = self.services.store, date.fromordinal(duty.subject)
        week, found = await store.history.week(duty.server, monday), await store.dailies.get(duty.server)
        if not all(day.closed for day in week.days):
            raise NotYetError
        if not found or not week.best:
            return
        channel = await courier.reach(found[0].channel)
        disclosure = await what_may_be_shown(store, place_in(channel))
        if disclosure.withheld:
            raise NotYetError
        card = await week_card(self.services, courier.guild, disclosure, monday, week)
        if await self._is_unsent(courier, duty, channel, card):
            await courier.send(channel, card, title=f"Best of the week, {dates(monday)}")

    async def _is_unsent(
        self, courier: Courier, duty: Duty, channel: Channel, card: Card, other_than: int | None = None
    ) -> bool:
        """Looks for a post that may have arrived. If there is none, it records the attempt that is about to be made."""
        check_permissions(channel)
        where, since = duty.tried_in or channel.id, duty.tried_at or duty.due_at
        if self.services.duties.may_be_done(duty) and await courier.find(
            where, card.buttons, since, other_than=other_than
        ):
            return False
        await self.services.store.duties.note_attempt(duty, channel.id, now())
        return True
