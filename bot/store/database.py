"""The two connections: one that writes a transaction at a time, and one that reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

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
    def __init__(self, writer: Connection, reader: Connection) -> None:
        self._writer, self.reader = writer, reader
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(prepare, path)
        return cls(await Connection.open(path), await Connection.open(path))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Committed when the block ends. The lock keeps one task from committing another's half-done work."""
        async with self._lock:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                await self._writer.roll_back()
                raise

    async def write(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """One statement, as a transaction of its own."""
        async with self.transaction() as connection:
            return await connection.run(sql, *values)

    async def close(self) -> None:
        async with self._lock:
            await self.reader.close()
            await self._writer.close()


class Table:
    """One subject's queries."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._reader = database.reader
