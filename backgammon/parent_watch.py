"""Ends a helper process when its parent has gone, even if that was killed with no chance to stop it."""

import os
import threading
import time
from contextlib import suppress

import psutil


def exit_with(parent: int) -> None:
    """It polls, because a blocking read of a pipe from the parent can hang an import on Windows."""
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
