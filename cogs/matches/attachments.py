"""Finds the matches among a post's files, and in its zips."""

from collections.abc import Callable, Sequence
from functools import partial

import discord

from pippish.backgammon.files.format import LARGEST_FILE
from pippish.backgammon.files.reader import TOO_LARGE, OnePositionError, is_surely_match
from pippish.backgammon.matches.transcript import MatchError
from pippish.bot.errors import OverAllowanceError, RefusalError
from pippish.bot.jobs.long_jobs import JobKind, LongJob
from pippish.bot.place import Place
from pippish.bot.reviews.archives import (
    LARGEST_ZIP,
    MOST_AT_ONCE,
    NO_MATCH,
    ZIP_TOO_LARGE,
    MaybeNoMatchError,
    Packed,
    files_in_zip,
    is_zip,
)
from pippish.bot.reviews.library import Brought, PostedMatch, read_posted
from pippish.bot.services import Services
from pippish.bot.work.queue import Lane, Requester

from ..shared.attachments import Fetcher, UnfetchedError

_TOO_SOON = "You have just sent me a lot to read, and others need a turn. Post it again in a minute."
_NO_PLAYS = "It has no plays to review."
_REPEATED = "The same match is in another file."
_ONE_TOO_MANY = f"I review up to {MOST_AT_ONCE} matches at a time."


def why_too_large(file: discord.Attachment) -> str | None:
    if is_zip(file.filename):
        return ZIP_TOO_LARGE if file.size > LARGEST_ZIP else None
    return TOO_LARGE if file.size > LARGEST_FILE else None


async def matches_in(
    services: Services, place: Place, fetcher: Fetcher, files: Sequence[discord.Attachment], lane: Lane
) -> Brought:
    """Unasked, a file that may have nothing to do with backgammon gets no comment."""
    finder = _Finder(services, place, fetcher, lane)
    for file in files:
        await finder.look_in(file)
    return finder.brought


class _Finder:
    def __init__(self, services: Services, place: Place, fetcher: Fetcher, lane: Lane) -> None:
        self._services, self._place, self._fetcher = services, place, fetcher
        self._requester = Requester.at(place, lane)
        self._found: list[tuple[str, PostedMatch]] = []
        self._faults: list[tuple[str, str]] = []

    @property
    def brought(self) -> Brought:
        if len(self._found) == 1 and not self._faults:
            return Brought((self._found[0][1],))
        matches: dict[bytes, PostedMatch] = {}
        faults = list(self._faults)
        for name, posted in sorted(self._found, key=lambda found: found[1].preference):
            if not posted.has_decisions:
                faults.append((name, _NO_PLAYS))
            elif posted.fingerprint in matches or len(matches) == MOST_AT_ONCE:
                faults.append((name, _REPEATED if posted.fingerprint in matches else _ONE_TOO_MANY))
            else:
                matches[posted.fingerprint] = posted
        chosen = dict.fromkeys(
            posted for _, posted in self._found if matches.get(posted.fingerprint) == posted
        )
        return Brought(tuple(sorted(chosen, key=lambda posted: posted.heading.day)), tuple(faults))

    async def look_in(self, file: discord.Attachment) -> None:
        name = file.filename
        try:
            if too_large := why_too_large(file):
                raise MaybeNoMatchError(too_large)
            contents = await self._fetcher.fetch(file)
            if is_zip(name):
                await self._look_in_zip(contents, spoilered=file.is_spoiler())
            else:
                await self._read(name, lambda: contents, self._requester, spoilered=file.is_spoiler())
        except OnePositionError:
            return  # Whoever reads the post for its positions will find it.
        except (MaybeNoMatchError, UnfetchedError) as fault:
            if is_surely_match(name) or (
                self._requester.lane is Lane.ASKED and not name.lower().endswith(".txt")
            ):
                self._faults.append((name, str(fault)))
        except (MatchError, RefusalError) as fault:  # A zip is refused while its member has a long job.
            self._faults.append((name, str(fault)))

    async def _look_in_zip(self, contents: bytes, *, spoilered: bool) -> None:
        """A member is charged for every file, but a zip that has been begun is read to its end."""
        try:
            files = await self._services.threads.run(partial(files_in_zip, contents), self._requester)
        except OverAllowanceError:
            raise RefusalError(_TOO_SOON) from None
        unreadable = [(file.name, file.fault) for file in files if file.fault]
        before = len(self._found)
        if readable := [file for file in files if not file.fault]:
            job = LongJob(self._place, JobKind.FILES)
            unreadable += await self._services.long_jobs.run(
                job, lambda _: self._read_each(readable, spoilered)
            )
        if len(self._found) > before:
            self._faults += unreadable
        else:
            self._faults += [
                (name, fault)
                for name, fault in unreadable
                if fault != NO_MATCH and self._may_comment_on(name)
            ]

    async def _read_each(self, files: list[Packed], spoilered: bool) -> list[tuple[str, str]]:
        """Returns a name and a sentence for each file that turns out to hold no match."""
        behind_others = Requester.at(self._place, Lane.BACKGROUND)._replace(has_begun=True)
        not_matches = []
        for file in files:
            try:
                if len(self._found) >= MOST_AT_ONCE:
                    self._faults.append((file.name, _ONE_TOO_MANY))
                elif not await self._read(file.name, file.read, behind_others, spoilered=spoilered):
                    not_matches.append((file.name, NO_MATCH))
            except MatchError as fault:
                self._faults.append((file.name, str(fault)))
        return not_matches

    def _may_comment_on(self, name: str) -> bool:
        return self._requester.lane is Lane.ASKED or is_surely_match(name)

    async def _read(
        self, name: str, read: Callable[[], bytes], requester: Requester, *, spoilered: bool
    ) -> bool:
        posted = await self._services.threads.run(
            lambda: read_posted(name, read(), spoilered=spoilered), requester
        )
        if posted:
            self._found.append((name, posted))
        return posted is not None
