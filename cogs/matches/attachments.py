"""Fetches a post's files, and finds a match among them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import discord

from pippish.backgammon.matches.match import MatchError
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.errors import RefusalError
from pippish.bot.logs import log_once
from pippish.bot.reviews.files import LARGEST_MATCH_FILE, TOO_LARGE, is_surely_match
from pippish.bot.reviews.library import PostedMatch, read_posted
from pippish.bot.services import Services
from pippish.bot.work.queue import Requester

MOST_FILES = 4
_MORE_MATCHES = "That is the first match in the post. Post the others one at a time."


class UnfetchedError(RefusalError):
    def __init__(self) -> None:
        super().__init__("Discord would not give me an attached file. Please post it again.")


def files_of(post: discord.Message) -> list[discord.Attachment]:
    """Lists a post's own files, and those of what it forwards."""
    return list(chain(post.attachments, *(each.attachments for each in post.message_snapshots)))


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

    async def first_match(
        self, services: Services, files: Sequence[discord.Attachment], requester: Requester
    ) -> PostedMatch | None:
        """Raises MatchError or UnfetchedError only if no file gives a match."""
        matches, faults = [], []
        for file in files[:MOST_FILES]:
            try:
                if posted := await self._match_in(services, file, requester):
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
        self, services: Services, file: discord.Attachment, requester: Requester
    ) -> PostedMatch | None:
        if file.size <= LARGEST_MATCH_FILE:
            read = partial(read_posted, file.filename, await self.fetch(file), spoilered=file.is_spoiler())
            return await services.threads.run(read, requester)
        if is_surely_match(file.filename):
            raise MatchError(TOO_LARGE)
        return None
