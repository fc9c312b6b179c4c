"""Sees each review through, from its offer to its summary, or to a sentence that says why there is none."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord import ButtonStyle, app_commands
from discord.ext import commands

from pippish.backgammon.files.format import HOW_TO_EXPORT
from pippish.backgammon.matches.transcript import MatchError
from pippish.bot.context import Context
from pippish.bot.errors import GoneError, RefusalError, StoppedError, UnreachableError
from pippish.bot.jobs.long_jobs import JobKind, LongJob, Progress
from pippish.bot.matches import library
from pippish.bot.matches.library import Upload
from pippish.bot.matches.recording import add_to_record
from pippish.bot.services import Services
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.store.reviews import Batch
from pippish.render.words.blocks import Line, Note
from pippish.render.words.markdown import markdown

from ..shared.attachments import Fetcher, files_of
from ..shared.checks import EVERYWHERE
from ..shared.errors import explain, guarded
from ..shared.feature import Feature, cog_of, context_of, now
from ..shared.message import Card
from ..shared.progress import ProgressMessage, cancel_job
from ..shared.responses import acknowledge, acknowledge_to_replace, deliver
from .attachments import matches_in, why_too_large
from .buttons import FinishReview, StartReview, StopReview
from .offers import offer_card, why_none
from .requests import ReviewRequest
from .review_message import ReviewMessage

_MOST_STARTS = 4  # More, with no match finished, suggests that this review is what stops the bot.
_GRADED = "graded"  # A review with gaps is not reusable, so its duty records that only delivery is left.
_CANCELLED = "The review was cancelled."
_BY_DM = "If this takes a quarter of an hour, or I restart, it will come by DM."


class Reviewer(Feature, name="Pippish.Reviewer"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self._interactions: TTLCache[int, discord.Interaction] = TTLCache(1000, ttl=15 * 60)
        self._beginning = asyncio.Lock()

    async def cog_load(self) -> None:
        self.add_menu("Review match", self.review_post, or_named="Review with Pippish")
        # Reviews wait for their turn as long jobs, so the duties need no limit of their own.
        self.services.duties.register(DutyKind.REVIEW, self._see_through, at_once=1000)
        self.services.duties.register(DutyKind.RECORD, partial(add_to_record, self.services), at_once=2)

    @app_commands.command(
        description="Review a match file or a zip: PR, luck and errors. For your record, use /matches"
    )
    @app_commands.describe(
        file="A .mat, .txt, .sgf or .xg file, or a zip of up to 50", private="Show it only to you"
    )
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
        if files and all(map(why_too_large, files)):
            raise MatchError(why_too_large(files[0]))
        await acknowledge(interaction, private=private)
        context = context_of(interaction)
        await context.require_open()
        upload = await matches_in(context, Fetcher(), files)
        if not upload.matches:
            raise MatchError(why_none(upload) if upload else f"I found no match there. {HOW_TO_EXPORT}")
        if upload.matches[0].has_decisions:
            await self.review_upload(interaction, upload, private=private)
        else:
            await deliver(interaction, await offer_card(context, upload))

    async def review_upload(self, interaction: discord.Interaction, upload: Upload, *, private: bool) -> None:
        """Reviews the matches in an acknowledged interaction's reply."""
        context = context_of(interaction)
        batch, _ = await library.keep_batch(context, upload, now(), private=private)
        await self.begin(interaction, ReviewRequest(context, batch), await interaction.original_response())

    async def begin(
        self, interaction: discord.Interaction, request: ReviewRequest, message: discord.Message
    ) -> None:
        """Owes this message a summary. The duty is recorded before any progress is shown, so a crash cannot lose it."""
        services, place, private = self.services, request.context.place, message.flags.ephemeral
        if not await request.unreviewed():
            await services.store.replies.note_review(message.id)
            await deliver(interaction, await request.summary(private=private))
            return
        async with self._beginning:  # Two members may press together.
            if await services.store.duties.find(DutyKind.REVIEW, place.server, message.id):
                return
            services.long_jobs.require_room(place, JobKind.REVIEW)
            await services.store.replies.note_review(message.id)
            self._interactions[message.id] = interaction
            details = {
                "batch": request.batch,
                "channel": place.channel,
                "parent": place.parent,
                "private": private,
            }
            await services.store.duties.owe(
                DutyKind.REVIEW, place.server, message.id, now(), place.member, **details
            )
        services.duties.start_tick(now(), place.server)

    async def _see_through(self, duty: Duty, time: float) -> None:
        services = self.services
        shown = ReviewMessage(self.bot, services.pacer, duty, self._interactions.get(duty.subject))
        # A review that has been promised is not cut short by its member's allowance.
        request = ReviewRequest(Context.at(services, shown.place).unmetered, duty.details["batch"])
        try:
            try:
                await shown.finish(await self._outcome(shown, request, time))
            except StoppedError:
                await services.store.duties.finish(duty)  # Whatever happens next, it must not start again.
                await shown.edit(await _standing_card(request, private=shown.private))
        except GoneError:
            await services.store.duties.finish(duty)
            await services.store.reviews.discard_unwanted(request.batch)

    async def _outcome(self, shown: ReviewMessage, request: ReviewRequest, time: float) -> Card:
        services, duty = self.services, shown.duty
        try:
            if _GRADED not in duty.details and (left := await request.unreviewed()):
                if duty.attempts >= _MOST_STARTS + len(await request.matches()) - len(left):
                    raise RefusalError("That review was lost. Press Review to start it again.")
                await services.store.duties.note_attempt(duty, shown.place.channel, time)
                await self._make(shown, request, owner=left[0].member, parts=len(left))
                await services.store.duties.note_step(duty, _GRADED)
            return await request.summary(private=shown.private)
        except StoppedError:
            raise
        except Exception as error:
            return await _why_not_card(request, explain("Reviewing a match", error))

    async def _make(self, shown: ReviewMessage, request: ReviewRequest, owner: int, parts: int) -> None:
        services, place, introduction = self.services, shown.place, await request.introduction()
        job = LongJob(place, JobKind.REVIEW, message=shown.duty.subject, owner=owner, parts=parts)

        async def show(status: Line) -> None:
            text = markdown([*introduction, status, *([Note(_BY_DM)] if shown.may_end_by_dm else [])])
            try:
                if not await shown.edit(Card(text, buttons=[StopReview(request.batch).link("Cancel")])):
                    raise UnreachableError("A review's message cannot be edited.")
            except GoneError:
                await services.long_jobs.stop(lambda each: each is job)

        async def work(progress: Progress) -> None:
            if not await services.store.duties.find(DutyKind.REVIEW, place.server, shown.duty.subject):
                raise StoppedError  # It was cancelled before it had a job to stop.
            await request.make(job, progress)

        await ProgressMessage(job, "Reviewing", show).run(services, work)


async def _why_not_card(request: ReviewRequest, why: str) -> Card:
    return Card(
        why,
        buttons=[StartReview(request.batch).link("Review", ButtonStyle.primary)]
        if await request.is_kept()
        else [],
    )


async def _standing_card(request: ReviewRequest, *, private: bool) -> Card:
    """Shows what there is once a review has stopped: its summary if it has one, and otherwise a fresh offer."""
    with suppress(RefusalError):
        return await request.summary(private=private)
    return await _why_not_card(request, _CANCELLED)


@StartReview.on_press
async def _start(button: StartReview, interaction: discord.Interaction) -> None:
    assert interaction.message
    await acknowledge_to_replace(interaction)
    await cog_of(interaction, Reviewer).begin(
        interaction, ReviewRequest(context_of(interaction), button.batch), interaction.message
    )


@FinishReview.on_press
async def _finish(button: FinishReview, interaction: discord.Interaction) -> None:
    assert interaction.message
    await acknowledge_to_replace(interaction)
    context = context_of(interaction)
    await library.find(context, button.review, now())
    batch = await context.store.batches.add(context.place, Batch([button.review]), now())
    await cog_of(interaction, Reviewer).begin(interaction, ReviewRequest(context, batch), interaction.message)


@StopReview.on_press
async def _stop(button: StopReview, interaction: discord.Interaction) -> None:
    """Cancels a review. On a progress bar that could not be updated, it shows how the review ended."""
    assert interaction.message
    await cancel_job(interaction)
    request = ReviewRequest(context_of(interaction), button.batch)
    await deliver(interaction, await _standing_card(request, private=interaction.message.flags.ephemeral))
