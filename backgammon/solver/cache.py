"""Keeps the tables and the compiled code on disk, so that only the first start pays for them.

Both live in a folder named for the code that made them. Nothing in it is used unless its checksum is right.
"""

import hashlib
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from filelock import FileLock
from numpy.typing import NDArray

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]

_MODULES_USED = ("cube", "dice", "match_table", "parent_watch", "plays", "position", "solution")
_UNUSED_FOR = 30 * 24 * 60 * 60  # Seconds, after which another version's folder is deleted.


@cache
def cache_folder() -> Path | None:
    """Returns the folder for this version, or None if it cannot be written."""
    folder = cache_root() / f"solver-{_fingerprint()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def cache_root() -> Path:
    return Path(os.environ.get("PIPPISH_CACHE") or platformdirs.user_cache_path("pippish"))


def _fingerprint() -> str:
    """Hashes all the code that the tables and the compiled loops are made from."""
    digest = hashlib.sha256(f"{version('numba')} {version('numpy')}".encode("ascii"))
    for source in _sources():
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _sources() -> list[Path]:
    solver = Path(__file__).parent
    return [*sorted(solver.rglob("*.py")), *(solver.with_name(f"{name}.py") for name in _MODULES_USED)]


def _checksum(files: list[Path]) -> bytes:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.digest()


def _is_sound(files: list[Path], seal: Path) -> bool:
    try:
        return seal.read_bytes() == _checksum(files)
    except OSError:
        return False


def has_table(folder: Path, name: str) -> bool:
    """Says whether the table was saved. It may since have been damaged."""
    return (folder / f"{name}.sha256").exists()


def read_table(folder: Path, name: str) -> Arrays | None:
    """Maps a table's files, so only the parts in use take memory. Returns None if it is missing or damaged."""
    files = sorted(folder.glob(f"{name}.*.npy"))
    if not _is_sound(files, folder / f"{name}.sha256"):
        return None
    return {file.suffixes[0].lstrip("."): np.asarray(np.load(file, mmap_mode="c")) for file in files}


def write_table(folder: Path, name: str, arrays: Arrays) -> None:
    """Saves a table with its checksum. A failure is only logged, since the next start can build the table again."""
    try:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            drafts = {Path(scratch, f"{name}.{part}.npy"): array for part, array in arrays.items()}
            for draft, array in drafts.items():
                np.save(draft, array, allow_pickle=False)
            checksum = _checksum(sorted(drafts))
            for draft in drafts:
                draft.replace(folder / draft.name)
        (folder / f"{name}.sha256").write_bytes(checksum)
    except OSError as error:
        log.warning("Could not keep a table (%s). Set PIPPISH_CACHE to a folder with room for it.", error)


@contextmanager
def checked_code(folder: Path | None) -> Iterator[bool]:
    """Deletes damaged compiled code, yields whether the code was sound, and saves its checksum after the block.

    Numba would load the code unchecked, and damaged machine code can crash the process or give wrong answers.
    """
    if not folder:
        yield False
        return
    seal = folder / "code.sha256"
    with FileLock(folder / "code.lock"):  # Code that another start is still compiling would look damaged.
        if not (sound := _is_sound(_code_in(folder), seal)):
            for file in _code_in(folder):
                file.unlink(missing_ok=True)
        yield sound
        with suppress(OSError):  # The next start then compiles again.
            seal.write_bytes(_checksum(_code_in(folder)))


def _code_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*.nb[ic]"))


def delete_other_versions(folder: Path) -> None:
    """Deletes only the folders that no start has used for a month, since another installation may need its own."""
    for seal in folder.parent.glob("solver-*/code.sha256"):
        with suppress(OSError):
            if seal.stat().st_mtime < time.time() - _UNUSED_FOR:
                shutil.rmtree(seal.parent)
