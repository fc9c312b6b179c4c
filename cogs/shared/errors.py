"""The one error handler: the member gets a plain sentence, and the log gets the cause.

It wraps each callback rather than hooking the command tree, which may belong to a host, and which
never hears of a button's errors.
"""

import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from pippish.backgammon import PositionError
from pippish.backgammon.matches.transcript import MatchError
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.connection.permissions import missing
from pippish.bot.errors import (
    BusyError,
    EngineError,
    HeldBackError,
    OverAllowanceError,
    RefusalError,
    StoppedError,
)
from pippish.bot.logs import log_once

from .feature import services_of
from .responses import refuse

P = ParamSpec("P")
Receiver = TypeVar("Receiver")
Callback = Callable[Concatenate[Receiver, discord.Interaction, P], Coroutine[Any, Any, None]]

_EXPIRED = (10015, 10062)  # These mean an unknown webhook and an unknown interaction.


def guarded(callback: Callback[Receiver, P]) -> Callback[Receiver, P]:
    """The wrapped callback never raises: the member hears of a failure privately, and a stop waits for it."""

    @wraps(callback)
    async def wrapper(
        owner: Receiver, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        try:
            with services_of(interaction).shutdown.waits_for_this():
                await callback(owner, interaction, *args, **kwargs)
        except Exception as error:
            await _report(interaction, error)

    return wrapper


async def _report(interaction: discord.Interaction, error: Exception) -> None:
    sentence = explain("Answering an interaction", error)
    if isinstance(error, discord.NotFound) and error.code in _EXPIRED:
        return
    if isinstance(error, discord.Forbidden) and (
        needed := missing(interaction.app_permissions, ["attach_files"])
    ):
        sentence = f"I need the {needed} permission here."
    with suppress(*NETWORK_ERRORS):  # The cause is logged, and there is no other way to reach the member.
        await refuse(interaction, sentence)


def explain(doing: str, error: Exception) -> str:
    """Returns the sentence for the member, and logs a cause that the operator should know of."""
    if isinstance(error, PositionError | MatchError | RefusalError | EngineError):
        return str(error)
    if isinstance(error, StoppedError):
        return "That was cancelled."
    log_once(doing, error)
    match error:
        case OverAllowanceError():
            return "That was a lot of heavy work at once, and others need a turn. Try again in a few seconds."
        case HeldBackError():
            return "Discord is refusing my requests just now. Please try again in a few minutes."
        case BusyError():
            return "I'm too busy just now. Please try again in a minute."
        case sqlite3.Error():
            return "I can't use my database just now, so nothing was saved. Please try again shortly."
        case discord.Forbidden():
            return "Discord refused me permission to do that here."
    return "Something went wrong on my side, and it has been logged. Please try again."
