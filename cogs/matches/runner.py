"""Sees each review through: its place in the line, its progress, Cancel, and taking it up again after a restart."""

import asyncio
from typing import NamedTuple

import discord
from discord.ext import commands

from pippish.backgammon.matches.match import Heading
from pippish.bot.errors import BusyError, RefusalError
from pippish.bot.place import Place
from pippish.bot.reviews import library
from pippish.bot.services import Services
from pippish.bot.store.reviews import Request
from pippish.bot.work.long_jobs import LongJob
from pippish.bot.work.queue import Lane
from pippish.render.words.blocks import Block, Code, Line, Note, Text
from pippish.render.words.figures import progress_bar
from pippish.render.words.markdown import markdown
from pippish.render.words.review import introduction

from ..shared.button import Button, Link
from ..shared.custom_ids import ReviewId, StopReviewId
from ..shared.errors import guarded, log_once
from ..shared.feature import Feature, cog_of, now, place_of
from ..shared.match_offer import offer_card
from ..shared.message import Card
from ..shared.progress import ProgressMessage as Watched
from ..shared.responses import acknowledge_to_replace, deliver
from .pages import summary_card
from .progress_message import ProgressMessage

_MOST_RESTARTS = 3  # More suggests that this review is what stops the bot.
_CANCELLED = "The review was cancelled."
_LOST = "That review was lost. Press Review to start it again."


class UnderWay(NamedTuple):
    request: Request
    task: asyncio.Task[None]


class ReviewRunner(Feature, name="Pippish.ReviewRunner"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self._under_way: dict[int, UnderWay] = {}  # By message.
        self._interrupted: list[Request] = []

    async def cog_load(self) -> None:
        self._interrupted = await self.services.store.reviews.interrupted_requests()
        if self.bot.is_ready():
            await self.on_ready()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        while self._interrupted:
            self._start(self._interrupted.pop(0), None)

    async def begin(self, interaction: discord.Interaction, review: int, *, private: bool) -> None:
        """The interaction has been acknowledged, and its message will become the summary."""
        services, place = self.services, place_of(interaction)
        stored = await library.find(services, place, review, now())
        if finished := await library.earlier_review(services, place, stored):
            await deliver(interaction, await summary_card(services, place, stored, finished, private=private))
            return
        if interaction.message and interaction.message.id in self._under_way:
            return  # Two members pressed Review together.
        services.long_jobs.require_room(place, Lane.BACKGROUND)
        heading = await library.heading_of(services, place, stored)
        message = await deliver(interaction, _waiting_card(heading, review, _progress(0), private=private))
        self._start(Request(message.id, review, place, private), interaction)

    async def cancel(self, interaction: discord.Interaction, review: int) -> None:
        """Where it has in fact finished, this shows the summary."""
        assert interaction.message
        place, under_way = place_of(interaction), self._under_way.get(interaction.message.id)
        if (
            under_way
            and under_way.request.place.member != place.member
            and not interaction.permissions.manage_messages
        ):
            raise RefusalError("Only the member who asked for this review can cancel it.")
        await self._stop(interaction.message.id)
        try:
            card = await self._after_cancelling(place, review, private=interaction.message.flags.ephemeral)
        except RefusalError:  # The match has gone or may not be shown, but the progress bar must go too.
            card = Card(_CANCELLED)
        await deliver(interaction, card)

    async def _after_cancelling(self, place: Place, review: int, *, private: bool) -> Card:
        services = self.services
        stored = await library.find(services, place, review, now())
        if finished := await library.earlier_review(services, place, stored):
            return await summary_card(services, place, stored, finished, private=private)
        return offer_card(await library.heading_of(services, place, stored), review, _CANCELLED)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """There is then nowhere to show the review, and no Cancel to press."""
        if event.message_id in self._under_way:
            await self._stop(event.message_id)

    async def _stop(self, message_id: int) -> None:
        if under_way := self._under_way.get(message_id):
            under_way.task.cancel()
            await asyncio.wait([under_way.task])
        await self.services.store.reviews.drop_request(message_id)

    def _start(self, request: Request, interaction: discord.Interaction | None) -> None:
        if request.message not in self._under_way:
            message = ProgressMessage(self.bot, self.services.pacer, request, interaction)
            task = asyncio.create_task(self._see_through(request, message))
            self._under_way[request.message] = UnderWay(request, task)
            task.add_done_callback(lambda _: self._under_way.pop(request.message))

    async def _see_through(self, request: Request, message: ProgressMessage) -> None:
        """A stop cancels it and leaves its request on record, for the next start."""
        try:
            with self.services.shutdown.waits_for_this():
                if not request.restarts:
                    await self.services.store.reviews.note_request(request)
                await message.finish(await self._outcome(request, message))
                await self.services.store.reviews.drop_request(request.message)
        except Exception as error:
            log_once("Seeing a review through", error)

    async def _outcome(self, request: Request, message: ProgressMessage) -> Card:
        again = [Link(ReviewId(request.review), "Review", discord.ButtonStyle.primary)]
        if request.restarts > _MOST_RESTARTS:
            return Card(_LOST, buttons=again)
        try:
            return await self._review(request, message)
        except RefusalError as refusal:
            return Card(str(refusal), buttons=again)
        except BusyError:
            return Card("I'm too busy just now. Press Review again in a minute.", buttons=again)
        except Exception as error:
            log_once("Reviewing a match", error)
            return Card(_LOST, buttons=again)

    async def _review(self, request: Request, message: ProgressMessage) -> Card:
        services, place = self.services, request.place
        stored = await library.find(services, place, request.review, now())
        heading = await library.heading_of(services, place, stored)

        async def show(status: Line) -> None:
            await message.update(
                _waiting_card(heading, stored.id, status.text, private=request.private), at_once=True
            )

        job = LongJob(place, Lane.BACKGROUND, request.message)
        review = await Watched(job, "Reviewing", show).run(
            services, lambda progress: library.analyse(services, place, stored, progress)
        )
        # It may have been deleted since, or a live match may have begun.
        stored = await library.find(services, place, request.review, now())
        return await summary_card(services, place, stored, review, private=request.private)


def _progress(share: float) -> Text:
    return "Reviewing… ", Code(progress_bar(share)), f" {share:.0%}"


def _waiting_card(heading: Heading, review: int, status: Text, *, private: bool) -> Card:
    blocks: list[Block] = [*introduction(heading), Line(status)]
    if private:
        blocks.append(Note("If this takes a quarter of an hour, or I restart, it will come by DM."))
    return Card(markdown(blocks), buttons=[Link(StopReviewId(review), "Cancel")])


class ReviewButton(Button, template=ReviewId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_to_replace(interaction)
        private = interaction.message is not None and interaction.message.flags.ephemeral
        await cog_of(interaction, ReviewRunner).begin(
            interaction, ReviewId.read(self.custom_id).review, private=private
        )


class StopReviewButton(Button, template=StopReviewId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_to_replace(interaction)
        await cog_of(interaction, ReviewRunner).cancel(interaction, StopReviewId.read(self.custom_id).review)
