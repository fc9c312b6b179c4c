"""Posts in a channel without being asked: reaches it, sends at most once, and finds a post again."""

import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Final

import discord

from pippish.bot.connection.discord_internals import FileSentOnce
from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.pacer import Pacer
from pippish.bot.connection.permissions import daily_needs, missing
from pippish.bot.errors import GoneError, HeldBackError, NotYetError, UnreachableError

from ..shared.message import CLOCK_SLACK, Card, Row, own_post_with, posts_since

Channel = discord.TextChannel | discord.Thread | discord.ForumChannel
_REFUSED, _DELETED = "Discord refused the post", "The channel has been deleted."
_HAS_A_THREAD = 160004
_THREE_DAYS: Final = 4320  # Minutes. A forum post must not be archived before it closes.


def lasting_problem(error: UnreachableError | discord.HTTPException) -> str:
    """Puts the problem in words. An error that may pass is raised again, to be tried later."""
    if isinstance(error, UnreachableError):
        return str(error)
    if may_pass(error):
        raise error
    return f"{_REFUSED}: {error.text.splitlines()[0] if error.text else error.status}."


def may_mend_itself(problem: str) -> bool:
    """Says whether the bot can see this problem go, as it can a missing permission, without trying to post."""
    return not problem.startswith((_REFUSED, _DELETED))


@contextmanager
def owed_to_channel(what: str) -> Iterator[None]:
    """Ends quietly if there is nowhere left to post. A refusal becomes an UnreachableError that names the post."""
    try:
        yield
    except (GoneError, discord.NotFound):
        pass
    except (UnreachableError, discord.HTTPException) as error:
        raise UnreachableError(f"{what} {lasting_problem(error)}") from None


def check_permissions(channel: Channel) -> None:
    """Raises UnreachableError if a daily could not be posted there."""
    if needed := missing(channel.permissions_for(channel.guild.me), daily_needs(channel)):
        raise UnreachableError(f"I need {needed} in {channel.mention}.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise UnreachableError(f"{channel.mention} is locked.")


class Courier:
    """Makes one server's requests, each in its turn."""

    def __init__(self, bot: discord.Client, pacer: Pacer, server: int) -> None:
        """Raises NotYetError while the server is missing, which an outage or another token may cause."""
        guild = bot.get_guild(server)
        if not guild or guild.unavailable:
            raise NotYetError
        if pacer.holding_back:
            raise HeldBackError
        self.guild, self._pacer = guild, pacer

    async def reach(self, channel_id: int) -> Channel:
        """Raises UnreachableError if it is gone, hidden, or not a place for posts."""
        channel: object = self.guild.get_channel_or_thread(channel_id)
        try:
            if not channel:  # Archived threads are not cached.
                async with self._pacer.request():
                    channel = await self.guild.fetch_channel(channel_id)
        except discord.NotFound:
            raise GoneError(_DELETED) from None
        except discord.Forbidden as error:
            if may_pass(error):
                raise
            raise UnreachableError(f"I need View Channel in <#{channel_id}>.") from None
        if not isinstance(channel, Channel):
            raise UnreachableError(f"<#{channel_id}> is not a text channel, a thread or a forum.")
        return channel

    async def send(
        self, channel: Channel, card: Card, *, title: str = "", role: discord.Role | None = None
    ) -> discord.Message:
        """Tries once. Raises InDoubtError if Discord fails without saying whether the post arrived.

        The card's first button is what tells it from other posts. `title` is for a forum.
        """
        arguments = card.with_notes(role.mention if role else "").to_send(FileSentOnce)
        if role:
            arguments["allowed_mentions"].roles = [role]
        async with self._pacer.request():
            if not isinstance(channel, discord.ForumChannel):
                return await channel.send(**arguments, nonce=_nonce(card, channel))
            made = await channel.create_thread(
                **arguments, name=title, applied_tags=_tags(channel), auto_archive_duration=_THREE_DAYS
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
        if isinstance(channel, discord.abc.Messageable):
            async with self._pacer.request():
                await channel.get_partial_message(message_id).edit(**card.without_pictures())

    async def find(
        self, channel_id: int, buttons: Row, since: float, *, other_than: int | None = None
    ) -> discord.Message | None:
        """Returns the bot's own post with these buttons, if it arrived."""
        try:
            channel = await self.reach(channel_id)
            check_permissions(channel)
        except UnreachableError:
            return None  # The daily has moved, and its old channel is beyond the bot's reach.
        async with self._pacer.request():
            if isinstance(channel, discord.ForumChannel):
                posts = [post async for post in self._own_forum_posts(channel, since)]
            else:
                posts = await posts_since(channel, since)
        return own_post_with(buttons, (post for post in posts if post.id != other_than), self.guild.me)

    async def _own_forum_posts(
        self, forum: discord.ForumChannel, since: float
    ) -> AsyncIterator[discord.Message]:
        threads = await self.guild.active_threads()
        await self._pacer.wait()
        threads += [thread async for thread in forum.archived_threads(limit=50)]
        for thread in threads:
            recent = discord.utils.snowflake_time(thread.id).timestamp() > since - CLOCK_SLACK
            if recent and thread.parent_id == forum.id and thread.owner_id == self.guild.me.id:
                await self._pacer.wait()
                async for first in thread.history(limit=1, oldest_first=True):
                    yield first


def _nonce(card: Card, channel: Channel) -> str:
    """Discord allows 25 characters, which the two IDs themselves would not fit."""
    return hashlib.sha256(f"{card.buttons[0].custom_id} {channel.id}".encode("ascii")).hexdigest()[:24]


def _tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """Picks a tag that looks meant for puzzles or, if the forum insists on one, any tag."""
    usable = [tag for tag in forum.available_tags if not tag.moderated]
    fitting = [tag for tag in usable if any(word in tag.name.lower() for word in ("daily", "puzzle", "quiz"))]
    if not fitting and forum.flags.require_tag:
        return usable[:1]
    return fitting[:1]
