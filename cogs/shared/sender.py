"""Makes every request of Discord that is not the answer to an interaction."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable, Coroutine
from datetime import UTC, datetime
from functools import partial
from typing import Any, Final, Self, TypeVar

import discord

from pippish.bot.connection.discord_internals import FileSentOnce
from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.pacer import Pacer
from pippish.bot.connection.permissions import missing, posting_needs
from pippish.bot.errors import GoneError, HeldBackError, NotYetError, UnreachableError

from .feature import services_of
from .message import Card, button_ids

T = TypeVar("T")
Channel = discord.TextChannel | discord.Thread | discord.ForumChannel

# discord.py would sleep through a rate limit, which on an announcement's edits can last an hour.
_SECONDS_FOR_AN_EDIT, _SECONDS_FOR_OTHERS = 10, 30
_CLOCK_SLACK = 600  # This machine's clock may be this many seconds ahead of Discord's.
_MOST_SEARCHED = 1000
_ARCHIVED, _HAS_A_THREAD = 50083, 160004
_THREE_DAYS: Final = 4320  # Minutes. A forum post must not be archived before it closes.


class Sender:
    """Paces each request, and gives up on one that is slow, so that no channel can hold up another.

    Any method may raise HeldBackError while Discord refuses everything, and TimeoutError if it takes too long.
    """

    def __init__(self, bot: discord.Client, pacer: Pacer) -> None:
        self._bot, self._pacer = bot, pacer

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Self:
        return cls(interaction.client, services_of(interaction).pacer)

    def guild(self, server: int) -> discord.Guild:
        """Raises NotYetError while the server is missing, which an outage or another token may cause."""
        guild = self._bot.get_guild(server)
        if not guild or guild.unavailable:
            raise NotYetError
        if self._pacer.holding_back:
            raise HeldBackError
        return guild

    async def reach(self, server: int, channel_id: int) -> Channel:
        """Raises UnreachableError if it is gone, hidden, or not a place for posts."""
        guild = self.guild(server)
        channel: object = guild.get_channel_or_thread(channel_id)
        try:
            if not channel:  # Archived threads are not cached.
                channel = await self._request(partial(guild.fetch_channel, channel_id))
        except discord.NotFound:
            raise GoneError("The channel has been deleted.") from None
        except discord.Forbidden as error:
            if may_pass(error):
                raise
            raise UnreachableError(f"I need View Channel in <#{channel_id}>.") from None
        if not isinstance(channel, Channel):
            raise UnreachableError(f"<#{channel_id}> is not a text channel, a thread or a forum.")
        return channel

    async def post(self, channel: Channel, card: Card, *, title: str = "") -> discord.Message:
        """Tries once. Raises InDoubtError if Discord fails without saying whether the post arrived.

        The card's first button is what tells it from other posts. `title` is for a forum.
        """
        arguments = card.to_send(FileSentOnce)
        if not isinstance(channel, discord.ForumChannel):
            return await self._request(partial(channel.send, **arguments, nonce=_nonce(card, channel.id)))
        arguments |= {"name": title, "applied_tags": _tags(channel), "auto_archive_duration": _THREE_DAYS}
        return (await self._request(partial(channel.create_thread, **arguments))).message

    async def reply(self, post: discord.Message, card: Card, *, quotes_it: bool) -> discord.Message:
        arguments = card.to_send()
        if quotes_it:
            arguments["reference"] = post.to_reference(fail_if_not_exists=False)
        return await self._request(partial(post.channel.send, **arguments))

    async def tell(self, member: int, card: Card, *, nonce: int, unless_since: float | None = None) -> None:
        """Sends a DM, unless the same one has been sent since the time given."""
        channel = await self._request(partial(self._bot.create_dm, discord.Object(member)))
        if unless_since is not None:
            posts = await self._request(partial(_posts_since, channel, unless_since))
            if any(self._is_own(post, card.first_button) and post.content == card.text for post in posts):
                return
        await self._request(partial(channel.send, **card.to_send(), nonce=nonce))

    async def edit(self, channel: int, message: int, card: Card, *, keeps_pictures: bool = False) -> None:
        """Reopens an archived thread if it must."""

        async def edit() -> None:
            await self._message(channel, message).edit(
                **card.without_pictures() if keeps_pictures else card.to_edit()
            )

        cached = self._bot.get_channel(channel)
        if isinstance(cached, discord.Thread) and cached.archived:
            await self._reopen(channel)
        try:
            await self._request(edit, _SECONDS_FOR_AN_EDIT)
        except discord.HTTPException as error:
            if error.code != _ARCHIVED:
                raise
            await self._reopen(channel)
            await self._request(edit, _SECONDS_FOR_AN_EDIT)

    async def remove_buttons(self, channel: int, message: int) -> None:
        await self._request(partial(self._message(channel, message).edit, view=None), _SECONDS_FOR_AN_EDIT)

    async def has_left(self, server: int, member: int) -> bool:
        try:
            await self._request(partial(self.guild(server).fetch_member, member))
        except discord.NotFound:
            return True
        return False

    async def fetch(self, channel: int, message: int) -> discord.Message:
        return await self._request(self._message(channel, message).fetch)

    async def delete(self, channel: int, message: int) -> None:
        await self._request(self._message(channel, message).delete)

    async def start_thread(self, channel: discord.TextChannel, message: int, name: str) -> None:
        """A post can have only one, whose ID is the post's own, so this is safe to repeat."""
        start = channel.get_partial_message(message).create_thread
        try:
            await self._request(partial(start, name=name, auto_archive_duration=_THREE_DAYS))
        except discord.HTTPException as error:
            if error.code != _HAS_A_THREAD:
                raise

    async def find(
        self, server: int, channel_id: int, first_button: str, since: float, *, other_than: int | None = None
    ) -> discord.Message | None:
        """Returns the bot's own post whose first button has this ID, if it arrived."""
        try:
            channel = await self.reach(server, channel_id)
            require_room_to_post(channel)
        except UnreachableError:
            return None  # The post would have gone to a channel that is now beyond the bot's reach.
        if isinstance(channel, discord.ForumChannel):
            posts = [post async for post in self._own_forum_posts(channel, since)]
        else:
            posts = await self._request(partial(_posts_since, channel, since))
        return next(
            (post for post in posts if self._is_own(post, first_button) and post.id != other_than), None
        )

    async def _own_forum_posts(
        self, forum: discord.ForumChannel, since: float
    ) -> AsyncIterator[discord.Message]:
        threads = await self._request(forum.guild.active_threads)
        threads += await self._request(partial(_listed, forum.archived_threads(limit=50)))
        for thread in threads:
            is_recent = discord.utils.snowflake_time(thread.id).timestamp() > since - _CLOCK_SLACK
            if is_recent and thread.parent_id == forum.id and thread.owner_id == forum.guild.me.id:
                for first in await self._request(
                    partial(_listed, thread.history(limit=1, oldest_first=True))
                ):
                    yield first

    async def _reopen(self, thread_id: int) -> None:
        thread = await self._request(partial(self._bot.fetch_channel, thread_id))
        if isinstance(thread, discord.Thread):
            await self._request(partial(thread.edit, archived=False), _SECONDS_FOR_AN_EDIT)

    def _is_own(self, post: discord.Message, first_button: str) -> bool:
        return post.author == self._bot.user and next(iter(button_ids(post)), "") == first_button

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(channel).get_partial_message(message)

    async def _request(
        self, request: Callable[[], Coroutine[Any, Any, T]], seconds: float = _SECONDS_FOR_OTHERS
    ) -> T:
        """The request has a task of its own, because discord.py goes on sleeping even once it is cancelled."""
        async with self._pacer.request():
            task = asyncio.create_task(request())
            try:
                await asyncio.wait([task], timeout=seconds)
            finally:
                is_late = task.cancel()
            if is_late:
                raise TimeoutError("Discord is limiting requests in a channel")
            return task.result()


def require_room_to_post(channel: Channel) -> None:
    """Raises UnreachableError if the bot could not post a picture there, and find it again."""
    if needed := missing(channel.permissions_for(channel.guild.me), posting_needs(channel)):
        raise UnreachableError(f"I need {needed} in {channel.mention}.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise UnreachableError(f"{channel.mention} is locked.")


async def _listed(items: AsyncIterator[T]) -> list[T]:
    return [item async for item in items]


async def _posts_since(channel: discord.abc.Messageable, since: float) -> list[discord.Message]:
    after = datetime.fromtimestamp(max(since - _CLOCK_SLACK, 0), UTC)
    return await _listed(channel.history(after=after, limit=_MOST_SEARCHED))


def _nonce(card: Card, channel: int) -> str:
    """Discord allows 25 characters, which the two IDs themselves would not fit."""
    return hashlib.sha256(f"{card.first_button} {channel}".encode("ascii")).hexdigest()[:24]


def _tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """Picks a tag that looks meant for puzzles or, if the forum insists on one, any tag."""
    usable = [tag for tag in forum.available_tags if not tag.moderated]
    fitting = [tag for tag in usable if any(word in tag.name.lower() for word in ("daily", "puzzle", "quiz"))]
    if not fitting and forum.flags.require_tag:
        return usable[:1]
    return fitting[:1]
