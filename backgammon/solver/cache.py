"""Keeps computed tables on disk, so that only the first start pays for them."""

import logging
import os
import tempfile
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]


def cache_folder() -> Path:
    return Path(os.environ.get("PIPPISH_CACHE") or platformdirs.user_cache_path("pippish"))


class CachedTable:
    """Arrays that load on first use, and are rebuilt when their file is missing or damaged.

    Give the table a new name whenever its contents change.
    """

    def __init__(self, name: str, build: Callable[[], Arrays]) -> None:
        self._name = name
        self._build = build
        self._lock = threading.Lock()
        self._arrays: Arrays | None = None

    def __getitem__(self, key: str) -> NDArray[Any]:
        return (self._arrays or self.load())[key]

    def load(self) -> Arrays:
        with self._lock:
            self._arrays = self._arrays or self._read() or self._build_and_save()
            return self._arrays

    @property
    def _path(self) -> Path:
        return cache_folder() / f"{self._name}.npz"

    def _read(self) -> Arrays | None:
        try:
            # An .npz is a zip file, so reading it checks each array's CRC.
            with self._path.open("rb") as file, np.load(file) as saved:
                return dict(saved)
        except (OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile):
            return None

    def _build_and_save(self) -> Arrays:
        log.warning(
            "Building the %s table. This takes a few seconds, and is kept for later starts.", self._name
        )
        arrays = self._build()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent) as folder:
                draft = Path(folder, self._path.name)
                np.savez(draft, allow_pickle=False, **arrays)
                draft.replace(self._path)
        except OSError as error:
            log.warning("Could not keep the table (%s). Set PIPPISH_CACHE to a writable folder.", error)
        return arrays
