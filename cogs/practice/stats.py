"""/stats."""

from functools import partial

import discord
from discord import app_commands

from pippish.backgammon.matches.record import totals_of
from pippish.backgammon.phrases import counted
from pippish.backgammon.puzzles.leanings import leanings
from pippish.bot.models.records import SAVED
from pippish.bot.models.sets import Drill
from pippish.bot.models.standings import (
    RUNNING_PR_WINDOW,
    Accuracy,
    Leaderboard,
    Period,
    by_phase,
    overall_pr,
    running_pr,
    weakest,
)
from pippish.bot.place import NO_SERVER, Place
from pippish.bot.store.standings import Page
from pippish.bot.work.queue import Requester
from pippish.render.charts.progress import progress_png
from pippish.render.words.blocks import GAP, Block, Bold, Code, Columns, Line, Title
from pippish.render.words.leanings import how_they_err, two_months
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import SHORT_NAMES
from pippish.render.words.record import matches
from pippish.render.words.review import pr_of

from ..shared.button import Link
from ..shared.checks import IN_SERVERS_AND_DMS
from ..shared.errors import guarded
from ..shared.feature import Feature, now, place_of
from ..shared.message import Card, Picture
from ..shared.responses import acknowledge, deliver
from .buttons import drill_link
from .own_positions import PractiseSaved
from .sets import StartMistakes

_MOST_RECENT, _MOST_COMPARED = 200, 20_000


class Stats(Feature, name="Pippish.Stats"):
    @app_commands.command(
        description="Your own quiz figures, and which way you err. For match play, use /matches"
    )
    @IN_SERVERS_AND_DMS
    @guarded
    async def stats(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        members, place, member = self.services.store.members, place_of(interaction), interaction.user.id
        by_topic = await members.accuracy(place.server, member)
        standing = [*await self._matches(member), *await self._standing(place.server, member)]
        if not by_topic:
            text = markdown([Line("No answers to count yet. A daily counts when it closes."), *standing])
            await deliver(interaction, Card(text, buttons=await self._practice(place.server, member, [])))
            return
        misses = await members.recent_misses(place.server, member, _MOST_RECENT)
        blocks = [_overall(by_topic), *standing, *how_they_err(leanings(misses)), GAP, _table(by_topic)]
        blocks = [*blocks, *await self._months(place, member)]
        buttons = await self._practice(place.server, member, by_topic)
        await deliver(interaction, Card(markdown(blocks), await self._progress(place, member), buttons))

    async def _matches(self, member: int) -> list[Block]:
        if not (recorded := await self.services.store.records.matches(member)):
            return []
        rating = pr_of(totals_of([each.performance for each in recorded]).overall)
        return [Line((Bold(f"PR {rating}"), f" in {matches(len(recorded))}: see ", Code("/matches")))]

    async def _standing(self, server: int, member: int) -> list[Block]:
        if server == NO_SERVER:
            return []
        store = self.services.store
        pages = {
            board: await store.standings.page(server, board, Period.MONTH, number=0, member=member, now=now())
            for board in Leaderboard
        }
        played = [board for board, page in pages.items() if page.own] or [Leaderboard.PRACTICE]
        streaks = await store.history.streaks(server, [member])
        return [
            *(_rank(board, pages[board]) for board in played),
            Line(("Daily streak: ", Bold(str(streaks[member])))),
        ]

    async def _months(self, place: Place, member: int) -> list[Block]:
        this_month = Period.MONTH.start(now())
        starts = Period.MONTH.start(this_month - 1), this_month
        marks = await self.services.store.members.marks(
            place.server, member, since=starts[0], most=_MOST_COMPARED
        )
        months = (
            [each for each in marks if each.at < this_month],
            [each for each in marks if each.at >= this_month],
        )
        tallies = await self.services.threads.run(lambda: list(map(by_phase, months)), Requester.at(place))
        return two_months(dict(zip(starts, tallies, strict=True)))

    async def _practice(self, server: int, member: int, by_topic: list[Accuracy]) -> list[Link]:
        buttons = []
        if topic := weakest([each for each in by_topic if self.services.analyst.can_make(each.topic)]):
            buttons.append(drill_link(Drill(topic), f"Drill your weakest: {SHORT_NAMES[topic]}"))
        if await self.services.store.members.unmended_mistakes(server, member, 1):
            buttons.append(StartMistakes().link("Past mistakes"))
        if await self.services.store.records.blunders(member, now(), 1, kind=SAVED):
            buttons.append(PractiseSaved().link("Saved positions"))
        return buttons or [drill_link(Drill(), "Play a set")]

    async def _progress(self, place: Place, member: int) -> Picture | None:
        ratings = running_pr(
            await self.services.store.members.marks(place.server, member, since=0, most=_MOST_RECENT)
        )
        if len(ratings) < 2:
            return None
        draw = partial(progress_png, ratings, RUNNING_PR_WINDOW)
        png = await self.services.threads.run(draw, Requester.at(place))
        return Picture(png, f"A chart of your running PR, from {ratings[0][1]:.1f} to {ratings[-1][1]:.1f}.")


def _rank(board: Leaderboard, page: Page) -> Line:
    where = f"{board.capitalize()} this month: "
    if page.own and page.own.rank:
        return Line((where, Bold(f"number {page.own.rank:,} of {page.ranked:,}")))
    needed = page.minimum - (page.own.answers if page.own else 0)
    return Line(f"{where}{counted(needed, 'more answer')} for a rank")


def _overall(by_topic: list[Accuracy]) -> Title:
    right = f"{sum(each.correct for each in by_topic):,} of {sum(each.answers for each in by_topic):,} right"
    rating = overall_pr(by_topic)
    return Title(right if rating is None else f"{right} · PR {rating:.1f}")


def _table(by_topic: list[Accuracy]) -> Columns:
    rows = [
        (
            SHORT_NAMES[each.topic],
            f"{each.correct}/{each.answers}",
            "" if each.topic.is_counting else f"{each.tally.pr:.1f}",
        )
        for each in by_topic
    ]
    return Columns([("Kind", "Right", "PR"), *rows])
