"""Reads the positions out of a post: its text, what it forwards, and its small text files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

import discord

from pippish.backgammon import Found, find_positions
from pippish.bot.services import Services
from pippish.bot.work.queue import Lane
from pippish.render.words.guidance import NO_ID

from ..shared.errors import RefusalError
from ..shared.feature import place_of

MOST_POSITIONS = 4
LARGEST_FILE = 64 * 1024
_MOST_FILES = 4
_MOST_IDS_READ = 200


@dataclass(frozen=True, slots=True)
class Reading:
    """The different positions to answer, and a sentence for each thing that will not be answered."""

    found: tuple[Found, ...]
    notes: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.found or self.notes)

    def or_refuse(self) -> "Reading":
        if not self.found:
            raise RefusalError("\n".join(self.notes) or NO_ID)
        return self


def read_text(text: str) -> Reading:
    return _gather(find_positions(text))


def may_hold_ids(post: discord.Message) -> bool:
    """Quick enough to ask of every message in every server."""
    return any(_in_text(post)) or bool(_text_files(post))


def _in_text(post: discord.Message) -> Iterable[Found]:
    texts = (post.content, *(forwarded.content for forwarded in post.message_snapshots))
    return chain.from_iterable(map(find_positions, texts))


def _text_files(post: discord.Message) -> list[discord.Attachment]:
    """A paste of over 2,000 characters arrives as one of these."""
    files = chain(post.attachments, *(forwarded.attachments for forwarded in post.message_snapshots))
    return [file for file in files if file.filename.lower().endswith(".txt")]


async def read_post(post: discord.Message, services: Services, lane: Lane) -> Reading:
    found = _in_text(post)
    if not (files := _text_files(post)):
        return _gather(found)
    readable = [file for file in files if file.size <= LARGEST_FILE][:_MOST_FILES]
    for file in readable:
        found = chain(found, _in_file((await file.read()).decode(errors="replace"), file.is_spoiler()))
    reading = await services.workers.run(partial(_gather, found), server=place_of(post).server, lane=lane)
    # Unasked, a long file that may have nothing to do with backgammon gets no comment.
    if len(readable) < len(files) and (reading or lane is Lane.ASKED):
        limit = f"I read at most {_MOST_FILES} text files, of up to {LARGEST_FILE // 1024} KB each."
        return replace(reading, notes=(*reading.notes, limit))
    return reading


def _in_file(text: str, spoilered: bool) -> Iterable[Found]:
    return (replace(each, spoilered=each.spoilered or spoilered) for each in find_positions(text))


def _gather(found: Iterable[Found]) -> Reading:
    everything = list(islice(found, _MOST_IDS_READ))
    hidden = {each.position for each in everything if each.spoilered}
    different = {
        each.position: replace(each, spoilered=each.position in hidden)
        for each in everything
        if each.position
    }
    faults = list(dict.fromkeys(f"I couldn't read an ID. {each.fault}" for each in everything if each.fault))
    more = f"There were more positions; these are the first {MOST_POSITIONS}."
    notes = faults[:2] + [more] * (len(different) > MOST_POSITIONS)
    return Reading(tuple(different.values())[:MOST_POSITIONS], tuple(notes))
