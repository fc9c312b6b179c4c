"""Fetches a post's files."""

from itertools import chain

import discord

from pippish.bot.connection.discord_internals import as_attachment
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.errors import RefusalError
from pippish.bot.logs import log_once

MOST_FILES = 4


class UnfetchedError(RefusalError):
    def __init__(self) -> None:
        super().__init__("Discord would not give me an attached file. Please post it again.")


def files_of(post: discord.Message) -> list[discord.Attachment]:
    """Lists a post's own files, and those of what it forwards."""
    return list(chain(post.attachments, *(each.attachments for each in post.message_snapshots)))


def linked_pictures(post: discord.Message) -> list[discord.Attachment]:
    """Lists the pictures that Discord has embedded. They come from its own proxy, and never from a stranger's host."""
    name = "SPOILER_linked.png" if "||" in post.content else "linked.png"
    embeds = chain(post.embeds, *(each.embeds for each in post.message_snapshots))
    pictures = (embed.thumbnail if embed.type == "image" else embed.image for embed in embeds)
    return [
        as_attachment(post, each.proxy_url, name, each.width or 0, each.height or 0)
        for each in pictures
        if each.proxy_url
    ]


class Fetcher:
    """Fetches each file once."""

    def __init__(self) -> None:
        self._fetched: dict[str, bytes] = {}

    async def fetch(self, file: discord.Attachment) -> bytes:
        """Raises UnfetchedError if Discord will not serve the file."""
        try:
            if file.url not in self._fetched:
                self._fetched[file.url] = await file.read()
        except NETWORK_ERRORS as error:  # The file host's refusal says nothing of the channel.
            log_once("Fetching an attachment", error)
            raise UnfetchedError from None
        return self._fetched[file.url]
