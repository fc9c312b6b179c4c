"""Finds the matches among a post's files, and in its zips."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import discord

from pippish.backgammon.files.format import LARGEST_FILE
from pippish.backgammon.files.reader import TOO_LARGE, OnePositionError, is_surely_match
from pippish.backgammon.matches.transcript import MatchError
from pippish.bot.context import Context
from pippish.bot.errors import OverAllowanceError, RefusalError
from pippish.bot.jobs.long_jobs import JobKind, LongJob
from pippish.bot.matches.archives import (
    LARGEST_ZIP,
    MOST_AT_ONCE,
    ZIP_TOO_LARGE,
    MaybeNoMatchError,
    Packed,
    files_in_zip,
    is_zip,
)
from pippish.bot.matches.library import PostedMatch, Upload, read_posted
from pippish.bot.work.queue import Lane

from ..shared.attachments import Fetcher, UnfetchedError

_TOO_SOON = "You have just sent me a lot to read, and others need a turn. Post it again in a minute."
_NO_MATCH = "There is no match in it."
_NO_PLAYS = "It has no plays to review."
_REPEATED = "The same match is in another file."
_ONE_TOO_MANY = f"I review up to {MOST_AT_ONCE} matches at a time."


def why_too_large(file: discord.Attachment) -> str | None:
    if is_zip(file.filename):
        return ZIP_TOO_LARGE if file.size > LARGEST_ZIP else None
    return TOO_LARGE if file.size > LARGEST_FILE else None


async def matches_in(context: Context, fetcher: Fetcher, files: Sequence[discord.Attachment]) -> Upload:
    """Unasked, a file that may have nothing to do with backgammon gets no comment."""
    finder = _Finder(context, fetcher)
    for file in files:
        await finder.look_in(file)
    return finder.brought


class _Finder:
    def __init__(self, context: Context, fetcher: Fetcher) -> None:
        self._context, self._fetcher = context, fetcher
        self._is_asked = context.requester.lane is Lane.ASKED
        self._found: list[tuple[str, PostedMatch]] = []
        self._faults: list[tuple[str, str]] = []

    @property
    def brought(self) -> Upload:
        if len(self._found) == 1 and not self._faults:
            return Upload((self._found[0][1],))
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
        return Upload(tuple(sorted(chosen, key=lambda posted: posted.heading.day)), tuple(faults))

    async def look_in(self, file: discord.Attachment) -> None:
        name = file.filename
        try:
            if too_large := why_too_large(file):
                raise MaybeNoMatchError(too_large)
            contents = await self._fetcher.fetch(file)
            if is_zip(name):
                await self._look_in_zip(contents, spoilered=file.is_spoiler())
            else:
                await self._read(name, lambda: contents, self._context, spoilered=file.is_spoiler())
        except OnePositionError:
            return  # Whoever reads the post for its positions will find it.
        except (MaybeNoMatchError, UnfetchedError) as fault:
            if is_surely_match(name) or (self._is_asked and not name.lower().endswith(".txt")):
                self._faults.append((name, str(fault)))
        except (MatchError, RefusalError) as fault:  # A zip is refused while its member has a long job.
            self._faults.append((name, str(fault)))

    async def _look_in_zip(self, contents: bytes, *, spoilered: bool) -> None:
        """A member is charged for every file, but a zip that has been begun is read to its end."""
        try:
            files = await self._context.in_thread(partial(files_in_zip, contents))
        except OverAllowanceError:
            raise RefusalError(_TOO_SOON) from None
        unreadable = [(file.name, file.fault) for file in files if file.fault]
        not_matches = [file.name for file in files if file.is_no_match]
        before = len(self._found)
        if readable := [file for file in files if not file.fault and not file.is_no_match]:
            job = LongJob(self._context.place, JobKind.FILES)
            not_matches += await self._context.services.long_jobs.run(
                job, lambda _: self._read_each(readable, spoilered)
            )
        if len(self._found) > before:
            self._faults += [*unreadable, *((name, _NO_MATCH) for name in not_matches)]
        else:
            self._faults += [
                (name, fault) for name, fault in unreadable if self._is_asked or is_surely_match(name)
            ]

    async def _read_each(self, files: list[Packed], spoilered: bool) -> list[str]:
        """Names each file that turns out to hold no match."""
        requester = self._context.requester._replace(lane=Lane.BACKGROUND, has_begun=True)
        behind_others = replace(self._context, requester=requester)
        not_matches = []
        for file in files:
            try:
                if len(self._found) >= MOST_AT_ONCE:
                    self._faults.append((file.name, _ONE_TOO_MANY))
                elif not await self._read(file.name, file.read, behind_others, spoilered=spoilered):
                    not_matches.append(file.name)
            except MatchError as fault:
                self._faults.append((file.name, str(fault)))
        return not_matches

    async def _read(self, name: str, read: Callable[[], bytes], context: Context, *, spoilered: bool) -> bool:
        posted = await context.in_thread(lambda: read_posted(name, read(), spoilered=spoilered))
        if posted:
            self._found.append((name, posted))
        return posted is not None
