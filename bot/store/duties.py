"""The one table of work that the bot owes."""

import json
import sqlite3
from enum import StrEnum
from typing import Any, NamedTuple

from ..place import NO_SERVER
from .database import SERVER, Connection, Database, PersonalData, Table

_ONE = "(server, kind, subject) = (?, ?, ?)"


class DutyKind(StrEnum):
    """A server's duties are done in this order, which is the order in which its channel should read them."""

    CLOSE_VOTE = "close-vote"
    CLOSE_DAILY = "close-daily"
    RESULT = "result"
    WEEK = "week"
    SEASON = "season"
    DAILY = "daily"
    STOPPED = "stopped"
    THREAD = "thread"
    SOLUTION = "solution"
    TALLY = "tally"
    TABLE = "table"
    TABLE_REVIEW = "table-review"
    REPORT = "report"
    REPORTED_FILE = "reported-file"
    COMPETITION = "competition"
    VERDICT = "verdict"
    REVIEW = "review"
    RECORD = "record"
    STOCK = "stock"
    CLEAN_UP = "clean-up"


class Duty(NamedTuple):
    id: int
    kind: DutyKind
    server: int
    subject: int
    due_at: float
    member: int | None
    details: dict[str, Any]
    attempts: int
    tried_in: int | None  # The latest attempt may or may not have arrived in this channel.
    tried_at: float | None


async def owe(
    connection: Connection,
    kind: DutyKind,
    server: int,
    subject: int,
    due_at: float,
    member: int | None = None,
    **details: object,
) -> None:
    """Call this in the transaction that gives the cause. It replaces any duty of that kind with that subject."""
    await connection.run(
        "REPLACE INTO duties (kind, server, subject, due_at, member, details) VALUES (?, ?, ?, ?, ?, ?)",
        kind, server, subject, due_at, member, json.dumps(details),
    )  # fmt: skip


async def erase_what_was_deleted(database: Database) -> None:
    """Deleted rows stay readable in SQLite's log until it is emptied. If a reader is in the way, that is owed."""
    if not await database.empty_the_log():
        await StoredDuties(database).owe(DutyKind.CLEAN_UP, NO_SERVER)


def _duty_in(row: sqlite3.Row) -> Duty:
    return Duty(*row)._replace(kind=DutyKind(row["kind"]), details=json.loads(row["details"]))


class StoredDuties(Table):
    PERSONAL_DATA = (PersonalData("duties", "waiting", f"{SERVER}, kind"),)

    async def due(self, now: float, server: int | None = None) -> list[Duty]:
        """Lists the duties of one server, or of all, in the order in which they should be done."""
        whose = "? IS NULL" if server is None else "server = ?"
        rows = await self._reader.run(f"SELECT * FROM duties WHERE due_at <= ? AND {whose}", now, server)
        return sorted(map(_duty_in, rows), key=lambda duty: (list(DutyKind).index(duty.kind), duty.due_at))

    async def find(self, kind: DutyKind, server: int, subject: int) -> Duty | None:
        row = await self._reader.first(f"SELECT * FROM duties WHERE {_ONE}", server, kind, subject)
        return _duty_in(row) if row else None

    async def owed_to(self, member: int, kind: DutyKind) -> list[Duty]:
        rows = await self._reader.run(
            "SELECT * FROM duties WHERE member = ? AND kind = ? ORDER BY id", member, kind
        )
        return list(map(_duty_in, rows))

    async def drop(self, kind: DutyKind, server: int, subject: int) -> None:
        if await self.find(kind, server, subject):
            await self._database.write(f"DELETE FROM duties WHERE {_ONE}", server, kind, subject)

    async def owe(
        self,
        kind: DutyKind,
        server: int,
        subject: int = 0,
        due_at: float = 0,
        member: int | None = None,
        **details: object,
    ) -> None:
        async with self._database.transaction(server) as connection:
            await owe(connection, kind, server, subject, due_at, member, **details)

    async def note_attempt(self, duty: Duty, channel: int, now: float) -> None:
        """Call this before the attempt is made."""
        sql = "UPDATE duties SET attempts = attempts + 1, tried_in = ?, tried_at = ? WHERE id = ?"
        await self._database.write(sql, channel, now, duty.id)

    async def note_step(self, duty: Duty, step: str) -> None:
        """Adds a step to the duty's details, so that a later attempt can skip it."""
        sql = "UPDATE duties SET details = json_set(details, '$.' || ?, 1) WHERE id = ?"
        await self._database.write(sql, step, duty.id)

    async def postpone(self, duty: Duty, due_at: float) -> None:
        await self._database.write("UPDATE duties SET due_at = ? WHERE id = ?", due_at, duty.id)

    async def finish(self, duty: Duty) -> None:
        await self._database.write("DELETE FROM duties WHERE id = ?", duty.id)
