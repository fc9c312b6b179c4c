"""Reads a post and what it forwards: the positions in its text and files, a match, or a pictured board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import discord

from pippish.backgammon import Found
from pippish.backgammon.files.reader import FILE_LIMITS, largest_position_file, read_position_file
from pippish.backgammon.ids.finder import words_around
from pippish.backgammon.pasted_text import find_with_analysis
from pippish.bot.context import Context
from pippish.bot.matches.archives import may_hold_a_match
from pippish.bot.work.queue import Lane

from ..matches.attachments import matches_in
from ..matches.offers import why_none
from ..positions.pictures import is_picture, read_pictures
from ..positions.reading import MOST_IDS_READ, USE_REVIEW, Reading, gather
from ..positions.words import MENTION
from ..shared.attachments import MOST_FILES, Fetcher, UnfetchedError, files_of, linked_pictures


class PostReader:
    """Making one parses the post's text, once, and is quick enough for any message. Files wait for `read`."""

    def __init__(self, post: discord.Message) -> None:
        self.post = post
        texts = [post.content, *(each.content for each in post.message_snapshots)]
        self._in_text = list(islice(chain.from_iterable(map(find_with_analysis, texts)), MOST_IDS_READ))
        self._position_files = [file for file in files_of(post) if largest_position_file(file.filename)]
        self._match_files = [file for file in files_of(post) if may_hold_a_match(file.filename)]
        self.pictures = [*filter(is_picture, files_of(post)), *linked_pictures(post)]
        self._fetcher = Fetcher()

    @property
    def may_need_a_reply(self) -> bool:
        return bool(self._in_text or self._position_files or self._match_files)

    @property
    def in_text(self) -> Reading:
        return gather(self._in_text)

    async def read(self, context: Context) -> Reading:
        if not (of_a_match := await self._read_match(context)):
            reading = await self._read_positions(context)
            return replace(reading, words=words_around(self.post.content)) if reading.positions else reading
        if not (in_text := self.in_text).positions:
            return of_a_match
        return replace(
            in_text, notes=(*in_text.notes, *(of_a_match.notes or [f"There is a match too. {USE_REVIEW}"]))
        )

    async def read_pictures(self, context: Context) -> Reading:
        reading = await read_pictures(context, self.pictures, self._fetcher)
        if not reading.pictured:
            return reading
        return replace(reading, pictured=reading.pictured._replace(words=MENTION.sub("", self.post.content)))

    async def _read_match(self, context: Context) -> Reading:
        if not self._match_files or (await context.disclosure()).withheld:
            return Reading()
        upload = await matches_in(context, self._fetcher, self._match_files)
        if upload.matches:
            return Reading(matches=upload)
        return Reading(notes=(why_none(upload),) if upload else ())

    async def _read_positions(self, context: Context) -> Reading:
        if not self._position_files:
            return self.in_text
        readable = [
            file for file in self._position_files if file.size <= largest_position_file(file.filename)
        ]
        del readable[MOST_FILES:]
        in_files, notes = [], []
        for file in readable:
            try:
                in_files.append(_in_file(file, await self._fetcher.fetch(file)))
            except UnfetchedError as fault:
                notes = [str(fault)]
        if len(readable) < len(self._position_files):
            notes.append(f"I read at most {MOST_FILES} files for their positions. {FILE_LIMITS}")
        read = partial(gather, chain(self._in_text, *in_files))
        reading = await context.in_thread(read)
        # Unasked, a file that may have nothing to do with backgammon gets no comment.
        if reading or context.requester.lane is Lane.ASKED:
            return replace(reading, notes=(*reading.notes, *notes))
        return reading


def _in_file(file: discord.Attachment, contents: bytes) -> Iterator[Found]:
    for found in read_position_file(file.filename, contents):
        yield replace(found, spoilered=found.spoilered or file.is_spoiler())
