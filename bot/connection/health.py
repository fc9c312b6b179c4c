"""Lets a container's health check see the gateway connection, through a file that the bot keeps fresh."""

import os
import time
from contextlib import suppress
from pathlib import Path

HEARTBEAT = 15  # Seconds.


def _file() -> Path | None:
    """There is no file unless one is asked for, to spare a Raspberry Pi's SD card."""
    name = os.environ.get("PIPPISH_HEALTH_FILE")
    return Path(name) if name else None


def note_connected(connected: bool) -> None:
    if not (file := _file()):
        return
    with suppress(OSError):  # The check then fails, which is how the operator hears of it.
        if connected:
            file.touch()
        else:
            file.unlink()


def is_connected() -> bool:
    file = _file()
    return file is not None and file.exists() and time.time() - file.stat().st_mtime < 3 * HEARTBEAT
