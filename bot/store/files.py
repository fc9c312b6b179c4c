"""The database as a file: checking it, copying it and upgrading it. These block, so keep them off the event loop."""

import glob
import sqlite3
import time
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from ..errors import SetupError

APPLICATION_ID = int.from_bytes(b"PIPS")
KEEP_DAYS = 14
_IN_BUTTONS = ("batches", "puzzles", "sets", "reviews")


def migrations() -> list[str]:
    """Script n takes a database to version n + 1."""
    scripts = sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False))


def checked_version(path: Path) -> int:
    """Returns the version of a sound Pippish database, or 0 if there is none yet. It only reads."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise SetupError(f"This Python has SQLite {sqlite3.sqlite_version}; install one with 3.37 or later.")
    if not path.exists():
        return 0
    damaged = SetupError(
        f"{path} is damaged or is not a database; restore a backup, or change PIPPISH_DATABASE."
    )
    try:
        with read_only(path) as database:
            owner, version, tables = database.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if owner != APPLICATION_ID and (owner or version or tables):
                raise SetupError(
                    f"{path} is another program's database; set PIPPISH_DATABASE to a file of its own."
                )
            if version > len(migrations()):
                raise SetupError(
                    f"{path} was written by a newer Pippish; upgrade this one, or restore a backup."
                )
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged
    except sqlite3.OperationalError as error:
        raise SetupError(
            f"Cannot read {path} ({error}); check PIPPISH_DATABASE and the file's owner."
        ) from None
    except sqlite3.DatabaseError:
        raise damaged from None
    return int(version)


def prepare(path: Path) -> None:
    """Makes the database, or brings it up to date after keeping a copy of it."""
    try:
        version = checked_version(path)
        pending = migrations()[version:]
        path.parent.mkdir(parents=True, exist_ok=True)
        expire_safety_copies(path)
        if version and pending:
            copy(path, path.with_name(f"{path.name}.version-{version}.backup"))
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(pending, start=version + 1):
                stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
                database.executescript(f"BEGIN IMMEDIATE; {script}; {stamp}; COMMIT")
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(
            f"Cannot write {path} ({error}); set PIPPISH_DATABASE to a writable place."
        ) from None


def daily_channels(path: Path) -> list[tuple[int, int]]:
    """Lists each server that has a daily puzzle, with its channel."""
    with read_only(path) as database:
        return database.execute("SELECT server, channel FROM schedules").fetchall()


def in_use(path: Path) -> bool:
    """Says whether another program has the database open."""
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def skip_used_ids(path: Path) -> None:
    """Buttons posted since a backup was made carry IDs that the backup would give out again."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM sqlite_sequence")
        for table in _IN_BUTTONS:
            database.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, int(time.time() * 1000)))


def expire(folder: Path, pattern: str, days: int = KEEP_DAYS) -> None:
    """Old copies must go, or they would keep what members and servers have had deleted."""
    for old in folder.glob(pattern):
        if old.stat().st_mtime < time.time() - days * 24 * 60 * 60:
            old.unlink()


def expire_safety_copies(path: Path) -> None:
    """Expires the copies that upgrades and restores leave beside the database, and any that were left half made."""
    copies = f"{glob.escape(path.name)}.*.backup*"
    expire(path.parent, copies)
    expire(path.parent, f"tmp*/{copies}")  # Version 1.0.0 made its copies there.


def copy(source: Path, target: Path) -> None:
    """Makes a consistent copy in a single file, even while the bot is writing. It appears whole or not at all.

    The draft's name begins with the target's, so one that a kill leaves behind expires as the target would.
    """
    draft = target.with_name(f"{target.name}.draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        with read_only(source) as database, closing(sqlite3.connect(draft)) as duplicate:
            database.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
