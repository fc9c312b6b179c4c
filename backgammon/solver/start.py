"""Gets the solver ready: builds its tables and compiles its loops, or reads what an earlier start has left."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from ..position import Position, side
from .cache import cache_folder, cache_root, checked_code, delete_other_versions
from .core.compiled import Floats, Ints
from .core.deadlines import Tables
from .core.guide_table import rolls_needed_by
from .core.last_turns import every_play
from .core.numbering import keys_of, sides_of
from .core.small_table import small_choices
from .exact import MONEY_SCALE
from .graphs import ROUGH, GraphBuilder
from .grid import hold_values
from .outlook import lone_outlook
from .stakes import Stakes
from .tables import AllTables, all_saved, blank_tables, read_or_build

log = logging.getLogger(__name__)

_one_at_a_time = threading.Lock()


def load_tables() -> None:
    """Gets the solver ready, so that the first answer need not wait. The very first start takes about 30 seconds."""
    tables()


def tables() -> Tables:
    """Returns the tables. Call this before any kernel, because it also checks the kernels' cached code."""
    with _one_at_a_time:
        return _get_ready().for_kernels


def money_values(rollers: Ints, opponents: Ints) -> Floats:
    """Returns the exact money values of the small bear-offs at these places, indexed [roller, state, opponent]."""
    with _one_at_a_time:
        table = _get_ready().money
    return (table[rollers][:, :, opponents] / MONEY_SCALE).astype(np.float32)


@cache
def _get_ready() -> AllTables:
    if not (folder := cache_folder()):
        log.warning(
            "Cannot keep the solver's tables in %s. Set PIPPISH_CACHE to a writable folder.", cache_root()
        )
    with checked_code(folder) as already_compiled:
        if not already_compiled:
            log.warning(
                "Getting the solver ready. This takes about half a minute, and is kept for later starts."
            )
        with _tables_being_built(folder):
            _run_every_kernel(blank_tables())
        ready = read_or_build(folder)
    if folder:
        delete_other_versions(folder)
    return ready


@contextmanager
def _tables_being_built(folder: Path | None) -> Iterator[None]:
    """Builds the tables in another process while the block runs, which halves the wait and frees the memory after."""
    if not folder or all_saved(folder):
        yield
        return
    program = f"from {__package__}.tables import build_into_cache; build_into_cache({os.getpid()})"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.DEVNULL) as builder:
        try:
            yield
            builder.wait()
        finally:
            builder.kill()


def _run_every_kernel(blank: Tables) -> None:
    """Runs each kernel once, so that nothing is left to compile or load while a member is waiting."""
    far_from_home = side([12, 12, 12, 12, 12])
    keys = keys_of([far_from_home])
    builder = GraphBuilder(keys, lone_outlook(keys, blank), ROUGH, blank)
    builder.add_turn()
    hold_values(builder.graph, builder.graph, Stakes([Position(far_from_home, far_from_home)], gammons=True))
    every_play(keys, 0, 0)
    small_choices(np.zeros(1, dtype=np.int64), blank.small)
    rolls_needed_by(keys, blank.mean_rolls)
    sides_of(keys)
