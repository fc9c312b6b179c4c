"""`pippish backup` and `pippish restore`."""

import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from ..config import database_path
from ..errors import SetupError
from ..store import files


def back_up(target: str, keep_days: int | None) -> Path:
    """Into a folder, the copy is dated, and the folder's older ones expire once it is safely written."""
    database, path = database_path(), Path(target)
    if not files.checked_version(database):
        raise SetupError(f"There is no database at {database}; set PIPPISH_DATABASE as the bot has it.")
    if keep_days is not None and keep_days < 1:
        raise SetupError("--keep-days must be at least 1.")
    into_folder = path.is_dir() or target.endswith(("/", os.sep))
    if into_folder:
        path /= f"pippish-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.sqlite3"
    if path.resolve() == database.resolve():
        raise SetupError("That is the database itself; name another file.")
    files.checked_version(path)  # Only an earlier backup may be written over.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        files.copy(database, path)
        files.expire_safety_copies(database)
        if into_folder:
            files.expire(path.parent, "pippish-????-??-??-??????.sqlite3*", keep_days or files.KEEP_DAYS)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"Cannot write {path} ({error}); choose a writable place with enough room."
        ) from None
    return path


def restore(backup: Path) -> Path:
    """The database that is replaced is set aside, with its log, which must never meet the restored file."""
    database = database_path()
    if not files.checked_version(backup) or backup.resolve() == database.resolve():
        raise SetupError(f"There is no backup at {backup}.")
    try:
        if database.exists() and files.in_use(database):
            raise SetupError("The database is in use; stop the bot first.")
        database.parent.mkdir(parents=True, exist_ok=True)
        draft = database.with_name(f"{database.name}.restoring.backup")
        files.copy(backup, draft)
        files.skip_used_ids(draft)
        aside = f"{database}.replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.backup"
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{database}{suffix}")).exists():
                old.replace(aside + suffix).touch()
        draft.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot write {database} ({error}); run this as the bot's user.") from None
    return database
