"""Slows a restart loop down. Discord resets the token of a bot whose shards log in 1,000 times in a day."""

import asyncio
import logging
import re
import time
from pathlib import Path
from typing import NamedTuple

from ..config import note_path

log = logging.getLogger(__name__)

_HOUR = 3600


class Limit(NamedTuple):
    """The times are kept in a note beside the database, named for what is counted."""

    what: str
    most: int
    seconds: int


STARTS = Limit("starts", 10, _HOUR)
LOGINS = Limit("logins", 900, 24 * _HOUR)
_LOGINS_BEFORE_A_START = LOGINS._replace(most=800)  # Every shard of a start then has room.


def wait_to_start() -> None:
    """Records this start, first waiting if there have been too many starts or logins."""
    for limit in (STARTS, _LOGINS_BEFORE_A_START):
        time.sleep(_delay(limit))
    if not _record(STARTS):
        time.sleep(STARTS.seconds / STARTS.most)


async def wait_to_log_in() -> None:
    """Records one shard's login, first waiting if there have been too many."""
    while delay := _delay(LOGINS):  # noqa: ASYNC110
        await asyncio.sleep(delay)
    _record(LOGINS)


def _times(note: Path) -> list[int]:
    text = note.read_text(encoding="ascii", errors="replace") if note.exists() else ""
    return sorted(map(int, re.findall(r"\d{1,12}", text)))


def _delay(limit: Limit) -> float:
    now, latest = time.time(), _times(note_path(limit.what))[-limit.most :]
    if len(latest) < limit.most:
        return 0
    # A time in the future means that the clock went back, as a Raspberry Pi's does at boot.
    delay = max(min(latest[0], now) + limit.seconds - now, 0)
    if delay:
        log.warning(
            "There have been %d %s lately. Waiting %d s, to protect the token.", limit.most, limit.what, delay
        )
    return delay


def _record(limit: Limit) -> bool:
    note = note_path(limit.what)
    try:
        times = [*_times(note)[-limit.most :], int(time.time())]
        draft = note.with_name(f"{note.name}.new")
        draft.write_text("".join(f"{each}\n" for each in times), encoding="ascii")
        draft.replace(note)
    except OSError as error:
        log.warning("Cannot count %s (%s), so each start waits, to protect the token.", limit.what, error)
        return False
    return True
