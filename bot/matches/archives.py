"""Opens a zip of match files, in memory, and one file at a time."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pippish.backgammon.files.format import LARGEST_FILE
from pippish.backgammon.files.reader import begins_like_a_match, is_surely_match, may_be_match
from pippish.backgammon.matches.transcript import MatchError

MOST_AT_ONCE = 50
LARGEST_ZIP = 20 * 2**20
ZIP_TOO_LARGE = "That zip is over 20 MB, which is the most that I open."
_LARGEST_UNPACKED = 40 * 2**20
_UNPACKS_TOO_LARGE = (
    f"That zip unpacks to over {_LARGEST_UNPACKED // 2**20} MB, which is the most that I open."
)
_MOST_ENTRIES = 2000
_BEGINNING = 32 * 2**10  # Bytes.
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class MaybeNoMatchError(MatchError):
    """A file could not be opened, and may have had nothing to do with backgammon."""


class Packed(NamedTuple):
    name: str
    read: Callable[[], bytes] = bytes  # It raises MatchError.
    size: int = 0
    fault: str = ""  # This says why the file cannot be read.
    is_no_match: bool = False  # It is a readme, a log or the like.


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def may_hold_a_match(name: str) -> bool:
    return may_be_match(name) or is_zip(name)


def files_in_zip(contents: bytes) -> list[Packed]:
    """Lists the files that may be matches, and unpacks only their beginnings. It also opens a zip inside the zip.

    Raises MatchError if the zip is past a limit.
    """
    files = list(_files_in(contents, _Room(), is_nested=False))
    if (count := sum(not file.fault and not file.is_no_match for file in files)) > MOST_AT_ONCE:
        raise MatchError(f"That zip has {count:,} match files. I review up to {MOST_AT_ONCE} at a time.")
    if sum(file.size for file in files) > _LARGEST_UNPACKED:
        raise MatchError(_UNPACKS_TOO_LARGE)
    return files


@dataclass
class _Room:
    """What is left to spend on a zip and the zips in it, before anything in them is known to be a match."""

    entries: int = _MOST_ENTRIES
    nested_bytes: int = _LARGEST_UNPACKED


def _files_in(contents: bytes, room: _Room, *, is_nested: bool) -> Iterator[Packed]:
    if len(contents) > LARGEST_ZIP:
        raise MaybeNoMatchError(ZIP_TOO_LARGE)
    try:
        archive = ZipFile(BytesIO(contents))
    except _DAMAGE:
        raise MaybeNoMatchError("That zip is damaged, or is no zip.") from None
    room.entries -= len(archive.infolist())
    if room.entries < 0:
        raise MaybeNoMatchError(
            f"That zip has over {_MOST_ENTRIES:,} files. I review up to {MOST_AT_ONCE} at a time."
        )
    for entry in sorted(filter(_may_hold_a_match, archive.infolist()), key=lambda entry: entry.filename):
        name = _name(entry)
        try:
            if is_zip(name):
                yield from _files_in(
                    _inner_zip(archive, entry, room, is_nested=is_nested), room, is_nested=True
                )
            elif is_surely_match(name) or begins_like_a_match(_unpacked(archive, entry, _BEGINNING)):
                yield Packed(name, partial(_unpacked, archive, entry, LARGEST_FILE + 1), entry.file_size)
            else:
                yield Packed(name, is_no_match=True)
        except MatchError as fault:
            yield Packed(name, fault=str(fault))


def _inner_zip(archive: ZipFile, entry: ZipInfo, room: _Room, *, is_nested: bool) -> bytes:
    if is_nested:
        raise MatchError("It is a zip inside two others, which is deeper than I look.")
    room.nested_bytes -= entry.file_size
    if room.nested_bytes < 0:
        raise MatchError(_UNPACKS_TOO_LARGE)
    return _unpacked(archive, entry, LARGEST_ZIP + 1)


def _name(entry: ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _may_hold_a_match(entry: ZipInfo) -> bool:
    """macOS adds a hidden twin of each file."""
    return may_hold_a_match(_name(entry)) and not _name(entry).startswith(".") and not entry.is_dir()


def _unpacked(archive: ZipFile, entry: ZipInfo, most: int) -> bytes:
    """Only the two usual methods can be unpacked a limited amount at a time."""
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise MatchError("It is packed in an unusual way. Make an ordinary zip.")
    try:
        with archive.open(entry) as file:
            return file.read(most)
    except RuntimeError:
        raise MatchError("It has a password, or is packed in an unusual way.") from None
    except _DAMAGE:
        raise MatchError("It is damaged.") from None
