"""The solver's tables, as files in the cache."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..parent_watch import exit_with
from .cache import Arrays, cache_folder, has_table, read_table, write_table
from .core.deadlines import Tables
from .core.gammon_table import ESCAPE, GAMMON_TURNS, HOME_BOARDS, OUTSIDE, build_escape, build_first_off
from .core.guide_table import GUIDE, build_guide
from .core.home_table import HOME_TURNS, build_home
from .core.moves import ROLL_COUNT, Choices
from .core.numbering import HOME_SIDES
from .core.small_table import SmallSides, build_small
from .exact import build_money_table

log = logging.getLogger(__name__)

_NAMES = ("long-races", "gammons", "bear-offs", "small-bear-offs", "money")


class AllTables(NamedTuple):
    for_kernels: Tables
    money: NDArray[np.int16]


def all_saved(folder: Path) -> bool:
    return all(has_table(folder, name) for name in _NAMES)


def read_or_build(folder: Path | None) -> AllTables:
    def table(name: str, build: Callable[[], Arrays]) -> Arrays:
        if folder and (saved := read_table(folder, name)):
            return saved
        log.warning("Building table %d of %d: %s.", _NAMES.index(name) + 1, len(_NAMES), name)
        arrays = build()
        if folder:
            write_table(folder, name, arrays)
            return read_table(folder, name) or arrays  # A mapped table need not stay in memory.
        return arrays

    def bear_offs() -> Arrays:
        within, (first, results) = build_home(mean_rolls)
        return {"within": within, "first": first.astype(np.int32), "results": results.astype(np.int32)}

    def small_bear_offs() -> Arrays:
        keys, (first, results) = build_small()
        return {"keys": keys, "first": first, "results": results}

    mean_rolls = table("long-races", lambda: {"mean_rolls": build_guide()})["mean_rolls"]
    gammons = table("gammons", lambda: {"first_off": build_first_off(), "escape": build_escape()})
    home, small = table("bear-offs", bear_offs), table("small-bear-offs", small_bear_offs)
    small_sides = SmallSides(small["keys"], Choices(small["first"], small["results"]))
    money = table("money", lambda: {"values": build_money_table(small_sides)})["values"]
    for_kernels = Tables(
        mean_rolls=mean_rolls,
        home_within=home["within"],
        home_choices=Choices(home["first"], home["results"]),
        first_off=gammons["first_off"],
        escape=gammons["escape"],
        small=small_sides,
    )
    return AllTables(for_kernels, money)


def blank_tables() -> Tables:
    """Returns zeros of the right types, so that the kernels can be compiled before the tables are ready."""
    narrow: NDArray[Any] = np.zeros(1, dtype=np.int32)
    wide = np.zeros(ROLL_COUNT + 1, dtype=np.int64)
    return Tables(
        mean_rolls=np.zeros(GUIDE.size, dtype=np.float32),
        home_within=np.zeros((HOME_SIDES, HOME_TURNS), dtype=np.float32),
        home_choices=Choices(narrow, narrow),
        first_off=np.zeros((OUTSIDE.size, HOME_BOARDS, GAMMON_TURNS), dtype=np.uint16),
        escape=np.zeros((ESCAPE.size, HOME_BOARDS, GAMMON_TURNS), dtype=np.uint16),
        small=SmallSides(wide, Choices(wide, wide)),
    )


def build_into_cache(parent: int) -> None:
    """Builds the tables, in a process of its own."""
    exit_with(parent)
    read_or_build(cache_folder())
