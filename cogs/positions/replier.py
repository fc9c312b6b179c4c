"""Sends, edits and withdraws automatic replies, within what each channel allows."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

import discord
from cachetools import TTLCache
from discord.ext import commands

from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.permissions import missing, sending_needs
from pippish.bot.errors import BusyError
from pippish.bot.services import Services

from ..shared.errors import log_once
from ..shared.feature import place_of
from ..shared.message import Card, draft
from .message_reader import PostReader, Reading
from .reply import automatic_reply

_NOTHING = hash(Reading())


@dataclass(slots=True)
class Exchange:
    """A post, and the reply to it."""

    channel: int
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: int = _NOTHING  # The hash of the reading that the reply is for.
    reply: int | None = None
    deleted: bool = False
    is_a_review: bool = False  # Someone has asked for it, so it no longer follows edits to the post.
    latest_edit: PostReader | None = None  # Until its turn comes.


class Replier:
    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self._bot, self._services = bot, services
        self._forbidden: TTLCache[int, bool] = TTLCache(2000, ttl=600)

    def may_speak(self, post: discord.Message) -> bool:
        if post.guild and isinstance(post.channel, discord.PartialMessageable):
            return False  # An unknown thread, whose channel may be a live match.
        if needed := missing(_permissions(post), sending_needs(post.channel)):
            log_once(f"Cannot reply in channel {post.channel.id}", f"the bot needs {needed} there")
            return False
        return post.channel.id not in self._forbidden and not self._services.pacer.holding_back

    async def send(
        self, post: discord.Message, exchange: Exchange, reading: Reading, stale_at: float | None = None
    ) -> None:
        """Replies, or edits the reply that there is. Raises BusyError if that cannot be done by `stale_at`."""
        held = _permissions(post)
        card, lacking = _within(
            held, await automatic_reply(self._services, place_of(post), reading, stale_at)
        )
        if stale_at and asyncio.get_running_loop().time() > stale_at:
            raise BusyError
        message = draft(card, [*reading.notes, *lacking])
        async with self._request(exchange.channel):
            if exchange.deleted:
                return
            if exchange.reply:
                await self._message(exchange.channel, exchange.reply).edit(**message.to_edit())
            else:
                arguments = message.to_send()
                if held.read_message_history:
                    arguments["reference"] = post.to_reference(fail_if_not_exists=False)
                exchange.reply = (await post.channel.send(**arguments)).id
        exchange.answered = hash(reading)

    async def withdraw(self, exchange: Exchange) -> None:
        reply, exchange.reply, exchange.answered = exchange.reply, None, _NOTHING
        if reply:
            async with self._request(exchange.channel):
                await self._message(exchange.channel, reply).delete()

    async def earlier_reply(self, post: discord.Message) -> discord.Message | None:
        """The reply to a post from before a restart."""
        if not _permissions(post).read_message_history:
            return None
        async with self._request(post.channel.id):
            later_posts = [later async for later in post.channel.history(after=post, limit=30)]
        for later in later_posts:
            if later.author == self._bot.user and later.reference and later.reference.message_id == post.id:
                return later
        return None

    @asynccontextmanager
    async def _request(self, channel_id: int) -> AsyncIterator[None]:
        """Discord bans an address that keeps getting 403s, so a channel that gives one is left alone for a while."""
        try:
            async with self._services.pacer.request():
                yield
        except discord.Forbidden as error:
            if not may_pass(error):
                self._forbidden[channel_id] = True
            raise

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)


def _permissions(post: discord.Message) -> discord.Permissions:
    if post.guild and not isinstance(post.channel, discord.PartialMessageable):
        return post.channel.permissions_for(post.guild.me)
    return discord.Permissions.all()


def _within(held: discord.Permissions, card: Card) -> tuple[Card, list[str]]:
    """As much of the reply as these permissions allow, and a note that names any that are missing."""
    if not card.picture or not (needed := missing(held, ["attach_files", "read_message_history"])):
        return card, []
    if not held.attach_files:
        card = replace(card, picture=None)
    return card, [f"-# For a full reply I need {needed} in this channel."]
