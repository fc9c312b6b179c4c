"""Reads the positions out of a post: its text, what it forwards, and its small text files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, Self

import discord

from pippish.backgammon import Found, Position, find_positions
from pippish.backgammon.what_if import WhatIf
from pippish.bot.errors import RefusalError
from pippish.bot.services import Services
from pippish.bot.text_files import as_text
from pippish.bot.work.queue import Lane, Requester
from pippish.render.words.guidance import NO_ID

from ..shared.errors import NETWORK_ERRORS, log_once
from ..shared.feature import place_of

MOST_POSITIONS = 4
LARGEST_FILE = 64 * 1024
_MOST_FILES = 4
_MOST_IDS_READ = 200
_MOST_FAULTS_NAMED = 2


class Posted(NamedTuple):
    position: Position
    spoilered: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """The different positions to answer, and a sentence for each thing that will not be answered."""

    positions: tuple[Posted, ...] = ()
    notes: tuple[str, ...] = ()
    what_if: WhatIf | None = None  # The change that led to its one position.

    def __bool__(self) -> bool:
        return bool(self.positions or self.notes)

    def or_refuse(self) -> Self:
        """Raises RefusalError, which says why, if there is no position."""
        if not self.positions:
            raise RefusalError("\n".join(self.notes) or NO_ID)
        return self


def read_text(text: str) -> Reading:
    return _gather(find_positions(text))


class PostReader:
    """Making one parses the post's text, once, and is quick enough for any message. Files wait for `read`."""

    def __init__(self, post: discord.Message) -> None:
        self.post = post
        forwarded = post.message_snapshots
        texts = [post.content, *(each.content for each in forwarded)]
        self._in_text = list(islice(chain.from_iterable(map(find_positions, texts)), _MOST_IDS_READ))
        # A paste of over 2,000 characters arrives as a text file.
        files = chain(post.attachments, *(each.attachments for each in forwarded))
        self._text_files = [file for file in files if file.filename.lower().endswith(".txt")]

    @property
    def may_hold_ids(self) -> bool:
        return bool(self._in_text or self._text_files)

    async def read(self, services: Services, lane: Lane) -> Reading:
        if not self._text_files:
            return _gather(self._in_text)
        readable = [file for file in self._text_files if file.size <= LARGEST_FILE][:_MOST_FILES]
        in_files, notes = [], []
        for file in readable:
            try:
                in_files.append(_in_file(await file.read(), spoilered=file.is_spoiler()))
            except NETWORK_ERRORS as error:  # From the file host, so it says nothing of the channel.
                log_once("Fetching an attachment", error)
                notes = ["Discord would not give me an attached file. Please post it again."]
        if len(readable) < len(self._text_files):
            notes.append(f"I read at most {_MOST_FILES} text files, of up to {LARGEST_FILE // 1024} KB each.")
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
