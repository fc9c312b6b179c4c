"""The positions that were found in a member's text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self

from pippish.backgammon import Found, Play, Position, PositionError
from pippish.backgammon.ids.finder import different_positions, words_around
from pippish.backgammon.match import OPENING
from pippish.backgammon.pasted import PastedAnalysis
from pippish.backgammon.pasted_text import find_with_analysis
from pippish.backgammon.typed.follow_up import Request, is_about_an_opening
from pippish.backgammon.typed.positions import PipCounts, read_typed, split_typed
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import WhatIf
from pippish.bot.errors import RefusalError
from pippish.bot.matches.library import Upload
from pippish.render.words.guidance import NO_ID
from pippish.vision import Seen

MOST_POSITIONS = 4
MOST_IDS_READ = 200
USE_REVIEW = "To review it, use Apps → Review match."
_MOST_FAULTS_NAMED = 2
_PIPS_ALONE = "-# Pip counts alone give only the verdict for money. Give the checkers for more."


class Posted(NamedTuple):
    position: Position
    spoilered: bool = False
    plays: tuple[Play, ...] = ()
    pasted: PastedAnalysis | None = None


class Pictured(NamedTuple):
    seen: Seen
    spoilered: bool
    words: str = ""  # The member wrote these beside it.


@dataclass(frozen=True, slots=True)
class Reading:
    """The different positions to answer, and a sentence for each thing that will not be answered."""

    positions: tuple[Posted, ...] = ()
    notes: tuple[str, ...] = ()
    what_if: WhatIf | None = None  # This change led to its one position.
    request: Request = Request(Asks.VERDICT)  # noqa: RUF009 (a Request is frozen)
    is_a_reply: bool = False  # The position is on show in the message that it replies to.
    words: str = ""  # These came with the positions, and have not been read yet.
    pips: PipCounts | None = None  # These were typed in place of a position.
    matches: Upload | None = None  # Matches are read only where there is no position.
    pictured: Pictured | None = None  # A picture is read only where there is neither.
    wants_help: bool = False

    @property
    def asks(self) -> Asks:
        return self.request.asks

    @property
    def is_on_show(self) -> bool:
        return (
            self.is_a_reply
            and self.what_if is not None
            and self.what_if.after.sides == self.what_if.before.sides
        )

    def __bool__(self) -> bool:
        return bool(
            self.positions or self.notes or self.matches or self.pips or self.pictured or self.wants_help
        )

    def or_refuse(self) -> Self:
        """Raises RefusalError, which says why, if there is no position."""
        if self.matches:
            raise RefusalError(f"That is a match, and not a position. {USE_REVIEW}")
        if not self.positions:
            raise RefusalError("\n".join(self.notes) or NO_ID)
        return self


def read_text(text: str) -> Reading:
    """Reads what a member has given to a command, which may be typed from memory."""
    if reading := gather(find_with_analysis(text)):
        return replace(reading, words=words_around(text))
    return read_from_memory(text)


def read_from_memory(text: str) -> Reading:
    given, words = split_typed(text)
    try:
        typed = read_typed(given)
    except PositionError as fault:
        return Reading(notes=(str(fault),))
    if not typed and is_about_an_opening(text):
        typed, words = OPENING, text
    if not isinstance(typed, Position):
        return Reading(pips=typed, notes=(_PIPS_ALONE,) if typed and re.search(r"\d", words) else ())
    return Reading((Posted(typed, spoilered="||" in text),), words=words)


def gather(found: Iterable[Found]) -> Reading:
    everything = list(islice(found, MOST_IDS_READ))
    analyses = {each.position: each.analysis for each in everything if each.analysis}
    positions = [
        Posted(position, spoilered, pasted=analyses.get(position))
        for position, spoilered in different_positions(everything).items()
    ]
    faults = dict.fromkeys(
        f"I couldn't read {'a file' if each.is_a_file else 'an ID'}. {each.fault}"
        for each in everything
        if each.fault
    )
    notes = list(faults)[:_MOST_FAULTS_NAMED]
    if len(positions) > MOST_POSITIONS:
        notes.append(f"There were more positions; these are the first {MOST_POSITIONS}.")
    return Reading(tuple(positions[:MOST_POSITIONS]), tuple(notes))
