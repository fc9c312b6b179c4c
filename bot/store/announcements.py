"""What follows a daily: its thread, its result, and the week's best. Each is owed until it is settled."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from .database import Connection, Table
from .servers import ensure_server


class Extra(StrEnum):
    THREAD = "thread"
    RESULT = "result"
    WEEK = "week"


class Announcement(NamedTuple):
    server: int
    kind: Extra
    subject: int  # A puzzle's ID, or the ordinal of a week's Monday.
    due_at: float
    tried_in: int | None  # The channel of an attempt that may have arrived.
    tried_at: float | None


_ONE = "WHERE server = ? AND kind = ? AND subject = ?"


async def owe(connection: Connection, server: int, kind: Extra, subject: int, due_at: float) -> None:
    """Call this in the transaction that gives the cause. Owing it again can only put it off."""
    await connection.run(
        "INSERT INTO announcements (server, kind, subject, due_at) VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET due_at = max(due_at, excluded.due_at)",
        server, kind, subject, due_at,
    )  # fmt: skip


class Announcements(Table):
    async def servers_owed(self, now: float) -> set[int]:
        sql = (
            "SELECT server FROM announcements INDEXED BY announcements_owed WHERE NOT settled AND due_at <= ?"
        )
        return {server for (server,) in await self._reader.run(sql, now)}

    async def owed(self, server: int, now: float) -> list[Announcement]:
        """Oldest first, and a week's best after its last result."""
        rows = await self._reader.run(
            "SELECT kind, subject, due_at, tried_in, tried_at FROM announcements "
            "WHERE server = ? AND NOT settled AND due_at <= ? ORDER BY due_at, kind = 'week'",
            server, now,
        )  # fmt: skip
        return [Announcement(server, Extra(kind), *rest) for kind, *rest in rows]

    async def intend(self, owed: Announcement, channel: int, now: float) -> None:
        """Record an attempt before it is made."""
        await self._database.write(
            f"UPDATE announcements SET tried_in = ?, tried_at = ? {_ONE}", channel, now, *owed[:3]
        )

    async def settle(self, owed: Announcement) -> None:
        """It has been posted, or never will be."""
        await self._database.write(f"UPDATE announcements SET settled = 1 {_ONE}", *owed[:3])

    async def wanted(self, server: int) -> set[Extra]:
        row = await self._reader.first("SELECT * FROM servers WHERE id = ?", server)
        return {kind for kind in Extra if not row or row[f"wants_{kind}"]}

    async def choose(self, server: int, choices: Mapping[Extra, bool]) -> None:
        async with self._database.transaction() as connection:
            await ensure_server(connection, server)
            for kind, wanted in choices.items():
                await connection.run(f"UPDATE servers SET wants_{kind} = ? WHERE id = ?", wanted, server)
