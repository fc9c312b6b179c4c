"""The one table of work that the bot owes."""

import json
from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

from .database import SERVER, Connection, Holding, Table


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
    TALLY = "tally"
    REVIEW = "review"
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


class StoredDuties(Table):
    HOLDINGS = (Holding("duties", "waiting", f"{SERVER}, kind"),)

    async def due(self, now: float, server: int | None = None) -> list[Duty]:
        """Lists the duties of one server, or of all, in the order in which they should be done."""
        whose = "? IS NULL" if server is None else "server = ?"
        duties = [
            Duty(*row)._replace(kind=DutyKind(row["kind"]), details=json.loads(row["details"]))
            for row in await self._reader.run(
                f"SELECT * FROM duties WHERE due_at <= ? AND {whose}", now, server
            )
        ]
        return sorted(duties, key=lambda duty: (list(DutyKind).index(duty.kind), duty.due_at))

    async def find(self, kind: DutyKind, server: int, subject: int) -> Duty | None:
        duties = await self.due(inf, server)
        return next((duty for duty in duties if (duty.kind, duty.subject) == (kind, subject)), None)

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
