"""Daily schedules, the admins' queues, and the record of which days have a post."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from datetime import date
from typing import NamedTuple

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Kind, Level

from ..records.puzzles import Graded, ServedPuzzle
from ..records.schedule import LastPost, Schedule, monday_of
from .database import Connection, Table
from .duties import DutyKind, owe
from .puzzle_rows import find_puzzles, insert_puzzle, puzzle_in

EXTRAS = (DutyKind.THREAD, DutyKind.RESULT, DutyKind.WEEK)
_WITH_LAST_POST = """
    SELECT schedules.*, day, message IS NOT NULL AS sent FROM schedules
    LEFT JOIN daily_posts AS posts ON posts.server = schedules.server
        AND day = (SELECT max(day) FROM daily_posts WHERE server = schedules.server)
    LEFT JOIN puzzles ON puzzles.id = posts.puzzle
"""


class Queued(NamedTuple):
    position: Position
    graded: Graded | None  # This is None if an older version queued it.


class Dailies(Table):
    async def get(self, server: int) -> tuple[Schedule, LastPost | None] | None:
        if not (row := await self._reader.first(f"{_WITH_LAST_POST} WHERE schedules.server = ?", server)):
            return None
        _, channel, minute, zone, kind, level, role, paused, problem, day, sent = row
        schedule = Schedule(
            server, channel, minute, zone, Kind(kind), level and Level(level), role, bool(paused), problem
        )
        return schedule, LastPost(date.fromisoformat(day), bool(sent)) if day else None

    async def save(self, schedule: Schedule) -> None:
        async with self._database.transaction(schedule.server) as connection:
            await owe(connection, DutyKind.DAILY, schedule.server, 0, due_at=0)  # Its handler sets the time.
            await connection.run(
                "REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *astuple(schedule)
            )

    async def extras_wanted(self, server: int) -> set[DutyKind]:
        row = await self._reader.first("SELECT * FROM servers WHERE id = ?", server)
        return {kind for kind in EXTRAS if not row or row[f"wants_{kind}"]}

    async def choose_extras(self, server: int, choices: Mapping[DutyKind, bool]) -> None:
        async with self._database.transaction(server) as connection:
            for kind, wanted in choices.items():
                await connection.run(f"UPDATE servers SET wants_{kind} = ? WHERE id = ?", wanted, server)

    async def note_problem(self, schedule: Schedule, problem: str) -> None:
        """Stops the daily. Does nothing if an admin has since moved it to another channel."""
        sql = "UPDATE schedules SET problem = ? WHERE server = ? AND channel = ?"
        await self._database.write(sql, problem, schedule.server, schedule.channel)

    async def turn_off(self, server: int) -> None:
        """The record of past days stays, so that turning it on again cannot give a day two posts."""
        await self._database.write("DELETE FROM schedules WHERE server = ?", server)

    async def post_of(self, server: int, day: date) -> ServedPuzzle | None:
        clauses = "JOIN daily_posts AS posts ON puzzle = id WHERE posts.server = ? AND day = ?"
        return next(iter(await find_puzzles(self._reader, clauses, server, str(day))), None)

    async def intend(self, schedule: Schedule, day: date, served: ServedPuzzle) -> ServedPuzzle:
        """Records a day's post before it is sent."""
        async with self._database.transaction() as connection:
            served = await insert_puzzle(connection, served)
            await connection.run(
                "INSERT INTO daily_posts VALUES (?, ?, ?)", served.server, str(day), served.id
            )
            await _owe_what_follows(connection, schedule, day, served)
            return served

    async def intend_again(
        self, schedule: Schedule, day: date, served: ServedPuzzle, now: float
    ) -> ServedPuzzle:
        """Records a new attempt at a post that is known not to have arrived. Its day of answers starts afresh."""
        async with self._database.transaction() as connection:
            [row] = await connection.run(
                "UPDATE puzzles SET channel = ?, served_at = ?, closes_at = ?, stage = 'open' WHERE id = ? RETURNING *",
                schedule.channel, now, schedule.closing_time(now), served.id,
            )  # fmt: skip
            served = puzzle_in(row)
            await _owe_what_follows(connection, schedule, day, served)
            return served

    async def queue(self, server: int) -> list[Queued]:
        rows = await self._reader.run(
            "SELECT xgid, graded FROM daily_queue WHERE server = ? ORDER BY id", server
        )
        return [
            Queued(Position.from_xgid(xgid), graded and Graded.from_json(graded)) for xgid, graded in rows
        ]

    async def enqueue(self, server: int, puzzles: Sequence[Graded]) -> None:
        async with self._database.transaction(server) as connection:
            for graded in puzzles:
                sql = "INSERT OR IGNORE INTO daily_queue (server, xgid, graded) VALUES (?, ?, ?)"
                await connection.run(sql, server, graded.puzzle.position.to_xgid(), graded.to_json())

    async def dequeue_last(self, server: int) -> None:
        sql = "DELETE FROM daily_queue WHERE id = (SELECT max(id) FROM daily_queue WHERE server = ?)"
        await self._database.write(sql, server)


async def _owe_what_follows(
    connection: Connection, schedule: Schedule, day: date, daily: ServedPuzzle
) -> None:
    """The week's best is due on the next Monday, once all of the week's dailies have closed."""
    assert daily.closes_at
    await owe(connection, DutyKind.CLOSE_DAILY, daily.server, daily.id, daily.closes_at)
    week_ends_at = max(schedule.end_of_week(day), daily.closes_at)
    await owe(connection, DutyKind.WEEK, daily.server, monday_of(day).toordinal(), week_ends_at)
