"""Sends, edits and withdraws automatic replies, within what each channel allows."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from cachetools import TTLCache
from discord.ext import commands

from pippish.backgammon.typed.positions import PipCounts
from pippish.backgammon.typed.talk.questions import Asks
from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.permissions import missing, sending_needs
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.jobs.long_jobs import JobKind, LongJob, Progress
from pippish.bot.logs import log_once
from pippish.bot.services import Services
from pippish.bot.store.duties import DutyKind
from pippish.bot.work.analyst import LONG_PATIENCE, PATIENCE
from pippish.bot.work.queue import Lane

from ..help.pages import help_card
from ..matches.offers import offer_card
from ..positions.asked import long_job_name
from ..positions.editor import seen_card
from ..positions.late_verdicts import verdict_owed
from ..positions.reading import Reading
from ..positions.reply import pips_card, reading_card, subjects_of
from ..shared.errors import explain
from ..shared.feature import now, place_of
from ..shared.message import Card
from ..shared.progress import ProgressMessage, progress_card
from ..shared.sender import Sender
from .post_reader import PostReader


@dataclass(slots=True)
class Exchange:
    """A post, and the reply to it."""

    channel: int
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: int | None = None  # This is the hash of the reading that the reply answers.
    reply: int | None = None
    unjudged: Reading | None = None  # The reply to this reading went out before its verdict was ready.
    deleted: bool = False
    latest_edit: PostReader | None = None  # An edit waits here for its turn.


class Replier:
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self._bot, self._services = bot, services
        self._sender = Sender(bot, services.pacer)
        self._forbidden: TTLCache[int, bool] = TTLCache(2000, ttl=600)

    def may_speak(self, post: discord.Message) -> bool:
        if post.guild and isinstance(post.channel, discord.PartialMessageable):
            return False  # This is an unknown thread, and its channel may be a live match.
        if needed := missing(_permissions(post), sending_needs(post.channel)):
            log_once(f"Cannot reply in channel {post.channel.id}", f"the bot needs {needed} there")
            return False
        return post.channel.id not in self._forbidden and not self._services.pacer.holding_back

    async def send(
        self, post: discord.Message, exchange: Exchange, reading: Reading, stale_at: float | None = None
    ) -> None:
        """Replies, or edits the reply that there is. Raises BusyError if the work cannot begin by `stale_at`."""
        card = await self._card(post, reading, PATIENCE, stale_at)
        if exchange.reply:  # A verdict that it was owed is for another position.
            await self._services.store.duties.drop(DutyKind.VERDICT, place_of(post).server, exchange.reply)
        if exchange.deleted:
            return
        with self._heeding_refusals(exchange.channel):
            if exchange.reply:
                await self._sender.edit(exchange.channel, exchange.reply, card)
            else:
                quotes_it = _permissions(post).read_message_history
                exchange.reply = (await self._sender.reply(post, card, quotes_it=quotes_it)).id
        if card.vote and exchange.reply:
            await self._services.store.puzzles.note_sent(card.vote, exchange.channel, exchange.reply)
        exchange.answered, exchange.unjudged = hash(reading), reading if card.awaits_verdict else None
        with suppress(sqlite3.Error):  # The reply stands, and is still followed until a restart.
            await self._services.store.replies.add(place_of(post), post.id, exchange.reply, now())

    async def add_late_verdict(self, post: discord.Message, exchange: Exchange) -> None:
        """Waits for a verdict that the reply lacks, and edits it in. Do not hold the exchange's lock."""
        reading, exchange.unjudged = exchange.unjudged, None
        if not reading or not exchange.reply:
            return
        context, show = Context.at(self._services, place_of(post)), partial(self._edit_in, exchange, reading)
        replies = (await context.disclosure()).settings.replies
        async with verdict_owed(context, exchange.reply, reading, replies):
            try:
                card = await self._in_full(post, reading, show, exchange.reply)
            except Exception as error:
                if reading.asks is Asks.VERDICT:
                    raise
                card = Card(explain("Answering a follow-up", error))  # The member is waiting for this one.
            await show(card)

    async def _in_full(
        self,
        post: discord.Message,
        reading: Reading,
        show: Callable[[Card], Awaitable[None]],
        reply: int | None,
    ) -> Card:
        """Makes the patient reply, as a long job if it is a rollout or a chart of scores."""
        if not (doing := long_job_name(reading.asks)):
            return await self._card(post, reading, LONG_PATIENCE)
        job = LongJob(place_of(post), JobKind.SEARCH, message=reply)
        shown = ProgressMessage(job, doing, lambda status: show(progress_card(status)))
        return await shown.run(self._services, partial(self._card, post, reading, LONG_PATIENCE, None))

    async def _edit_in(self, exchange: Exchange, reading: Reading, card: Card) -> None:
        keeps_pictures = reading.asks is Asks.VERDICT
        async with exchange.lock:
            if exchange.reply and exchange.answered == hash(reading):  # The post may have changed meanwhile.
                with self._heeding_refusals(exchange.channel):
                    await self._sender.edit(
                        exchange.channel, exchange.reply, card, keeps_pictures=keeps_pictures
                    )

    async def _card(
        self,
        post: discord.Message,
        reading: Reading,
        patience: float,
        stale_at: float | None = None,
        progress: Progress | None = None,
    ) -> Card:
        context = Context.at(self._services, place_of(post), Lane.UNASKED, stale_at)
        if reading.wants_help:
            card = help_card(self._bot, self._services, context.place.server)
        elif reading.matches:
            card = await offer_card(context, reading.matches)
        elif reading.pictured:
            card = await seen_card(context, reading.pictured)
        elif reading.pips:
            card = await _pips_reply(context, reading.pips)
        else:
            subjects = await subjects_of(context, reading, patience=patience)
            if progress:
                subjects = [subject.in_a_long_job(progress) for subject in subjects]
            card = await reading_card(subjects, reading, (await context.disclosure()).settings.replies)
        return _within(_permissions(post), card.with_notes(*reading.notes))

    async def fetch(self, exchange: Exchange) -> discord.Message | None:
        """Returns the reply, unless there is none or the bot may not read the channel's history."""
        if exchange.reply:
            with suppress(discord.NotFound, discord.Forbidden):
                return await self._sender.fetch(exchange.channel, exchange.reply)
        return None

    async def withdraw(self, exchange: Exchange) -> None:
        reply, exchange.reply, exchange.answered = exchange.reply, None, None
        if reply:
            # Someone may have deleted it already.
            with suppress(discord.NotFound), self._heeding_refusals(exchange.channel):
                await self._sender.delete(exchange.channel, reply)
            await self._services.store.replies.remove(reply)

    @contextmanager
    def _heeding_refusals(self, channel_id: int) -> Iterator[None]:
        """Discord bans an address that keeps getting 403s, so a channel that gives one is left alone for a while."""
        try:
            yield
        except discord.Forbidden as error:
            if not may_pass(error):
                self._forbidden[channel_id] = True
            raise


def _permissions(post: discord.Message) -> discord.Permissions:
    if post.guild and not isinstance(post.channel, discord.PartialMessageable):
        return post.channel.permissions_for(post.guild.me)
    return discord.Permissions.all()


def _within(held: discord.Permissions, card: Card) -> Card:
    """Returns as much of the reply as these permissions allow, with a note that names any that are missing."""
    if not (card.picture or card.chart) or not (
        needed := missing(held, ["attach_files", "read_message_history"])
    ):
        return card
    if not held.attach_files:
        card = replace(card, picture=None, chart=None)
    return card.with_notes(f"-# For a full reply I need {needed} in this channel.")


async def _pips_reply(context: Context, pips: PipCounts) -> Card:
    try:
        return await pips_card(context, pips, is_public_reply=True)
    except RefusalError as refusal:
        return Card(str(refusal))
