"""Slows a restart loop down. Discord resets the token of a bot that logs in 1,000 times in a day."""

import logging
import re
import time
from pathlib import Path

log = logging.getLogger(__name__)

MOST_AN_HOUR = 10
_HOUR = 3600


def wait_for_turn(note: Path) -> None:
    """Record this start, first waiting if there have been too many in the last hour."""
    text = note.read_text(encoding="ascii", errors="replace") if note.exists() else ""
    now = int(time.time())
    # A start in the future means that the clock went back, as a Raspberry Pi's does at boot.
    starts = sorted(min(int(each), now) for each in re.findall(r"\d{1,12}", text))[-MOST_AN_HOUR:]
    if len(starts) == MOST_AN_HOUR and (delay := starts[0] + _HOUR - now) > 0:
        log.warning(
            "There have been %d starts in an hour. Waiting %d s, to protect the token.", MOST_AN_HOUR, delay
        )
        time.sleep(delay)
    try:
        draft = note.with_name(f"{note.name}.new")
        draft.write_text("".join(f"{each}\n" for each in (*starts, int(time.time()))), encoding="ascii")
        draft.replace(note)
    except OSError as error:
        log.warning(
            "Cannot count starts (%s). Waiting %d s, to protect the token.", error, _HOUR // MOST_AN_HOUR
        )
        time.sleep(_HOUR // MOST_AN_HOUR)
