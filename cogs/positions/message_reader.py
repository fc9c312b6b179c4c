"""Reads the positions out of a post: its text, what it forwards, and its small text files. Or else its match."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, Self

import discord

from pippish.backgammon import Found, Position, find_positions
from pippish.backgammon.matches.match import MatchError
from pippish.backgammon.typed.what_if import WhatIf
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import RefusalError
from pippish.bot.reviews.files import is_surely_match, may_be_match
from pippish.bot.reviews.library import PostedMatch
from pippish.bot.services import Services
from pippish.bot.text_files import as_text
from pippish.bot.work.queue import Lane, Requester
from pippish.render.words.guidance import NO_ID

from ..shared.attachments import MOST_FILES, Fetcher, UnfetchedError, files_of
from ..shared.feature import place_of

MOST_POSITIONS = 4
LARGEST_FILE = 64 * 1024
_MOST_IDS_READ = 200
_MOST_FAULTS_NAMED = 2
_USE_REVIEW = "To review it, use Apps → Review match."


class Posted(NamedTuple):
    position: Position
    spoilered: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """The different positions to answer, and a sentence for each thing that will not be answered."""

    positions: tuple[Posted, ...] = ()
    notes: tuple[str, ...] = ()
    what_if: WhatIf | None = None  # The change that led to its one position.
    match: PostedMatch | None = None  # Only where there is no position.

    def __bool__(self) -> bool:
        return bool(self.positions or self.notes or self.match)

    def or_refuse(self) -> Self:
        """Raises RefusalError, which says why, if there is no position."""
        if self.match:
            raise RefusalError(f"That is a match, and not a position. {_USE_REVIEW}")
        if not self.positions:
            raise RefusalError("\n".join(self.notes) or NO_ID)
        return self


def read_text(text: str) -> Reading:
    return _gather(find_positions(text))


class PostReader:
    """Making one parses the post's text, once, and is quick enough for any message. Files wait for `read`."""

    def __init__(self, post: discord.Message) -> None:
        self.post = post
        texts = [post.content, *(each.content for each in post.message_snapshots)]
        self._in_text = list(islice(chain.from_iterable(map(find_positions, texts)), _MOST_IDS_READ))
        # A paste of over 2,000 characters arrives as a text file.
        self._text_files = [file for file in files_of(post) if file.filename.lower().endswith(".txt")]
        self._match_files = [file for file in files_of(post) if may_be_match(file.filename)]
        self._fetcher = Fetcher()

    @property
    def may_need_a_reply(self) -> bool:
        return bool(self._in_text or self._match_files)

    async def read(self, services: Services, lane: Lane) -> Reading:
        if not (of_a_match := await self._read_match(services, lane)):
            return await self._read_positions(services, lane)
        if not (in_text := _gather(self._in_text)).positions:
            return of_a_match
        return replace(
            in_text, notes=(*in_text.notes, *(of_a_match.notes or [f"There is a match too. {_USE_REVIEW}"]))
        )

    async def _read_match(self, services: Services, lane: Lane) -> Reading:
        place = place_of(self.post)
        if not self._match_files or (await what_may_be_shown(services.store, place)).withheld:
            return Reading()
        try:
            return Reading(
                match=await self._fetcher.first_match(services, self._match_files, Requester.at(place, lane))
            )
        except MatchError as fault:
            return Reading(notes=(str(fault),))
        except UnfetchedError as fault:
            is_wanted = any(is_surely_match(file.filename) for file in self._match_files)
            return Reading(notes=(str(fault),) if is_wanted else ())

    async def _read_positions(self, services: Services, lane: Lane) -> Reading:
        if not self._text_files:
            return _gather(self._in_text)
        readable = [file for file in self._text_files if file.size <= LARGEST_FILE][:MOST_FILES]
        in_files, notes = [], []
        for file in readable:
            try:
                in_files.append(_in_file(await self._fetcher.fetch(file), spoilered=file.is_spoiler()))
            except UnfetchedError as fault:
                notes = [str(fault)]
        if len(readable) < len(self._text_files):
            notes.append(f"I read at most {MOST_FILES} text files, of up to {LARGEST_FILE // 1024} KB each.")
        gather = partial(_gather, chain(self._in_text, *in_files))
        reading = await services.threads.run(gather, Requester.at(place_of(self.post), lane))
        # Unasked, a file that may have nothing to do with backgammon gets no comment.
        if reading or lane is Lane.ASKED:
            return replace(reading, notes=(*reading.notes, *notes))
        return reading


def _in_file(contents: bytes, *, spoilered: bool) -> Iterator[Found]:
    for found in find_positions(as_text(contents)):
        yield replace(found, spoilered=found.spoilered or spoilered)


def _gather(found: Iterable[Found]) -> Reading:
    everything = list(islice(found, _MOST_IDS_READ))
    hidden = {each.position for each in everything if each.spoilered}
    different = dict.fromkeys(each.position for each in everything if each.position)
    positions = [Posted(position, spoilered=position in hidden) for position in different]
    faults = dict.fromkeys(each.fault for each in everything if each.fault)
    notes = [f"I couldn't read an ID. {fault}" for fault in islice(faults, _MOST_FAULTS_NAMED)]
    if len(positions) > MOST_POSITIONS:
        notes.append(f"There were more positions; these are the first {MOST_POSITIONS}.")
    return Reading(tuple(positions[:MOST_POSITIONS]), tuple(notes))
