"""Runs each competition by itself: its start, its deadlines, its announcements and its one current table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from zlib import crc32

import discord

from pippish.bot.club.ladder import Ladder
from pippish.bot.context import Context
from pippish.bot.models.competitions import Competition
from pippish.bot.place import Place
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.work.queue import Lane

from ..shared.message import Card
from ..shared.owed_posts import Poster, owed_to_channel
from .competition_cards import competition_card, pairings_card, winners_card


class Organiser(Poster, name="Pippish.Organiser"):
    async def cog_load(self) -> None:
        self.services.duties.register(DutyKind.COMPETITION, self._attend)

    async def _attend(self, duty: Duty, time: float) -> float | None:
        if not (competition := await self.services.store.competitions.get(duty.server, duty.subject)):
            return None
        context = Context.at(self.services, Place(duty.server, competition.channel), Lane.UNASKED)
        if not competition.round and not competition.is_over and time >= competition.deadline:
            ratings = (await Ladder.of(context)).ratings
            competition = await self._change(
                duty,
                lambda found: (
                    found if found.round else found.started(lambda player: ratings[player].value, time)
                ),
            )
        if competition.round:
            competition = await self._change(duty, lambda found: found.moved_on(time))
        with owed_to_channel("A competition is waiting for its posts."):
            await self._show_table(context, competition, duty)
            await self._announce(competition, duty, time)
        moments = [] if competition.is_over else [competition.reminder_at, competition.deadline]
        return min((moment for moment in moments if moment > time), default=None)

    async def _change(self, duty: Duty, change: Callable[[Competition], Competition]) -> Competition:
        return await self.services.store.competitions.change(duty.server, duty.subject, change)

    async def _show_table(self, context: Context, competition: Competition, duty: Duty) -> None:
        """A table that has been deleted is posted again."""
        card = await competition_card(context, competition)
        if competition.message:
            with suppress(discord.NotFound):
                await self.sender.edit(competition.channel, competition.message, card)
                return
        post = await self.post_once(duty, await self.sender.reach(duty.server, competition.channel), card)
        await self._change(duty, partial(replace, message=post.id))

    async def _announce(self, competition: Competition, duty: Duty, time: float) -> None:
        """A correction that changes the winners has them named again."""
        if not competition.round:
            return
        players = await self.services.store.players.of(duty.server)
        news = (
            f"end-{crc32(repr(competition.winners).encode('ascii'))}"
            if competition.is_over
            else f"round-{competition.round}"
        )
        if news != competition.announced:
            card = (
                winners_card(competition, players, news)
                if competition.is_over
                else pairings_card(competition, players, is_a_reminder=False)
            )
            await self._post(competition, duty, card)
            await self._change(duty, partial(replace, announced=news))
        elif (
            not competition.is_over
            and competition.reminded < competition.round
            and competition.reminder_at <= time < competition.deadline
        ):
            if (reminder := pairings_card(competition, players, is_a_reminder=True)).pings:
                await self._post(competition, duty, reminder)
            await self._change(duty, partial(replace, reminded=competition.round))

    async def _post(self, competition: Competition, duty: Duty, card: Card) -> None:
        await self.post_once(duty, await self.sender.reach(duty.server, competition.channel), card)
