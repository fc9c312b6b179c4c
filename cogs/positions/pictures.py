"""Finds a board among a post's pictures. They are held in memory while they are read, and never stored."""

from collections.abc import Sequence

import discord

from pippish.bot.context import Context
from pippish.vision import PictureError
from pippish.vision.files import require_within_limits

from ..shared.attachments import MOST_FILES, Fetcher, UnfetchedError
from .reading import Pictured, Reading

_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
_LIVE_MATCH = "This is a live-match channel, so I read no pictures here."
_MORE_PICTURES = "-# This is the first board among your pictures. Send any others one at a time."


def is_picture(file: discord.Attachment) -> bool:
    return (file.content_type or "").startswith("image/") or file.filename.lower().endswith(_ENDINGS)


async def read_pictures(context: Context, files: Sequence[discord.Attachment], fetcher: Fetcher) -> Reading:
    """Gives the first board, or else a note that says why the first picture gave none."""
    if not files:
        return Reading()
    if (await context.disclosure()).withheld:
        return Reading(notes=(_LIVE_MATCH,))
    faults = []
    for file in files[:MOST_FILES]:
        try:
            require_within_limits(file.size, file.width or 0, file.height or 0)
            seen = await context.services.pictures.read(await fetcher.fetch(file), context.requester)
        except (PictureError, UnfetchedError) as fault:
            faults.append(str(fault))
        else:
            notes = () if file is files[-1] else (_MORE_PICTURES,)
            return Reading(pictured=Pictured(seen, file.is_spoiler()), notes=notes)
    return Reading(notes=(faults[0],))
