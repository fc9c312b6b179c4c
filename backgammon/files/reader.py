"""Tells what kind of file something is, and reads it."""

from pathlib import PurePath

from ..ids.finder import Found
from ..matches.transcript import MatchError
from ..position import PositionError
from . import MATCH_FORMATS, POSITION_FORMATS
from .format import HOW_TO_EXPORT, LARGEST_FILE, MatchFile, PositionFormat
from .ids_text import IDS_TEXT

TOO_LARGE = "That file is over 2 MB, which is the most that I read."

FILE_LIMITS = "A text file may have up to 64 KB, and an `.xgp` or `.sgf` file up to 2 MB."
_ONE_POSITION = "That file is one position, and not a match. Post it by itself for its verdict."


class OnePositionError(MatchError):
    """A file that was taken for a match holds a position."""


def may_be_match(name: str) -> bool:
    return is_surely_match(name) or any(_suffix(name) in each.shared_suffixes for each in MATCH_FORMATS)


def is_surely_match(name: str) -> bool:
    """Says whether to speak up unasked if the file cannot be read."""
    return any(_suffix(name) in each.own_suffixes for each in MATCH_FORMATS)


def begins_like_a_match(beginning: bytes) -> bool:
    """Tells a match from a log or a readme, without reading either."""
    return any(each.recognises(beginning) for each in MATCH_FORMATS)


def largest_position_file(name: str) -> int:
    """Returns the most bytes that chat will fetch of such a file, or 0 for a kind that holds no positions."""
    return next((each.largest for each in POSITION_FORMATS if each.suffix == _suffix(name)), 0)


def read_match_file(name: str, contents: bytes) -> MatchFile | None:
    """Returns None for a file that is no match. Raises MatchError for a match that cannot be reviewed."""
    if len(contents) > LARGEST_FILE:
        raise MatchError(TOO_LARGE)
    if _position_format_of(name, contents) is not IDS_TEXT:
        raise OnePositionError(_ONE_POSITION)
    for each in MATCH_FORMATS:
        if each.recognises(contents) and (file := each.read(contents)):
            return file
    if is_surely_match(name):
        raise MatchError(HOW_TO_EXPORT)
    return None


def read_position_file(name: str, contents: bytes) -> list[Found]:
    """Lists the file's positions, with any analysis that came with them. A fault is listed too, and not raised."""
    if len(contents) > LARGEST_FILE:
        return [Found(name, fault=TOO_LARGE, is_a_file=True)]
    try:
        return _position_format_of(name, contents).read(contents)
    except (MatchError, PositionError) as fault:
        return [Found(name, fault=str(fault), is_a_file=True)]


def _position_format_of(name: str, contents: bytes) -> PositionFormat:
    return next(each for each in POSITION_FORMATS if each.recognises(_suffix(name), contents))


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
