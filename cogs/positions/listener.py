"""Answers positions that members paste, and keeps each reply in step with its post."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial

import discord
from cachetools import LRUCache, TTLCache
from discord import app_commands
from discord.ext import commands

from pippish.bot.connection.permissions import missing, sending_needs
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import BusyError
from pippish.bot.services import Services
from pippish.bot.settings import Replies
from pippish.bot.work.queue import Lane
from pippish.render.words.guidance import NO_ID

from ..shared.errors import log_once
from ..shared.feature import Feature, place_of
from ..shared.message import Card, draft
from .message_reader import PostReader, Reading
from .reply import automatic_reply

_COOLDOWN = (6, 30)  # Posts, in seconds.
_MOST_AT_ONCE = 80
_MOST_AT_ONCE_IN_A_SERVER = 8
_STILL_FRESH = timedelta(minutes=15)  # An older post that gains an ID gets no new reply.
_USE_THE_MENU = "I can't read that post here. Use Apps → Analyse position on it instead."
_NOTHING = Reading()


@dataclass(slots=True)
class _Exchange:
    """A post, and the reply to it."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: int = hash(_NOTHING)  # Of the reading that the reply is for.
    reply: int | None = None
    deleted: bool = False


class Listener(Feature, name="Pippish.Listener"):
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        # discord.py's own cache holds only the last 1,000 messages of any kind.
        self._exchanges: LRUCache[int, _Exchange] = LRUCache(5000)
        self._cooldowns: LRUCache[tuple[int, bool], app_commands.Cooldown] = LRUCache(2000)
        self._forbidden: TTLCache[int, bool] = TTLCache(2000, ttl=600)
        self._under_way: Counter[int] = Counter()

    @commands.Cog.listener()
    async def on_message(self, post: discord.Message) -> None:
        if not _from_member(post):
            return
        reader = PostReader(post)
        if reader.may_hold_ids or self._mentioned_in(post):
            await self._quietly(partial(self._follow, reader, edited=False))

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        post = event.message
        # A link's preview also arrives as an edit, but with no time of editing.
        if not _from_member(post) or not post.edited_at:
            return
        reader = PostReader(post)
        if reader.may_hold_ids or post.id in self._exchanges:
            await self._quietly(partial(self._follow, reader, edited=True))

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.message_id in self._exchanges:
            await self._quietly(partial(self._forget, event.channel_id, event.message_id))

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for post_id in event.message_ids:
            if post_id in self._exchanges:
                await self._quietly(partial(self._forget, event.channel_id, post_id))

    async def _quietly(self, work: Callable[[], Awaitable[None]]) -> None:
        """Nobody asked for this reply, so a failure goes to the log and not to the channel."""
        try:
            with self.services.shutdown.waits_for_this():
                await work()
        except Exception as error:
            log_once("Dropped an automatic reply", error)

    def _mentioned_in(self, post: discord.Message) -> bool:
        """Typed out, that is. Merely replying to the bot also counts among a post's mentions."""
        own_role = post.guild.self_role if post.guild and post.raw_role_mentions else None
        by_role = own_role is not None and own_role.id in post.raw_role_mentions  # It has the bot's name too.
        return by_role or (self.bot.user is not None and self.bot.user.id in post.raw_mentions)

    async def _follow(self, reader: PostReader, *, edited: bool) -> None:
        post = reader.post
        server = place_of(post).server
        if self._under_way.total() >= _MOST_AT_ONCE or self._under_way[server] >= _MOST_AT_ONCE_IN_A_SERVER:
            raise BusyError
        known = post.id in self._exchanges
        exchange = self._exchanges.setdefault(post.id, _Exchange())
        self._under_way += Counter([server])
        try:
            async with exchange.lock:
                await self._bring_in_step(reader, exchange, edited=edited, known=known)
        except discord.Forbidden:
            self._forbidden[post.channel.id] = True  # Discord bans an address that keeps getting 403s.
            raise
        finally:
            self._under_way -= Counter([server])

    async def _bring_in_step(
        self, reader: PostReader, exchange: _Exchange, *, edited: bool, known: bool
    ) -> None:
        post = reader.post
        if not self._may_speak(post):
            return
        reading = await self._read(reader)
        if hash(reading) == exchange.answered:
            return
        if not reading:
            await self._withdraw(post.channel.id, exchange)
            return
        cooldown = self._cooldowns.setdefault((post.author.id, edited), app_commands.Cooldown(*_COOLDOWN))
        if cooldown.update_rate_limit():
            return
        if edited and not known:
            exchange.reply = await self._earlier_reply(post)
        if edited and not exchange.reply and discord.utils.utcnow() - post.created_at > _STILL_FRESH:
            return
        await self._send(post, exchange, reading)
        exchange.answered = hash(reading)

    def _may_speak(self, post: discord.Message) -> bool:
        if post.guild and isinstance(post.channel, discord.PartialMessageable):
            return False  # An unknown thread, whose channel may be a live match.
        if needed := missing(_permissions(post), sending_needs(post.channel)):
            log_once(f"Cannot reply in channel {post.channel.id}", f"the bot needs {needed} there")
        return not needed and post.channel.id not in self._forbidden

    async def _read(self, reader: PostReader) -> Reading:
        if self._mentioned_in(reader.post):
            return await self._read_on_request(reader)
        disclosure = await what_may_be_shown(self.services.store, place_of(reader.post))
        if disclosure.settings.replies is Replies.OFF:
            return _NOTHING
        return await reader.read(self.services, Lane.UNASKED)

    async def _read_on_request(self, reader: PostReader) -> Reading:
        """A mention with no ID of its own is about the post that it replies to."""
        reading, reference = await reader.read(self.services, Lane.ASKED), reader.post.reference
        if not reading and reference and isinstance(reference.resolved, discord.Message):
            reading = await PostReader(reference.resolved).read(self.services, Lane.ASKED)
        if reading:
            return reading
        unreadable = reference and not self.bot.intents.message_content
        return Reading(notes=(_USE_THE_MENU if unreadable else NO_ID,))

    async def _earlier_reply(self, post: discord.Message) -> int | None:
        """The reply to a post from before a restart."""
        await self.services.pacer.wait()
        async for later in post.channel.history(after=post, limit=30):
            if later.author == self.bot.user and later.reference and later.reference.message_id == post.id:
                return later.id
        return None

    async def _send(self, post: discord.Message, exchange: _Exchange, reading: Reading) -> None:
        cards = await automatic_reply(self.services, place_of(post), reading)
        held = _permissions(post)
        cards, lacking = _within(held, cards)
        message = draft(cards, [*reading.notes, *lacking])
        await self.services.pacer.wait()
        if exchange.deleted:
            return
        if exchange.reply:
            await self._message(post.channel.id, exchange.reply).edit(**message.to_edit())
            return
        arguments = message.to_send()
        if held.read_message_history:
            arguments["reference"] = post.to_reference(fail_if_not_exists=False)
        exchange.reply = (await post.channel.send(**arguments)).id

    async def _forget(self, channel_id: int, post_id: int) -> None:
        exchange = self._exchanges.pop(post_id)
        exchange.deleted = True
        async with exchange.lock:  # A reply may be on its way.
            await self._withdraw(channel_id, exchange)

    async def _withdraw(self, channel_id: int, exchange: _Exchange) -> None:
        reply, exchange.reply, exchange.answered = exchange.reply, None, hash(_NOTHING)
        if reply:
            await self.services.pacer.wait()
            await self._message(channel_id, reply).delete()

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(channel_id).get_partial_message(message_id)


def _from_member(post: discord.Message) -> bool:
    return not post.author.bot and not post.is_system()


def _permissions(post: discord.Message) -> discord.Permissions:
    if post.guild and not isinstance(post.channel, discord.PartialMessageable):
        return post.channel.permissions_for(post.guild.me)
    return discord.Permissions.all()


def _within(held: discord.Permissions, cards: list[Card]) -> tuple[list[Card], list[str]]:
    """As much of the reply as these permissions allow, and a note that names any that are missing."""
    if not cards:
        return [], []
    needs = ["attach_files", "read_message_history"]
    if len(cards) > 1:
        needs.append("embed_links")
    if not (needed := missing(held, needs)):
        return cards, []
    if not held.embed_links:
        cards = cards[:1]
    if not held.attach_files:
        cards = [replace(card, picture=None) for card in cards]
    return cards, [f"-# For a full reply I need {needed} in this channel."]
