"""Takes position IDs out of text as people post it, in time linear in the text's length."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import unquote

from ..pasted import PastedAnalysis
from ..position import Colour, Position, PositionError
from . import FORMATS

# This table undoes what chat clients, editors and web pages do to an ID.
_REPAIRS = str.maketrans(
    {
        "\N{THUMBS DOWN SIGN}": ":-1:",
        "\N{HUNDRED POINTS SYMBOL}": ":100:",
        "\N{NEGATIVE SQUARED LATIN CAPITAL LETTER B}": ":B:",
        "\N{NEGATIVE SQUARED LATIN CAPITAL LETTER A}": ":a:",
        "\N{HEAVY LARGE CIRCLE}": ":o:",
        **dict.fromkeys("\N{HYPHEN}\N{FIGURE DASH}\N{MINUS SIGN}", "-"),
        **dict.fromkeys("\0\\\N{SOFT HYPHEN}\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"),
        **dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400))),  # These are skin tones.
    }
)
_SIGNS = re.compile("|".join(each.sign for each in FORMATS), re.VERBOSE)
_CANDIDATES = re.compile("|".join(f"(?P<{each.key}>{each.pattern})" for each in FORMATS), re.VERBOSE)
_LABELS = re.compile(r"\b(?:xg|og|gnubg|gnu|position|match) ?-?id ?[:=]|`+|https?://\S+", re.IGNORECASE)
_CODE_OR_SPOILER = re.compile(r"```.+?```|``.+?``|`[^`]+`|(?P<spoiler>\|\|.+?\|\|)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Found:
    """One ID in a text, with either its position or the sentence that says what is wrong with it."""

    text: str
    position: Position | None = None
    fault: str | None = None
    spoilered: bool = False
    format: str = FORMATS[0].key  # This is the key of the ID's format.
    analysis: PastedAnalysis | None = None  # This came with the ID, from another program.
    is_a_file: bool = False  # The fault is in a whole file, whose name is `text`.


def find_positions(text: str) -> Iterator[Found]:
    """Yields every ID in the text, in order, repeats included. It ignores ordinary chat, and never raises."""
    text = _repaired(text)
    spoilers = _spoilers(text)
    spoiler = next(spoilers, None)
    for match in _CANDIDATES.finditer(text):
        while spoiler and spoiler.end() <= match.start():
            spoiler = next(spoilers, None)
        spoilered = spoiler is not None and spoiler.start() < match.end()
        written_as = next(each for each in FORMATS if match[each.key])
        try:
            if position := written_as.read_match(match):
                yield Found(match[0], position, spoilered=spoilered, format=written_as.key)
        except PositionError as fault:
            yield Found(match[0], fault=str(fault), spoilered=spoilered)


def different_positions(found: Sequence[Found]) -> dict[Position, bool]:
    """Lists each position once, and says whether any ID of it is under a spoiler.

    A program may write one position in several formats, not all of which hold its rules. The fullest one stands.
    """
    fullest_first = [each.key for each in FORMATS]
    written = [(each, each.position) for each in found if each.position]
    different: dict[Position, bool] = {}
    for each, position in written:
        twins = [
            other
            for key in fullest_first[: fullest_first.index(each.format)]
            for fuller, other in written
            if fuller.format == key and _in_any_format(other) == _in_any_format(position)
        ]
        standing = next(iter(twins), position)
        different[standing] = different.get(standing, False) or each.spoilered
    return different


@lru_cache(maxsize=256)
def _in_any_format(position: Position) -> Position:
    """Leaves out what some formats cannot hold, and the seats, on which programs differ."""
    score = position.score if position.away else (0, 0)
    return replace(position, jacoby=False, beavers=False, cube_limit=1, colour=Colour.WHITE, score=score)


def might_hold_id(text: str) -> bool:
    """Says no only if `find_positions` would yield nothing. It parses nothing, so it suits every line of chat."""
    if not text.isascii() or "%" in text or "\\" in text or "\0" in text:
        text = _repaired(text)
    return _SIGNS.search(text) is not None


def _spoilers(text: str) -> Iterator[re.Match[str]]:
    """Finds spoilers as Discord does: from the left, and never starting inside code."""
    return (span for span in _CODE_OR_SPOILER.finditer(text) if span["spoiler"])


def _repaired(text: str) -> str:
    text = unquote(text).replace("\\|", "\N{BROKEN BAR}")  # An escaped bar opens no spoiler.
    return unicodedata.normalize("NFKC", text).translate(_REPAIRS).replace(":thumbsdown:", ":-1:")


def words_around(text: str) -> str:
    """Returns what a text says besides its IDs and their labels."""
    return _LABELS.sub(" ", _CANDIDATES.sub(" ", _repaired(text))).strip(" \n`|:")
