"""Everything that leans on parts of discord.py that it does not document.

Each hook has a test, and pyproject.toml holds discord.py to the minor version that they were checked on.
"""

from collections.abc import Callable
from typing import Any

import discord

RawMessage = dict[str, Any]


class InDoubtError(ConnectionError):
    """A post may or may not have arrived."""


class FileSentOnce(discord.File):
    """A message with this file raises InDoubtError after a 5xx, where discord.py would retry and might repeat it."""

    def reset(self, *, seek: int | bool = True) -> None:
        if seek:  # discord.py rewinds a file only to send it again.
            raise InDoubtError("Discord did not confirm a post")


def as_attachment(
    post: discord.Message, proxy_url: str, name: str, width: int, height: int
) -> discord.Attachment:
    """Lets a linked picture be fetched from Discord's proxy as an upload is. Its size in bytes is unknown."""
    fields: Any = {
        "id": post.id,
        "filename": name,
        "size": 0,
        "url": proxy_url,
        "proxy_url": proxy_url,
        "width": width,
        "height": height,
    }
    return discord.Attachment(data=fields, state=post._state)


def drop_messages_unless(client: discord.Client, wanted: Callable[[RawMessage], bool]) -> None:
    """Drops unwanted messages before discord.py builds them, for every listener that the client has.

    Building a Message costs several times what a look at its text does, and at thousands a second that would
    starve the event loop.
    """
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]

    def parse_if_wanted(message: RawMessage) -> None:
        if wanted(message):
            parse(message)

    parsers["MESSAGE_CREATE"] = parse_if_wanted


def silence_voice_warnings() -> None:
    """Pippish has no use for voice, so a warning that its libraries are missing would only alarm the operator."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
