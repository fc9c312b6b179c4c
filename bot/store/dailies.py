"""Daily schedules, the admins' queues, and the record of which days have a post."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Kind, Level

from ..models.puzzles import Graded, ServedPuzzle
from ..models.schedule import LastPost, Problem, Schedule, monday_of
from .database import SERVER, Connection, PersonalData, Table
from .duties import DutyKind, owe
from .puzzle_rows import find_puzzles, insert_puzzle, puzzle_in, spellings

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
    id: int
    caption: str | None
    comment: str | None


class Dailies(Table):
    PERSONAL_DATA = (PersonalData("daily_keepers", "dailies_set_up", SERVER),)

    async def get(self, server: int) -> tuple[Schedule, LastPost | None] | None:
        if not (row := await self._reader.first(f"{_WITH_LAST_POST} WHERE schedules.server = ?", server)):
            return None
        (
            _,
            channel,
            minute,
            zone,
            kind,
            level,
            role,
            paused,
            problem,
            at_once,
            mends_itself,
            kinds,
            day,
            sent,
        ) = row
        schedule = Schedule(
            server,
            channel,
            minute,
            zone,
            Kind(kind),
            level and Level(level),
            role,
            bool(paused),
            Problem(problem, bool(mends_itself)) if problem else None,
            bool(at_once),
            tuple(map(Kind, json.loads(kinds))),
        )
        return schedule, LastPost(date.fromisoformat(day), bool(sent)) if day else None

    async def save(self, schedule: Schedule, *, keeper: int | None = None) -> None:
        """`keeper` is a member who is setting it up, and is to be told if it stops."""
        async with self._database.transaction(schedule.server) as connection:
            await owe(connection, DutyKind.DAILY, schedule.server, 0, due_at=0)  # Its handler sets the time.
            sentence, mends_itself = schedule.problem or (None, False)
            await connection.run(
                "REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                schedule.server, schedule.channel, schedule.minute, schedule.zone, schedule.kind, schedule.level,
                schedule.role, schedule.paused, sentence, schedule.marks_at_once, mends_itself,
                json.dumps(schedule.by_weekday),
            )  # fmt: skip
            if keeper:
                await connection.run("REPLACE INTO daily_keepers VALUES (?, ?)", schedule.server, keeper)

    async def extras_wanted(self, server: int) -> set[DutyKind]:
        row = await self._reader.first("SELECT * FROM servers WHERE id = ?", server)
        return {kind for kind in EXTRAS if not row or row[f"wants_{kind}"]}

    async def choose_extras(self, server: int, choices: Mapping[DutyKind, bool]) -> None:
        async with self._database.transaction(server) as connection:
            for kind, wanted in choices.items():
                await connection.run(f"UPDATE servers SET wants_{kind} = ? WHERE id = ?", wanted, server)

    async def note_problem(self, schedule: Schedule, problem: Problem | None) -> None:
        """Stops the daily or, with None, lets it go on. Does nothing if an admin has since moved it."""
        server = schedule.server
        async with self._database.transaction() as connection:
            was_running = await connection.first(
                "SELECT 1 FROM schedules WHERE server = ? AND problem IS NULL", server
            )
            sql = "UPDATE schedules SET problem = ?, mends_itself = ? WHERE server = ? AND channel = ? RETURNING 1"
            is_noted = await connection.run(sql, *(problem or (None, False)), server, schedule.channel)
            keeper = await connection.first("SELECT member FROM daily_keepers WHERE server = ?", server)
            if problem and is_noted and was_running and keeper:
                await owe(connection, DutyKind.STOPPED, server, 0, 0, keeper["member"])

    async def turn_off(self, server: int) -> None:
        """The record of past days stays, so that turning it on again cannot give a day two posts."""
        async with self._database.transaction() as connection:
            await connection.run("DELETE FROM schedules WHERE server = ?", server)
            await connection.run("DELETE FROM daily_keepers WHERE server = ?", server)

    async def post_of(self, server: int, day: date) -> ServedPuzzle | None:
        clauses = "JOIN daily_posts AS posts ON puzzle = id WHERE posts.server = ? AND day = ?"
        return next(iter(await find_puzzles(self._reader, clauses, server, str(day))), None)

    async def intend(self, schedule: Schedule, day: date, served: ServedPuzzle) -> ServedPuzzle:
        """Records a day's post before it is sent."""
        async with self._database.transaction() as connection:
            sent = (
                "SELECT coalesce(max(number), 0) FROM puzzles WHERE server = ? AND mode = 'daily' AND message"
            )
            [(latest,)] = await connection.run(sent, served.server)
            served = await insert_puzzle(connection, replace(served, number=latest + 1))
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
        sql = "SELECT xgid, graded, id, caption, comment FROM daily_queue WHERE server = ? ORDER BY id"
        return [
            Queued(Position.from_xgid(xgid), graded and Graded.from_json(graded), *rest)
            for xgid, graded, *rest in await self._reader.run(sql, server)
        ]

    async def enqueue(
        self, server: int, puzzles: Sequence[Graded], caption: str | None = None, comment: str | None = None
    ) -> None:
        """A position that is queued already keeps its place, and takes any new words."""
        async with self._database.transaction(server) as connection:
            for graded in puzzles:
                either = spellings(graded.puzzle.position)
                queued = await connection.first(
                    "SELECT xgid FROM daily_queue WHERE server = ? AND xgid IN (?, ?)", server, *either
                )
                await connection.run(
                    "INSERT INTO daily_queue (server, xgid, graded, caption, comment) VALUES (?1, ?2, ?3, ?4, ?5) "
                    "ON CONFLICT DO UPDATE SET caption = coalesce(?4, caption), comment = coalesce(?5, comment)",
                    server, (queued or either)[0], graded.to_json(), caption, comment,
                )  # fmt: skip

    async def reword(self, server: int, entry: int, caption: str | None, comment: str | None) -> None:
        sql = "UPDATE daily_queue SET caption = ?, comment = ? WHERE server = ? AND id = ?"
        await self._database.write(sql, caption, comment, server, entry)

    async def dequeue(self, server: int, entry: int) -> None:
        await self._database.write("DELETE FROM daily_queue WHERE server = ? AND id = ?", server, entry)


async def _owe_what_follows(
    connection: Connection, schedule: Schedule, day: date, daily: ServedPuzzle
) -> None:
    """The week's best is due on the next Monday, once all of the week's dailies have closed."""
    assert daily.closes_at
    await owe(connection, DutyKind.CLOSE_DAILY, daily.server, daily.id, daily.closes_at)
    week_ends_at = max(schedule.end_of_week(day), daily.closes_at)
    await owe(connection, DutyKind.WEEK, daily.server, monday_of(day).toordinal(), week_ends_at)
