"""Tells a fault that will pass from one that someone must put right."""

from http import HTTPStatus

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def refuses_everything(error: BaseException) -> bool:
    """Recognises a revoked token, or a ban on this address. Neither is the fault of one channel or server."""
    if not isinstance(error, discord.HTTPException):
        return False
    if error.status == HTTPStatus.FORBIDDEN:
        return not error.code and error.text.lstrip().startswith(("<", "error code"))  # The firewall sent it.
    if (
        error.status == HTTPStatus.TOO_MANY_REQUESTS
    ):  # Discord's own limits have this header, and a ban does not.
        return not getattr(error.response, "headers", {}).get("Via")
    return error.status == HTTPStatus.UNAUTHORIZED


def may_pass(error: discord.HTTPException) -> bool:
    """Says whether the same request may work later, with nobody in the server doing anything."""
    is_limited = error.status == HTTPStatus.TOO_MANY_REQUESTS
    return is_limited or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or refuses_everything(error)


class BackOff:
    """A wait that doubles with each failure in a row."""

    def __init__(self, *, first: float, longest: float) -> None:
        self._next, self._longest = first, longest
        self.until = 0.0

    def note_failure(self, now: float, *, at_least: float = 0) -> None:
        self.until = now + max(self._next, at_least)
        self._next = min(2 * self._next, self._longest)
