"""The operator's settings, which all come from the environment."""

import os
from pathlib import Path

import platformdirs


class SetupError(Exception):
    """Something that only the operator can put right. The message is one sentence, with the fix."""


class OfflineError(Exception):
    """Discord cannot be reached for now. A later start may work."""


def database_path() -> Path:
    given = os.environ.get("PIPPISH_DATABASE", "").strip()
    return Path(given).expanduser() if given else platformdirs.user_data_path("pippish") / "pippish.sqlite3"


def note_path(name: str) -> Path:
    """A small file of the program's own, kept beside the database."""
    database = database_path()
    return database.with_name(f"{database.name}.{name}")


def read_token() -> str:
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
