"""Opens a zip of match files, in memory, and one file at a time."""

import zlib
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pippish.backgammon.matches.match import MatchError

from .files import LARGEST_MATCH_FILE, may_be_match

MOST_AT_ONCE = 50
LARGEST_ZIP = 20 * 2**20
ZIP_TOO_LARGE = "That zip is over 20 MB, which is the most that I open."
_LARGEST_UNPACKED = 40 * 2**20
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class MaybeNoMatchError(MatchError):
    """A file could not be opened, and may have had nothing to do with backgammon."""


class Packed(NamedTuple):
    name: str
    read: Callable[[], bytes]  # It raises MatchError.


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def may_hold_a_match(name: str) -> bool:
    return may_be_match(name) or is_zip(name)


def files_in_zip(contents: bytes) -> list[Packed]:
    """Lists what may be matches, and unpacks nothing. Raises MatchError if the zip is past a limit."""
    if len(contents) > LARGEST_ZIP:
        raise MaybeNoMatchError(ZIP_TOO_LARGE)
    try:
        archive = ZipFile(BytesIO(contents))
    except _DAMAGE:
        raise MaybeNoMatchError("That zip is damaged, or is no zip.") from None
    entries = sorted(filter(_may_be_match, archive.infolist()), key=lambda entry: entry.filename)
    if len(entries) > MOST_AT_ONCE:
        raise MatchError(
            f"That zip has {len(entries):,} match files. I review up to {MOST_AT_ONCE} at a time."
        )
    if sum(entry.file_size for entry in entries) > _LARGEST_UNPACKED:
        raise MatchError(
            f"That zip unpacks to over {_LARGEST_UNPACKED // 2**20} MB, which is the most that I open."
        )
    return [Packed(_name(entry), partial(_unpacked, archive, entry)) for entry in entries]


def _name(entry: ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _may_be_match(entry: ZipInfo) -> bool:
    """macOS adds a hidden twin of each file."""
    return may_be_match(_name(entry)) and not _name(entry).startswith(".") and not entry.is_dir()


def _unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Only the two usual methods can be unpacked a limited amount at a time."""
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise MatchError("It is packed in an unusual way. Make an ordinary zip.")
    try:
        with archive.open(entry) as file:
            return file.read(LARGEST_MATCH_FILE + 1)
    except RuntimeError:
        raise MatchError("It has a password, or is packed in an unusual way.") from None
    except _DAMAGE:
        raise MatchError("It is damaged.") from None
