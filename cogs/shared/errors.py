"""The one error handler: the member gets a plain sentence, and the log gets the cause.

It wraps each callback rather than hooking the command tree, which may belong to a host, and which
never hears of a button's errors.
"""

import logging
import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord
from cachetools import TTLCache

from pippish.backgammon import PositionError
from pippish.backgammon.matches.match import MatchError
from pippish.bot.connection.permissions import missing
from pippish.bot.errors import (
    BusyError,
    EngineError,
    HeldBackError,
    OverAllowanceError,
    RefusalError,
    StoppedError,
)

from .feature import services_of
from .responses import refuse

log = logging.getLogger(__name__)

P = ParamSpec("P")
Owner = TypeVar("Owner")
Callback = Callable[Concatenate[Owner, discord.Interaction, P], Coroutine[Any, Any, None]]

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_EXPIRED = (10015, 10062)  # Unknown webhook, unknown interaction
_recently_logged: TTLCache[str, bool] = TTLCache(maxsize=256, ttl=600)


def log_once(doing: str, error: BaseException | str) -> None:
    """An outage fails every request alike, so each cause is logged once in ten minutes."""
    cause = f"{doing}: {error}" if isinstance(error, str) else f"{doing}: {type(error).__name__}: {error}"
    if cause not in _recently_logged:
        _recently_logged[cause] = True
        if isinstance(error, (str, sqlite3.OperationalError, BusyError, *NETWORK_ERRORS)):
            log.warning(cause)
        else:
            log.error(cause, exc_info=error)


def guarded(callback: Callback[Owner, P]) -> Callback[Owner, P]:
    """The wrapped callback never raises: the member hears of a failure privately, and a stop waits for it."""

    @wraps(callback)
    async def wrapper(
        owner: Owner, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        try:
            with services_of(interaction).shutdown.waits_for_this():
                await callback(owner, interaction, *args, **kwargs)
        except Exception as error:
            await _report(interaction, error)

    return wrapper


async def _report(interaction: discord.Interaction, error: Exception) -> None:
    if not isinstance(error, PositionError | MatchError | RefusalError | EngineError | StoppedError):
        log_once("Answering an interaction", error)
    if isinstance(error, discord.NotFound) and error.code in _EXPIRED:
        return
    with suppress(*NETWORK_ERRORS):  # The cause is logged, and there is no other way to reach the member.
        await refuse(interaction, _sentence(interaction, error))


def _sentence(interaction: discord.Interaction, error: Exception) -> str:
    match error:
        case PositionError() | MatchError() | RefusalError() | EngineError():
            return str(error)
        case StoppedError():
            return "That was cancelled."
        case OverAllowanceError():
            return "That was a lot of heavy work at once, and others need a turn. Try again in a few seconds."
        case HeldBackError():
            return "Discord is refusing my requests just now. Please try again in a few minutes."
        case BusyError():
            return "I'm too busy just now. Please try again in a minute."
        case sqlite3.Error():
            return "I can't use my database just now, so nothing was saved. Please try again shortly."
        case discord.Forbidden():
            needed = missing(interaction.app_permissions, ["attach_files"])
            return (
                f"I need the {needed} permission here."
                if needed
                else "Discord refused me permission to do that here."
            )
    return "Something went wrong on my side, and it has been logged. Please try again."
