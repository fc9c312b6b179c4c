"""Logs failures without flooding the log."""

import logging
import sqlite3

from cachetools import TTLCache

from .connection.faults import NETWORK_ERRORS
from .errors import BusyError, EngineError, UnreachableError

log = logging.getLogger(__name__)

_recently_logged: TTLCache[str, bool] = TTLCache(maxsize=256, ttl=600)


def log_once(doing: str, error: BaseException | str) -> None:
    """An outage fails every request alike, so each cause is logged once in ten minutes."""
    cause = f"{doing}: {error}" if isinstance(error, str) else f"{doing}: {type(error).__name__}: {error}"
    if cause not in _recently_logged:
        _recently_logged[cause] = True
        if isinstance(
            error, (str, sqlite3.OperationalError, BusyError, EngineError, UnreachableError, *NETWORK_ERRORS)
        ):
            log.warning(cause)
        else:
            log.error(cause, exc_info=error)
