"""The operator's settings, which all come from the environment."""

import os
import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

import loky
import platformdirs
import psutil

from .errors import SetupError

_WHOLE_NUMBER = re.compile("[0-9]{1,4}")
_LONGEST_CONTACT = 200
_MOST_ENGINES_UNASKED = 8
_MEMORY_FOR_EACH_ENGINE = 2**30  # Bytes. This leaves room for the bot, and for its other processes.


class EngineUse(StrEnum):
    ON = "on"  # The engine is kept warm, to give every contact position its verdict.
    ASK = "ask"  # It is started when a button needs it.
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Config:
    database: Path
    request_rate: int  # Discord gets at most this many requests a second.
    workers: int  # This many threads solve and draw.
    engine: EngineUse = EngineUse.ON
    engines: int = 1  # At most this many processes give verdicts, and half as many more run long jobs.
    stock: int = 0  # This many puzzles of each kind and level are kept ready.
    greets: bool | None = None  # By default the stand-alone bot greets a new server, and a host does not.
    contact: str = ""  # This says how members can reach the operator.

    @classmethod
    def from_environment(cls) -> Self:
        """Raises SetupError for a value that cannot be used."""
        return cls(
            database=database_path(),
            # Discord allows 50, and this leaves room for retries and for jitter on the way.
            request_rate=_count("PIPPISH_REQUEST_RATE", default=38),
            workers=_count("PIPPISH_WORKERS", default=2),
            engine=engine_use(),
            engines=_count("PIPPISH_ENGINES", default=_engines_that_fit()),
            stock=_count("PIPPISH_STOCK", default=3, least=0),
            greets=_greets(),
            contact=contact(),
        )


def _count(variable: str, *, default: int, least: int = 1) -> int:
    given = os.environ.get(variable, "").strip()
    if not given:
        return default
    if not _WHOLE_NUMBER.fullmatch(given) or int(given) < least:
        raise SetupError(
            f"Set {variable} to a whole number from {least} to 9999, or leave it unset for {default}."
        )
    return int(given)


def _engines_that_fit() -> int:
    by_memory = round(psutil.virtual_memory().total / _MEMORY_FOR_EACH_ENGINE)
    return max(min(int(loky.cpu_count()), by_memory, _MOST_ENGINES_UNASKED), 1)


def _greets() -> bool | None:
    given = os.environ.get("PIPPISH_GREET", "").strip().lower()
    if given not in ("", "on", "off"):
        raise SetupError("Set PIPPISH_GREET to on or off, or leave it unset.")
    return given == "on" if given else None


def contact() -> str:
    return " ".join(os.environ.get("PIPPISH_CONTACT", "").split())[:_LONGEST_CONTACT]


def engine_use() -> EngineUse:
    try:
        return EngineUse(os.environ.get("PIPPISH_ENGINE", "").strip().lower() or EngineUse.ON)
    except ValueError:
        raise SetupError("Set PIPPISH_ENGINE to on, ask or off, or leave it unset for on.") from None


def database_path() -> Path:
    given = os.environ.get("PIPPISH_DATABASE", "").strip()
    return Path(given).expanduser() if given else platformdirs.user_data_path("pippish") / "pippish.sqlite3"


def note_path(name: str) -> Path:
    """Names a small file of the program's own, which is kept beside the database."""
    database = database_path()
    return database.with_name(f"{database.name}.{name}")


def read_token() -> str:
    """Raises SetupError, which never quotes the token, if there is none or it is malformed."""
    token = os.environ.get("DISCORD_TOKEN", "")
    if not token.strip() and (file := os.environ.get("DISCORD_TOKEN_FILE")):
        try:
            token = Path(file).expanduser().read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            # The name is left out, in case the token itself was put there by mistake.
            raise SetupError(
                f"The file that DISCORD_TOKEN_FILE names cannot be read: {error.strerror}."
            ) from None
    token = token.strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise SetupError(
            "Set DISCORD_TOKEN or DISCORD_TOKEN_FILE to the token from the Developer Portal's Bot page."
        )
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise SetupError(
            "The token has spaces or other stray characters in it; copy it again from the Bot page."
        )
    return token
