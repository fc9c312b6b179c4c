"""Posting in a channel without being asked: reaching it, sending at most once, and finding a post again."""

import hashlib
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Final

import discord

from pippish.bot.connection.discord_internals import FileSentOnce
from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.pacer import Pacer
from pippish.bot.connection.permissions import daily_needs, missing

from ..shared.button import Button
from ..shared.message import Card, button_ids, view_of

Channel = discord.TextChannel | discord.Thread | discord.ForumChannel
_CLOCK_SLACK = 600  # Seconds by which this machine's clock may be ahead of Discord's.
_MOST_SEARCHED = 1000
_HAS_A_THREAD = 160004
_THREE_DAYS: Final = 4320  # Minutes. A forum post must not be archived before it closes.


class UnreachableError(Exception):
    """Trying again will not help until an admin acts. The message says what is wrong."""


class GoneError(UnreachableError):
    """The channel no longer exists, so nobody can put it right."""


class PostRefusedError(Exception):
    """What follows a puzzle cannot be shown until an admin acts. The message says what is wrong."""


def available(bot: discord.Client, server: int) -> discord.Guild | None:
    """A server can be missing because of an outage or another token, which is nobody's fault to record."""
    guild = bot.get_guild(server)
    return guild if guild and not guild.unavailable else None


def lasting_problem(error: UnreachableError | discord.HTTPException) -> str:
    """The problem in words. An error that may pass is raised again, to be tried later."""
    if isinstance(error, UnreachableError):
        return str(error)
    if may_pass(error):
        raise error
    return f"Discord refused the post: {error.text.splitlines()[0] if error.text else error.status}."


def check_permissions(channel: Channel) -> None:
    """Raises UnreachableError if a daily could not be posted there."""
    if needed := missing(channel.permissions_for(channel.guild.me), daily_needs(channel)):
        raise UnreachableError(f"I need {needed} in {channel.mention}.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise UnreachableError(f"{channel.mention} is locked.")


class Courier:
    """Makes one server's requests, each in its turn."""

    def __init__(self, guild: discord.Guild, pacer: Pacer) -> None:
        self._guild, self._pacer = guild, pacer

    async def reach(self, channel_id: int) -> Channel:
        """Raises UnreachableError if it is gone, hidden, or not a place for posts."""
        channel: object = self._guild.get_channel_or_thread(channel_id)
        try:
            if not channel:  # Archived threads are not cached.
                async with self._pacer.request():
                    channel = await self._guild.fetch_channel(channel_id)
        except discord.NotFound:
            raise GoneError("The channel has been deleted.") from None
        except discord.Forbidden as error:
            if may_pass(error):
                raise
            raise UnreachableError(f"I need View Channel in <#{channel_id}>.") from None
        if not isinstance(channel, Channel):
            raise UnreachableError(f"<#{channel_id}> is not a text channel, a thread or a forum.")
        return channel

    async def send(
        self, channel: Channel, card: Card, *, title: str, role: discord.Role | None = None
    ) -> discord.Message:
        """Tries once. Raises InDoubtError if Discord fails without saying whether the post arrived.

        The card's first button is what tells it from other posts. `title` is for a forum.
        """
        assert card.picture
        content = f"{card.text}\n{role.mention}" if role else card.text
        file, view = card.picture.file(kind=FileSentOnce), view_of(card.buttons)
        mentions = discord.AllowedMentions(
            everyone=False, users=False, roles=[role] if role else False, replied_user=False
        )
        async with self._pacer.request():
            if not isinstance(channel, discord.ForumChannel):
                return await channel.send(
                    content, file=file, view=view, allowed_mentions=mentions, nonce=_nonce(card, channel)
                )
            made = await channel.create_thread(
                name=title,
                content=content,
                file=file,
                view=view,
                allowed_mentions=mentions,
                applied_tags=_tags(channel),
                auto_archive_duration=_THREE_DAYS,
            )
        return made.message

    async def start_thread(self, channel: discord.TextChannel, message_id: int, name: str) -> None:
        """A post can have only one, so this is safe to repeat."""
        try:
            async with self._pacer.request():
                await channel.get_partial_message(message_id).create_thread(
                    name=name, auto_archive_duration=_THREE_DAYS
                )
        except discord.HTTPException as error:
            if error.code != _HAS_A_THREAD:
                raise

    async def edit(
        self, channel: discord.abc.GuildChannel | discord.Thread, message_id: int, card: Card
    ) -> None:
        """Changes a post's text and buttons, and leaves its picture."""
        if isinstance(channel, discord.Thread) and channel.archived:
            async with self._pacer.request():
                await channel.edit(archived=False)
        if isinstance(
            channel, discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
        ):
            post, quiet = channel.get_partial_message(message_id), discord.AllowedMentions.none()
            async with self._pacer.request():
                await post.edit(content=card.text, view=view_of(card.buttons), allowed_mentions=quiet)

    async def find(
        self, channel_id: int, button: Button, since: float, *, other_than: int | None = None
    ) -> discord.Message | None:
        """The bot's own post that has this button, if it arrived."""
        try:
            channel = await self.reach(channel_id)
            check_permissions(channel)
        except UnreachableError:
            return None  # The daily has moved, and its old channel is beyond the bot's reach.
        after = datetime.fromtimestamp(since - _CLOCK_SLACK, UTC)
        async with self._pacer.request():
            if isinstance(channel, discord.ForumChannel):
                posts = [post async for post in self._own_forum_posts(channel, after)]
            else:
                posts = [post async for post in channel.history(after=after, limit=_MOST_SEARCHED)]
        for post in posts:
            if (
                button.custom_id in button_ids(post)
                and post.author == self._guild.me
                and post.id != other_than
            ):
                return post
        return None

    async def _own_forum_posts(
        self, forum: discord.ForumChannel, after: datetime
    ) -> AsyncIterator[discord.Message]:
        threads = await self._guild.active_threads()
        await self._pacer.wait()
        threads += [thread async for thread in forum.archived_threads(limit=50)]
        for thread in threads:
            recent = discord.utils.snowflake_time(thread.id) > after
            if recent and thread.parent_id == forum.id and thread.owner_id == self._guild.me.id:
                await self._pacer.wait()
                async for first in thread.history(limit=1, oldest_first=True):
                    yield first


def _nonce(card: Card, channel: Channel) -> str:
    """Discord allows 25 characters, which the two IDs themselves would not fit."""
    return hashlib.sha256(f"{card.buttons[0].custom_id} {channel.id}".encode("ascii")).hexdigest()[:24]


def _tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """A tag that looks meant for puzzles or, if the forum insists on one, any."""
    usable = [tag for tag in forum.available_tags if not tag.moderated]
    fitting = [tag for tag in usable if any(word in tag.name.lower() for word in ("daily", "puzzle", "quiz"))]
    if not fitting and forum.flags.require_tag:
        return usable[:1]
    return fitting[:1]
