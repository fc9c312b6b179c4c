"""Daily schedules, the admins' queues, and the record of which days have a post."""

import sqlite3
from collections.abc import Sequence
from dataclasses import astuple
from datetime import date

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Kind, Level

from ..quizzes.schedule import DAILY_STAYS_OPEN, LastPost, Schedule
from .database import Table
from .records import ServedPuzzle, find_puzzles, insert_puzzle
from .servers import ensure_server, keyed_hash

_WITH_LAST_POST = """
    SELECT schedules.*, day, message IS NOT NULL AS sent FROM schedules
    LEFT JOIN daily_posts AS posts ON posts.server = schedules.server
        AND day = (SELECT max(day) FROM daily_posts WHERE server = schedules.server)
    LEFT JOIN puzzles ON puzzles.id = posts.puzzle
"""


def _schedule(row: sqlite3.Row) -> tuple[Schedule, LastPost | None]:
    server, channel, minute, zone, kind, level, role, paused, problem, day, sent = row
    schedule = Schedule(
        server, channel, minute, zone, Kind(kind), level and Level(level), role, bool(paused), problem
    )
    return schedule, LastPost(date.fromisoformat(day), bool(sent)) if day else None


class Dailies(Table):
    async def get(self, server: int) -> tuple[Schedule, LastPost | None] | None:
        row = await self._reader.first(f"{_WITH_LAST_POST} WHERE schedules.server = ?", server)
        return _schedule(row) if row else None

    async def running(self) -> list[tuple[Schedule, LastPost | None]]:
        return list(
            map(_schedule, await self._reader.run(f"{_WITH_LAST_POST} WHERE NOT paused AND problem IS NULL"))
        )

    async def save(self, schedule: Schedule) -> None:
        async with self._database.transaction() as connection:
            await ensure_server(connection, schedule.server)
            await connection.run(
                "REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *astuple(schedule)
            )

    async def note_problem(self, schedule: Schedule, problem: str) -> None:
        """Unless an admin has moved the daily to another channel in the meantime."""
        sql = "UPDATE schedules SET problem = ? WHERE server = ? AND channel = ?"
        await self._database.write(sql, problem, schedule.server, schedule.channel)

    async def turn_off(self, server: int) -> None:
        """The record of past days stays, so that turning it on again cannot give a day two posts."""
        await self._database.write("DELETE FROM schedules WHERE server = ?", server)

    async def seed(self, server: int, day: date) -> bytes:
        return await keyed_hash(self._reader, server, f"daily {day}")

    async def post_of(self, server: int, day: date) -> ServedPuzzle | None:
        clauses = "JOIN daily_posts AS posts ON puzzle = id WHERE posts.server = ? AND day = ?"
        return next(iter(await find_puzzles(self._reader, clauses, server, str(day))), None)

    async def intend(self, day: date, served: ServedPuzzle) -> ServedPuzzle:
        """Record a day's post before it is sent."""
        async with self._database.transaction() as connection:
            served = await insert_puzzle(connection, served)
            await connection.run(
                "INSERT INTO daily_posts VALUES (?, ?, ?)", served.server, str(day), served.id
            )
            return served

    async def intend_again(self, served: ServedPuzzle, channel: int, now: float) -> ServedPuzzle:
        """Record a new attempt at a post that is known not to have arrived. Its 24 hours start afresh."""
        [row] = await self._database.write(
            "UPDATE puzzles SET channel = ?, served_at = ?, closes_at = ?, stage = 'open' WHERE id = ? RETURNING *",
            channel, now, now + DAILY_STAYS_OPEN, served.id,
        )  # fmt: skip
        return ServedPuzzle.from_row(row)

    async def queue(self, server: int) -> list[Position]:
        rows = await self._reader.run("SELECT xgid FROM daily_queue WHERE server = ? ORDER BY id", server)
        return [Position.from_xgid(xgid) for (xgid,) in rows]

    async def enqueue(self, server: int, positions: Sequence[Position]) -> None:
        async with self._database.transaction() as connection:
            await ensure_server(connection, server)
            for position in positions:
                sql = "INSERT OR IGNORE INTO daily_queue (server, xgid) VALUES (?, ?)"
                await connection.run(sql, server, position.to_xgid())

    async def dequeue_last(self, server: int) -> None:
        sql = "DELETE FROM daily_queue WHERE id = (SELECT max(id) FROM daily_queue WHERE server = ?)"
        await self._database.write(sql, server)
