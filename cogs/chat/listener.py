"""Answers positions that members paste, and keeps replies and jobs in step with edits and deletions."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from pippish.bot.context import Context
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import BusyError
from pippish.bot.logs import log_once
from pippish.bot.services import Services
from pippish.bot.settings import Replies
from pippish.bot.work.admission import Admission
from pippish.bot.work.queue import Lane
from pippish.render.words.guidance import FOLLOW_UPS, NO_ID

from ..positions.answering import answer_reading
from ..positions.editor import seen_card
from ..positions.reading import Posted, Reading, read_from_memory
from ..positions.words import MENTION, answered_with, read_reply, with_its_words
from ..shared.attachments import linked_pictures
from ..shared.errors import guarded
from ..shared.feature import Feature, context_of, place_of
from ..shared.responses import acknowledge, deliver
from .follow_up import positions_in, replied_to
from .post_reader import PostReader
from .replier import Exchange, Replier

_POSTS_ANSWERED = (6, 30)  # A member gets this many replies in this many seconds.
_EDITS_ANSWERED = (4, 4)  # Further edits wait their turn.
_STILL_FRESH = timedelta(minutes=15)  # An older post that gains an ID gets no new reply.
_HELP = re.compile(
    r"\W*(?:(?:please )?help(?: me)?(?: please)?|commands|hi|hello|what can you do)\W*", re.IGNORECASE
)
_USE_THE_MENU = "I can't read that post here. Use Apps → Analyse position on it instead."


class Listener(Feature, name="Pippish.Listener"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        # discord.py's own cache holds only the last 1,000 messages of any kind.
        self._exchanges: LRUCache[int, Exchange] = LRUCache(5000)
        self._cooldowns: LRUCache[tuple[int, tuple[int, int]], app_commands.Cooldown] = LRUCache(2000)
        self._replier = Replier(bot, services)
        self._admission = Admission()

    async def cog_load(self) -> None:
        self.add_menu("Analyse position", self.analyse_post, or_named="Analyse with Pippish")

    @commands.Cog.listener()
    async def on_message(self, post: discord.Message) -> None:
        if not _from_member(post):
            return
        await self._quietly(partial(self._answer_post, PostReader(post)))

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # A link's preview also arrives as an edit, but with no time of editing. It matters only if it is a picture.
        post = event.message
        if _from_member(post) and (post.edited_at or linked_pictures(post)):
            await self._quietly(partial(self._answer_edit, PostReader(post)))

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._quietly(partial(self._forget, event.message_id))

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for post_id in event.message_ids:
            await self._quietly(partial(self._forget, post_id))

    @guarded
    async def analyse_post(self, interaction: discord.Interaction, post: discord.Message) -> None:
        await acknowledge(interaction, private=True)
        reader = PostReader(post)
        context = context_of(interaction)
        reading = await reader.read(context) or await reader.read_pictures(context)
        if reading.pictured:
            card = await seen_card(context, reading.pictured)
            await deliver(interaction, card.with_notes(*reading.notes))
        else:
            await answer_reading(interaction, reading.or_refuse(), private=True)

    async def _exchange_of(self, post_id: int) -> Exchange | None:
        """Finds a post that is being answered, or that was answered even before a restart."""
        if post_id not in self._exchanges and (stored := await self.services.store.replies.to(post_id)):
            self._exchanges.setdefault(post_id, Exchange(stored.channel, reply=stored.message))
        return self._exchanges.get(post_id)

    async def _quietly(self, work: Callable[[], Awaitable[None]]) -> None:
        """Nobody asked for this reply, so a failure goes to the log and not to the channel."""
        try:
            with self.services.shutdown.waits_for_this():
                await work()
        except Exception as error:
            log_once("Dropped an automatic reply", error)

    async def _is_for_us(self, reader: PostReader) -> bool:
        """Others' replies to a member's post are the club's own talk."""
        if (
            reader.may_need_a_reply
            or _is_said_to_us_alone(reader.post)
            or await self._has_pictures_to_read(reader)
        ):
            return True
        if not (earlier := replied_to(reader.post)):
            return False
        if earlier.author == self.bot.user:
            return bool(positions_in(earlier))
        if earlier.author != reader.post.author:
            return False
        exchange = await self._exchange_of(earlier.id)
        return bool((exchange and exchange.reply) or PostReader(earlier).in_text.positions)

    async def _has_pictures_to_read(self, reader: PostReader) -> bool:
        """A picture in a DM is meant for the bot. In a server, an admin must have chosen this."""
        if not reader.pictures or not reader.post.guild:
            return bool(reader.pictures)
        return (await what_may_be_shown(self.services.store, place_of(reader.post))).settings.pictures

    def _mentioned_in(self, post: discord.Message) -> bool:
        """Looks only at the text, because merely replying to the bot also counts among a post's mentions."""
        own_role = post.guild.self_role if post.guild and post.raw_role_mentions else None
        by_role = own_role is not None and own_role.id in post.raw_role_mentions  # It has the bot's name too.
        return by_role or (self.bot.user is not None and self.bot.user.id in post.raw_mentions)

    async def _answer_post(self, reader: PostReader) -> None:
        post = reader.post
        if not self._mentioned_in(post) and not await self._is_for_us(reader):
            return
        with self._admission.admitted(place_of(post).server) as stale_at:
            exchange = self._exchanges.setdefault(post.id, Exchange(post.channel.id))
            async with exchange.lock:
                if not self._replier.may_speak(post) or not (reading := await self._read(reader)):
                    return
                if not self._cooldown(post, _POSTS_ANSWERED).update_rate_limit():
                    # A zip or a picture takes long to read, and its reply is still wanted when it comes.
                    is_slow = reading.matches or reading.pictured
                    await self._replier.send(post, exchange, reading, None if is_slow else stale_at)
        await self._replier.add_late_verdict(post, exchange)

    async def _answer_edit(self, reader: PostReader) -> None:
        """Edits that come faster than they are answered are skipped, but the last one never is."""
        post = reader.post
        if not await self._exchange_of(post.id) and not await self._is_for_us(reader):
            return
        exchange = self._exchanges.setdefault(post.id, Exchange(post.channel.id))
        already_waiting, exchange.latest_edit = exchange.latest_edit is not None, reader
        if already_waiting:
            return
        try:
            cooldown = self._cooldown(post, _EDITS_ANSWERED)
            while delay := cooldown.update_rate_limit():  # noqa: ASYNC110
                await asyncio.sleep(delay)
            await exchange.lock.acquire()
        finally:
            reader, exchange.latest_edit = exchange.latest_edit, None
        try:
            await self._bring_in_step(reader, exchange)
        finally:
            exchange.lock.release()
        await self._replier.add_late_verdict(reader.post, exchange)

    async def _bring_in_step(self, reader: PostReader, exchange: Exchange) -> None:
        post = reader.post
        stored = await self.services.store.replies.to(post.id)
        if (stored and stored.is_a_review) or not self._replier.may_speak(post):
            return
        reading = await self._read(reader)
        # After a restart, the reply to a picture is left as it is, since it may by now be its verdict.
        is_the_same_picture = reading.pictured and exchange.reply and exchange.answered is None
        if hash(reading) == exchange.answered or is_the_same_picture:
            return
        if not reading:
            await self._replier.withdraw(exchange)
        elif exchange.reply:
            try:
                await self._replier.send(post, exchange, reading)
            except BusyError:  # No reply is better than one about another position.
                await self._replier.withdraw(exchange)
                raise
        elif discord.utils.utcnow() - post.created_at < _STILL_FRESH:
            with self._admission.admitted(place_of(post).server) as stale_at:
                await self._replier.send(post, exchange, reading, stale_at)

    def _cooldown(self, post: discord.Message, limit: tuple[int, int]) -> app_commands.Cooldown:
        return self._cooldowns.setdefault((post.author.id, limit), app_commands.Cooldown(*limit))

    async def _read(self, reader: PostReader) -> Reading:
        if self._mentioned_in(reader.post) or _is_said_to_us_alone(reader.post):
            return await self._read_on_request(reader)
        context = Context.at(self.services, place_of(reader.post), Lane.UNASKED)
        if (await context.disclosure()).settings.replies is Replies.OFF:
            return Reading()
        reading = await with_its_words(context, await reader.read(context))
        if not reading and (about := await self._followed_up(reader.post)):
            reading = await read_reply(
                context, about, reader.post.content, is_to_the_bot=self._is_to_the_bot(reader.post)
            )
        if reading or not await self._has_pictures_to_read(reader):
            return reading
        reading = await reader.read_pictures(context)
        # A channel's pictures may have nothing to do with backgammon, so one with no board gets no comment.
        return reading if reading.pictured or not reader.post.guild else Reading()

    def _is_to_the_bot(self, post: discord.Message) -> bool:
        earlier = replied_to(post)
        return earlier is not None and earlier.author == self.bot.user

    async def _followed_up(self, post: discord.Message) -> tuple[Posted, ...]:
        """Finds the positions in the answer, or in the member's own post, that this post replies to."""
        if not (earlier := replied_to(post)) or earlier.author not in (self.bot.user, post.author):
            return ()
        about = positions_in(earlier) if self._is_to_the_bot(post) else PostReader(earlier).in_text.positions
        if not about and (exchange := await self._exchange_of(earlier.id)):  # It was a file or a follow-up.
            answer = await self._replier.fetch(exchange)
            about = positions_in(answer) if answer else ()
        return about

    async def _read_on_request(self, reader: PostReader) -> Reading:
        """A mention with no ID of its own is about the post that it replies to."""
        post, earlier = reader.post, replied_to(reader.post)
        context = Context.at(self.services, place_of(post))
        if reading := await reader.read(context):
            return await with_its_words(context, reading)
        if (of_pictures := await reader.read_pictures(context)).pictured:
            return of_pictures
        if earlier and earlier.author != self.bot.user:
            reading = await PostReader(earlier).read(context)
        if reading.positions:  # They may not have been answered, so the board is drawn.
            asked = await read_reply(context, reading.positions, post.content, is_to_the_bot=False)
            return replace(asked, is_a_reply=False) or await with_its_words(context, reading)
        if about := await self._followed_up(post):
            return await read_reply(context, about, post.content, is_to_the_bot=True) or answered_with(
                about, FOLLOW_UPS
            )
        said = MENTION.sub("", post.content)
        reading = reading or await with_its_words(context, read_from_memory(said)) or of_pictures
        if not reading and earlier and earlier.author != self.bot.user:
            reading = await PostReader(earlier).read_pictures(context)
        if not reading and _HELP.fullmatch(said):
            return Reading(wants_help=True)
        unreadable = post.reference and not self.bot.intents.message_content
        return reading or Reading(notes=(_USE_THE_MENU if unreadable else NO_ID,))

    async def _forget(self, post_id: int) -> None:
        await self.services.long_jobs.stop(lambda job: job.message == post_id)
        if not (exchange := await self._exchange_of(post_id)):
            return
        del self._exchanges[post_id]
        exchange.deleted = True
        async with exchange.lock:  # A reply may be on its way.
            await self._replier.withdraw(exchange)


def _is_said_to_us_alone(post: discord.Message) -> bool:
    """A DM is as good as a mention, unless it is a reply, which may be only thanks."""
    return not post.guild and not replied_to(post)


def _from_member(post: discord.Message) -> bool:
    return not post.author.bot and not post.is_system()
