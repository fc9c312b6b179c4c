"""The two connections: one that writes a transaction at a time, and one that reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import ClassVar, NamedTuple

import aiosqlite

from .files import prepare

_SECONDS_FOR_A_LOCK = 2
# A confirmed answer must outlive a power cut, and a deleted one must not linger in free pages.
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def open(cls, path: Path) -> "Connection":
        connection = await aiosqlite.connect(path, isolation_level=None, timeout=_SECONDS_FOR_A_LOCK)
        connection.row_factory = sqlite3.Row
        await connection.executescript(_PRAGMAS)
        return cls(connection)

    async def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def first(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(await self.run(sql, *values)), None)

    async def roll_back(self) -> None:
        await self._connection.rollback()

    async def close(self) -> None:
        await self._connection.close()


class Database:
    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.path = path
        self._writer, self.reader = writer, reader
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(prepare, path)
        return cls(path, await Connection.open(path), await Connection.open(path))

    @asynccontextmanager
    async def transaction(self, server: int | None = None) -> AsyncIterator[Connection]:
        """Commits when the block ends. The lock keeps one task from committing another's half-done work.

        Name the server if the block may add its first rows.
        """
        async with self._lock:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                if server is not None:
                    await self._writer.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", server)
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                await self._writer.roll_back()
                raise

    async def write(self, sql: str, *values: object, server: int | None = None) -> list[sqlite3.Row]:
        """Runs one statement as a transaction of its own."""
        async with self.transaction(server) as connection:
            return await connection.run(sql, *values)

    async def empty_the_log(self) -> bool:
        """Moves the write-ahead log into the database, and truncates it. Returns False if a reader is using it."""
        async with self._lock:
            [(is_busy, *_)] = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy

    async def close(self) -> None:
        async with self._lock:
            await self.reader.close()
            await self._writer.close()


class PersonalData(NamedTuple):
    """A table with rows about members. Declaring it puts those rows in a member's export and their deletion."""

    table: str
    key: str  # This names the rows in an export.
    columns: str  # An export selects these.
    joined_to: str = ""
    order: str = ""  # This is an ORDER BY clause. Large rows must have none, as sorting holds them in memory.
    is_quiz_entry: bool = False  # An admin's removal of a member deletes these too.


SERVER = "cast(server AS TEXT) AS server"  # An export gives IDs as text, because JSON would round them.


def as_date(column: str) -> str:
    return f"strftime('%Y-%m-%dT%H:%M:%SZ', {column}, 'unixepoch') AS {column}"


class Table:
    """Holds the queries on one subject."""

    PERSONAL_DATA: ClassVar[Sequence[PersonalData]] = ()
    EXPIRING: ClassVar[str | None] = None  # Rows of this table go 30 days after their `added_at`.
    UNLESS: ClassVar[str] = "FALSE"  # A row that meets this condition stays.

    def __init__(self, database: Database) -> None:
        self._database = database
        self._reader = database.reader

    async def before_forgetting(self, connection: Connection, member: int) -> None:
        """Takes a member out of the rows that others still need. Their other rows are then deleted."""
