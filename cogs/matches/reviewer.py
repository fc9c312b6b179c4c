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
from pippish.bot.disclosure import require_open
from pippish.bot.errors import GoneError, RefusalError, StoppedError, UnreachableError
from pippish.bot.jobs.long_jobs import JobKind, LongJob, Progress
from pippish.bot.reviews import library
from pippish.bot.reviews.library import Brought
from pippish.bot.reviews.recording import add_to_record
from pippish.bot.services import Services
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.store.reviews import Batch
from pippish.bot.work.queue import Lane
from pippish.render.words.blocks import Line, Note
from pippish.render.words.markdown import markdown

from ..shared.attachments import Fetcher, files_of
from ..shared.checks import EVERYWHERE
from ..shared.errors import explain, guarded
from ..shared.feature import Feature, now, place_of
from ..shared.message import Card
from ..shared.progress import ProgressMessage, cancel_job
from ..shared.responses import acknowledge, acknowledge_to_replace, deliver
from .attachments import matches_in, why_too_large
from .buttons import StartReview, StopReview
from .offers import offer_card, why_none
from .orders import Order
from .request import Request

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
        file="A .mat, .txt or .xg file, or a zip of up to 50", private="Show it only to you"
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
        services, place = self.services, place_of(interaction)
        await require_open(services.store, place)
        brought = await matches_in(services, place, Fetcher(), files, Lane.ASKED)
        if not brought.matches:
            raise MatchError(why_none(brought) if brought else f"I found no match there. {HOW_TO_EXPORT}")
        if brought.matches[0].has_decisions:
            await self.review_brought(interaction, brought, private=private)
        else:
            await deliver(interaction, await offer_card(services, place, brought))

    async def review_brought(
        self, interaction: discord.Interaction, brought: Brought, *, private: bool
    ) -> None:
        """Reviews the matches in an acknowledged interaction's reply."""
        place = place_of(interaction)
        batch, _ = await library.keep_batch(self.services, place, brought, now(), private=private)
        await self.begin(
            interaction, Order(self.services, place, batch), await interaction.original_response()
        )

    async def begin(self, interaction: discord.Interaction, order: Order, message: discord.Message) -> None:
        """Owes this message a summary. The duty is recorded before any progress is shown, so a crash cannot lose it."""
        services, place, private = self.services, order.place, message.flags.ephemeral
        if not await order.unreviewed():
            await services.store.replies.note_review(message.id)
            await deliver(interaction, await order.summary(private=private))
            return
        async with self._beginning:  # Two members may press together.
            if await services.store.duties.find(DutyKind.REVIEW, place.server, message.id):
                return
            services.long_jobs.require_room(place, JobKind.REVIEW)
            await services.store.replies.note_review(message.id)
            self._interactions[message.id] = interaction
            details = {
                "batch": order.batch,
                "channel": place.channel,
                "parent": place.parent,
                "private": private,
            }
            await services.store.duties.owe(
                DutyKind.REVIEW, place.server, message.id, now(), place.member, **details
            )
        services.duties.start_tick(now(), place.server)

    async def start(self, interaction: discord.Interaction, batch: int) -> None:
        assert interaction.message
        await acknowledge_to_replace(interaction)
        await self.begin(interaction, Order(self.services, place_of(interaction), batch), interaction.message)

    async def finish(self, interaction: discord.Interaction, review: int) -> None:
        assert interaction.message
        await acknowledge_to_replace(interaction)
        place = place_of(interaction)
        await library.find(self.services, place, review, now())
        batch = await self.services.store.batches.add(place, Batch([review]), now())
        await self.begin(interaction, Order(self.services, place, batch), interaction.message)

    async def stop(self, interaction: discord.Interaction, batch: int) -> None:
        """Cancels a review. On a progress bar that could not be updated, it shows how the review ended."""
        assert interaction.message
        await cancel_job(interaction)
        order = Order(self.services, place_of(interaction), batch)
        await deliver(interaction, await _standing_card(order, private=interaction.message.flags.ephemeral))

    async def _see_through(self, duty: Duty, time: float) -> None:
        services = self.services
        request = Request(self.bot, services.pacer, duty, self._interactions.get(duty.subject))
        order = Order(services, request.place, duty.details["batch"])
        try:
            try:
                await request.finish(await self._outcome(request, order, time))
            except StoppedError:
                await services.store.duties.finish(duty)  # Whatever happens next, it must not start again.
                await request.edit(await _standing_card(order, private=request.private))
        except GoneError:
            await services.store.duties.finish(duty)
            await services.store.reviews.discard_unwanted(order.batch)

    async def _outcome(self, request: Request, order: Order, time: float) -> Card:
        services, duty = self.services, request.duty
        try:
            if _GRADED not in duty.details and (left := await order.unreviewed()):
                if duty.attempts >= _MOST_STARTS + len(await order.matches()) - len(left):
                    raise RefusalError("That review was lost. Press Review to start it again.")
                await services.store.duties.note_attempt(duty, request.place.channel, time)
                await self._make(request, order, owner=left[0].member, parts=len(left))
                await services.store.duties.note_step(duty, _GRADED)
            return await order.summary(private=request.private)
        except StoppedError:
            raise
        except Exception as error:
            return await _why_not_card(order, explain("Reviewing a match", error))

    async def _make(self, request: Request, order: Order, owner: int, parts: int) -> None:
        services, place, introduction = self.services, request.place, await order.introduction()
        job = LongJob(place, JobKind.REVIEW, message=request.duty.subject, owner=owner, parts=parts)

        async def show(status: Line) -> None:
            text = markdown([*introduction, status, *([Note(_BY_DM)] if request.may_end_by_dm else [])])
            try:
                if not await request.edit(Card(text, buttons=[StopReview(order.batch).link("Cancel")])):
                    raise UnreachableError("A review's message cannot be edited.")
            except GoneError:
                await services.long_jobs.stop(lambda each: each is job)

        async def work(progress: Progress) -> None:
            if not await services.store.duties.find(DutyKind.REVIEW, place.server, request.duty.subject):
                raise StoppedError  # It was cancelled before it had a job to stop.
            await order.make(job, progress)

        await ProgressMessage(job, "Reviewing", show).run(services, work)


async def _why_not_card(order: Order, why: str) -> Card:
    return Card(
        why,
        buttons=[StartReview(order.batch).link("Review", ButtonStyle.primary)]
        if await order.is_kept()
        else [],
    )


async def _standing_card(order: Order, *, private: bool) -> Card:
    """Shows what there is once a review has stopped: its summary if it has one, and otherwise a fresh offer."""
    with suppress(RefusalError):
        return await order.summary(private=private)
    return await _why_not_card(order, _CANCELLED)
