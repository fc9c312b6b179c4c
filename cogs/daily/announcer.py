"""Sends a daily's result, the week's best and a season's winners, each exactly once."""

from datetime import date

from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import NotYetError
from pippish.bot.models.standings import Leaderboard
from pippish.bot.store.duties import Duty, DutyKind
from pippish.render.words.blocks import Block, Bold, Line, Note, Title
from pippish.render.words.markdown import markdown

from ..practice.leaderboard import PastSeason
from ..practice.results import subject_of
from ..shared.feature import place_in
from ..shared.message import Card
from ..shared.owed_posts import Poster, owed_to_channel
from ..shared.sender import require_room_to_post
from .outcomes import daily_result_card
from .week import dates, podium, week_card


class Announcer(Poster, name="Pippish.Announcer"):
    async def cog_load(self) -> None:
        for kind in (DutyKind.RESULT, DutyKind.WEEK):
            self.services.duties.register(kind, self._announce, in_order=True)
        self.services.duties.register(DutyKind.SEASON, self._announce_winners, in_order=True)

    async def _announce(self, duty: Duty, _: float) -> None:
        if duty.kind in await self.services.store.dailies.extras_wanted(duty.server):
            announce = self._result if duty.kind is DutyKind.RESULT else self._week
            with owed_to_channel("A result is waiting to be posted."):
                await announce(duty)

    async def _result(self, duty: Duty) -> None:
        daily = await self.services.store.puzzles.get(duty.server, duty.subject)
        if not daily or not daily.channel or not daily.message:
            return
        channel = await self.sender.reach(duty.server, daily.channel)
        subject = await subject_of(self.context_in(channel), daily)
        if subject.disclosure.withheld:
            raise NotYetError
        card = await daily_result_card(subject, channel.guild, daily)
        require_room_to_post(channel)
        await self.sender.fetch(channel.id, daily.message)  # A daily that has been deleted gets no result.
        await self.post_once(duty, channel, card, other_than=daily.message)

    async def _week(self, duty: Duty) -> None:
        store, monday = self.services.store, date.fromordinal(duty.subject)
        week, found = await store.history.week(duty.server, monday), await store.dailies.get(duty.server)
        if not all(day.closed for day in week.days):
            raise NotYetError
        if not found or not week.ranked:
            return
        channel = await self.sender.reach(duty.server, found[0].channel)
        disclosure = await what_may_be_shown(store, place_in(channel))
        if disclosure.withheld:
            raise NotYetError
        card = await week_card(self.services, channel.guild, disclosure, monday, week)
        await self.post_once(duty, channel, card, title=f"Best of the week, {dates(monday)}")

    async def _announce_winners(self, duty: Duty, _: float) -> None:
        """The winners go where the daily does or, with no daily, where the season was ended."""
        store, season = self.services.store, duty.subject
        guild = self.sender.guild(duty.server)
        blocks: list[Block] = []
        buttons = []
        for board in Leaderboard:
            if best := await store.standings.seasons_best(duty.server, board, season):
                blocks += [
                    Line(Bold(board.capitalize())),
                    *await podium(self.services, guild, best, 3),
                ]
                buttons.append(PastSeason(board, season, 0).link(f"{board.capitalize()} table"))
        if not blocks:
            return
        ending = Note(f"Season {season + 1} has begun, and everyone starts level.")
        card = Card(markdown([Title(f"Season {season}'s winners"), *blocks, ending]), buttons=buttons)
        found = await store.dailies.get(duty.server)
        with owed_to_channel("A season's winners are waiting to be posted."):
            channel = await self.sender.reach(
                duty.server, found[0].channel if found else duty.details["channel"]
            )
            await self.post_once(duty, channel, card, title=f"Season {season}'s winners")
