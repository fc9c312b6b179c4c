"""The positions that were found in a member's text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

from pippish.backgammon import Found, Play, Position, PositionError, find_positions
from pippish.backgammon.ids.finder import different_positions
from pippish.backgammon.typed.positions import PipCounts, read_typed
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


class Posted(NamedTuple):
    position: Position
    spoilered: bool = False
    plays: tuple[Play, ...] = ()


class Pictured(NamedTuple):
    seen: Seen
    spoilered: bool


@dataclass(frozen=True, slots=True)
class Reading:
    """The different positions to answer, and a sentence for each thing that will not be answered."""

    positions: tuple[Posted, ...] = ()
    notes: tuple[str, ...] = ()
    what_if: WhatIf | None = None  # This change led to its one position.
    asks: Asks = Asks.VERDICT
    pips: PipCounts | None = None  # These were typed in place of a position.
    matches: Upload | None = None  # Matches are read only where there is no position.
    pictured: Pictured | None = None  # A picture is read only where there is neither.
    wants_help: bool = False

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
    return gather(find_positions(text)) or read_from_memory(text)


def read_from_memory(text: str) -> Reading:
    try:
        typed = read_typed(text)
    except PositionError as fault:
        return Reading(notes=(str(fault),))
    if not isinstance(typed, Position):
        return Reading(pips=typed)
    return Reading((Posted(typed, spoilered="||" in text),))


def gather(found: Iterable[Found]) -> Reading:
    everything = list(islice(found, MOST_IDS_READ))
    positions = [Posted(*each) for each in different_positions(everything).items()]
    faults = dict.fromkeys(
        f"I couldn't read {'a file' if each.is_a_file else 'an ID'}. {each.fault}"
        for each in everything
        if each.fault
    )
    notes = list(faults)[:_MOST_FAULTS_NAMED]
    if len(positions) > MOST_POSITIONS:
        notes.append(f"There were more positions; these are the first {MOST_POSITIONS}.")
    return Reading(tuple(positions[:MOST_POSITIONS]), tuple(notes))
