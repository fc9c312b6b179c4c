"""Sees each review through, from its offer to its summary, or to a sentence that says why there is none."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from cachetools import TTLCache
from discord import ButtonStyle, app_commands
from discord.ext import commands

from pippish.backgammon.matches.match import MatchError
from pippish.bot.disclosure import require_open
from pippish.bot.errors import GoneError, RefusalError, StoppedError, UnreachableError
from pippish.bot.jobs.long_jobs import LongJob, Progress
from pippish.bot.place import Place
from pippish.bot.reviews import library
from pippish.bot.reviews.files import HOW_TO_EXPORT, LARGEST_MATCH_FILE, TOO_LARGE
from pippish.bot.reviews.library import PostedMatch
from pippish.bot.services import Services
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.store.reviews import StoredReview
from pippish.bot.work.queue import Lane, Requester
from pippish.render.words import review as words
from pippish.render.words.blocks import Line, Note
from pippish.render.words.markdown import markdown

from ..shared.attachments import Fetcher, files_of
from ..shared.button import Button
from ..shared.checks import EVERYWHERE
from ..shared.errors import explain, guarded
from ..shared.feature import Feature, cog_of, now, place_of, services_of
from ..shared.message import Card
from ..shared.progress import ProgressMessage, cancel_job
from ..shared.responses import acknowledge, acknowledge_to_replace, deliver
from . import pages
from .attachments import first_match
from .request import Request

_MOST_NOTES = 2
_MOST_STARTS = 4  # More suggests that this review is what stops the bot.
_GRADED = "graded"  # A review with gaps is not reusable, so its duty records that only delivery is left.
_CANCELLED = "The review was cancelled."
_BY_DM = "If this takes a quarter of an hour, or I restart, it will come by DM."


async def offer_card(services: Services, place: Place, posted: PostedMatch) -> Card:
    """Keeps a match, names it, and offers to review it."""
    blocks = [*words.introduction(posted.heading), *words.notes(posted.heading, _MOST_NOTES)]
    if not posted.has_decisions:
        return Card(markdown([*blocks, Line("It has no plays to review.")]))
    review = await library.keep(services, place, posted, now())
    return Card(markdown(blocks), buttons=[StartReview(review).link("Review", ButtonStyle.primary)])


class Reviewer(Feature, name="Pippish.Reviewer"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self._interactions: TTLCache[int, discord.Interaction] = TTLCache(1000, ttl=15 * 60)
        self._beginning = asyncio.Lock()

    async def cog_load(self) -> None:
        self.add_menu("Review match", self.review_post, or_named="Review with Pippish")
        # Reviews wait for their turn as long jobs, so the duties need no limit of their own.
        self.services.duties.register(DutyKind.REVIEW, self._see_through, at_once=1000)

    @app_commands.command(description="Review a whole match: each player's PR, and their worst errors")
    @app_commands.describe(file="A .mat, .txt or .xg file", private="Show it only to you")
    @EVERYWHERE
    @guarded
    async def review(
        self, interaction: discord.Interaction, file: discord.Attachment, private: bool = False
    ) -> None:
        await self._review(interaction, [file], private=private)

    @guarded
    async def review_post(self, interaction: discord.Interaction, post: discord.Message) -> None:
        await self._review(interaction, files_of(post), private=True)

    async def _review(
        self, interaction: discord.Interaction, files: Sequence[discord.Attachment], *, private: bool
    ) -> None:
        if files and all(file.size > LARGEST_MATCH_FILE for file in files):
            raise MatchError(TOO_LARGE)
        await acknowledge(interaction, private=private)
        services, place = self.services, place_of(interaction)
        await require_open(services.store, place)
        if not (posted := await first_match(services, Fetcher(), files, Requester.at(place))):
            raise MatchError(f"I found no match there. {HOW_TO_EXPORT}")
        if posted.has_decisions:
            review = await library.keep(services, place, posted, now(), private=private)
            await self.begin(interaction, review, await interaction.original_response())
        else:
            await deliver(interaction, await offer_card(services, place, posted))

    async def begin(self, interaction: discord.Interaction, review: int, message: discord.Message) -> None:
        """Owes this message a summary. The duty is recorded before any progress is shown, so a crash cannot lose it."""
        services, place, private = self.services, place_of(interaction), message.flags.ephemeral
        stored = await library.find(services, place, review, now())
        if await library.reuse_review(services, stored):
            await services.store.replies.note_review(message.id)
            opened = await pages.Opened.by(interaction, review)
            await deliver(interaction, await opened.summary(private=private))
            return
        async with self._beginning:  # Two members may press together.
            if await services.store.duties.find(DutyKind.REVIEW, place.server, message.id):
                return
            services.long_jobs.require_room(place, Lane.BACKGROUND)
            await services.store.replies.note_review(message.id)
            self._interactions[message.id] = interaction
            details = {"review": review, "channel": place.channel, "parent": place.parent, "private": private}
            await services.store.duties.owe(
                DutyKind.REVIEW, place.server, message.id, now(), place.member, **details
            )
        services.duties.start_tick(now(), place.server)

    async def _see_through(self, duty: Duty, time: float) -> None:
        services = self.services
        request = Request(self.bot, services.pacer, duty, self._interactions.get(duty.subject))
        try:
            try:
                await request.finish(await self._outcome(request, time))
            except StoppedError:
                await services.store.duties.finish(duty)  # Whatever happens next, it must not start again.
                card = await _standing_card(services, request.place, request.review, private=request.private)
                await request.edit(card)
        except GoneError:
            await services.store.duties.finish(duty)
            await services.store.reviews.discard_if_unwanted(request.review)

    async def _outcome(self, request: Request, time: float) -> Card:
        services, duty = self.services, request.duty
        try:
            stored = await library.find(services, request.place, request.review, now())
            if _GRADED not in duty.details and not await library.reuse_review(services, stored):
                if duty.attempts >= _MOST_STARTS:
                    raise RefusalError("That review was lost. Press Review to start it again.")
                await services.store.duties.note_attempt(duty, request.place.channel, time)
                await self._make(request, stored)
                await services.store.duties.note_step(duty, _GRADED)
            opened = await pages.Opened.at(services, request.place, request.review)
            return await opened.summary(private=request.private)
        except StoppedError:
            raise
        except Exception as error:
            why = explain("Reviewing a match", error)
            return await _why_not_card(services, request.place, request.review, why)

    async def _make(self, request: Request, stored: StoredReview) -> None:
        services, place = self.services, request.place
        introduction = words.introduction((await library.match_in(services, place, stored)).heading)
        job = LongJob(place, Lane.BACKGROUND, message=request.duty.subject, owner=stored.member)

        async def show(status: Line) -> None:
            text = markdown([*introduction, status, *([Note(_BY_DM)] if request.may_end_by_dm else [])])
            try:
                if not await request.edit(Card(text, buttons=[StopReview(stored.id).link("Cancel")])):
                    raise UnreachableError("A review's message cannot be edited.")
            except GoneError:
                await services.long_jobs.stop(lambda each: each is job)

        async def work(progress: Progress) -> None:
            if not await services.store.duties.find(DutyKind.REVIEW, place.server, request.duty.subject):
                raise StoppedError  # It was cancelled before it had a job to stop.
            await library.make_review(services, place, stored, progress)

        await ProgressMessage(job, "Reviewing", show).run(services, work)


async def _why_not_card(services: Services, place: Place, review: int, why: str) -> Card:
    is_kept = await services.store.reviews.get(place, review, now())
    return Card(why, buttons=[StartReview(review).link("Review", ButtonStyle.primary)] if is_kept else [])


async def _standing_card(services: Services, place: Place, review: int, *, private: bool) -> Card:
    """Shows what there is once a review has stopped: its summary if it has one, and otherwise a fresh offer."""
    with suppress(RefusalError):
        return await (await pages.Opened.at(services, place, review)).summary(private=private)
    return await _why_not_card(services, place, review, _CANCELLED)


class StartReview(Button, word="review"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        assert interaction.message
        await acknowledge_to_replace(interaction)
        await cog_of(interaction, Reviewer).begin(interaction, self.review, interaction.message)


class StopReview(Button, word="stop-review"):
    """Cancels a review. On a progress bar that could not be updated, it shows how the review ended."""

    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        assert interaction.message
        await cancel_job(interaction)
        private = interaction.message.flags.ephemeral
        services, place = services_of(interaction), place_of(interaction)
        await deliver(interaction, await _standing_card(services, place, self.review, private=private))
