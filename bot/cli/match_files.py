"""Finds the matches in the files, folders and zips that are named on the command line."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from pippish.backgammon.files.format import HOW_TO_EXPORT, LARGEST_FILE, MatchFile
from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.matches.transcript import MatchError

from ..matches.archives import LARGEST_ZIP, files_in_zip, is_zip, may_hold_a_match

ReadFile = tuple[str, MatchFile | MatchError]
"""A file's name, and its match or the reason why it has none."""


def matches_in(paths: Sequence[Path]) -> Iterator[ReadFile]:
    for path in paths:
        if path.is_dir():
            files = [file for file in sorted(path.rglob("*")) if _is_wanted(file)]
            yield from matches_in(files) if files else [_nothing_in(path)]
        elif is_zip(path.name):
            yield from _in_zip(path)
        else:
            yield _found(str(path), partial(_contents, path, LARGEST_FILE))


def _is_wanted(file: Path) -> bool:
    return file.is_file() and not file.name.startswith(".") and may_hold_a_match(file.name)


def _nothing_in(path: Path) -> ReadFile:
    return str(path), MatchError("It has no match files.")


def _in_zip(path: Path) -> Iterator[ReadFile]:
    try:
        files = files_in_zip(_contents(path, LARGEST_ZIP))
    except MatchError as fault:
        yield str(path), fault
        return
    if not files:
        yield _nothing_in(path)
    for file in files:
        name = f"{path}/{file.name}"
        yield (name, MatchError(file.fault)) if file.fault else _found(name, file.read)


def _found(name: str, read: Callable[[], bytes]) -> ReadFile:
    try:
        return name, read_match_file(name, read()) or MatchError(
            f"I found no match in that file. {HOW_TO_EXPORT}"
        )
    except MatchError as fault:
        return name, fault


def _contents(path: Path, limit: int) -> bytes:
    """Reads one byte past the limit, which is enough to show that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise MatchError(f"Cannot read {path}: {error.strerror}.") from None
