"""Finds a match among a post's files."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord

from pippish.backgammon.matches.match import MatchError
from pippish.bot.reviews.files import LARGEST_MATCH_FILE, TOO_LARGE, is_surely_match
from pippish.bot.reviews.library import PostedMatch, read_posted
from pippish.bot.services import Services
from pippish.bot.work.queue import Requester

from ..shared.attachments import MOST_FILES, Fetcher, UnfetchedError

_MORE_MATCHES = "That is the first match in the post. Post the others one at a time."


async def first_match(
    services: Services, fetcher: Fetcher, files: Sequence[discord.Attachment], requester: Requester
) -> PostedMatch | None:
    """Raises MatchError or UnfetchedError only if no file gives a match."""
    matches, faults = [], []
    for file in files[:MOST_FILES]:
        try:
            if posted := await _match_in(services, fetcher, file, requester):
                matches.append(posted)
        except (MatchError, UnfetchedError) as fault:
            faults.append(fault)
    if faults and not matches:
        raise faults[0]
    if len(matches) > 1:
        heading = matches[0].heading
        return matches[0]._replace(heading=replace(heading, notes=(_MORE_MATCHES, *heading.notes)))
    return next(iter(matches), None)


async def _match_in(
    services: Services, fetcher: Fetcher, file: discord.Attachment, requester: Requester
) -> PostedMatch | None:
    if file.size <= LARGEST_MATCH_FILE:
        read = partial(read_posted, file.filename, await fetcher.fetch(file), spoilered=file.is_spoiler())
        return await services.threads.run(read, requester)
    if is_surely_match(file.filename):
        raise MatchError(TOO_LARGE)
    return None
