"""Serving puzzles, taking answers, and closing the puzzles that a channel shares."""

from enum import Enum, auto
from typing import NamedTuple

from ..quizzes.scoring import REVIEW_AFTER, Leaderboard
from .announcements import Extra, owe
from .database import Connection, Table
from .records import Answer, Mode, ServedPuzzle, Stage, find_puzzles, insert_puzzle
from .servers import keyed_hash
from .standings import count_answers

# Spelled as in the partial index, so that SQLite uses it.
_UNANNOUNCED = "closes_at IS NOT NULL AND stage != 'announced'"


class Outcome(Enum):
    RECORDED = auto()
    ALREADY_ANSWERED = auto()
    SPENT = auto()  # They answered, and that answer has been deleted.
    CLOSED = auto()
    GONE = auto()


class Vote(NamedTuple):
    member: int
    choice: int


class Closing(NamedTuple):
    server: int
    puzzle: int
    mode: Mode


async def spent_token(connection: Connection, server: int, puzzle: int, member: int) -> bytes:
    return await keyed_hash(connection, server, f"spent {puzzle} {member}")


class Puzzles(Table):
    async def get(self, server: int, puzzle: int) -> ServedPuzzle | None:
        return next(
            iter(await find_puzzles(self._reader, "WHERE id = ? AND server = ?", puzzle, server)), None
        )

    async def add(self, served: ServedPuzzle) -> ServedPuzzle:
        async with self._database.transaction() as connection:
            return await insert_puzzle(connection, served)

    async def waiting_ranked_anywhere(self, member: int) -> list[ServedPuzzle]:
        return await find_puzzles(self._reader, "WHERE member = ? AND mode = 'ranked'", member)

    async def answer(
        self, server: int, puzzle: int, member: int, choice: int, now: float, *, typed: int | None = None
    ) -> Outcome:
        """The first answer stands. Whatever this returns has been committed."""
        async with self._database.transaction() as connection:
            if await connection.first(
                "SELECT 1 FROM answers WHERE puzzle = ? AND member = ?", puzzle, member
            ):
                return Outcome.ALREADY_ANSWERED
            found = await find_puzzles(connection, "WHERE id = ? AND server = ?", puzzle, server)
            if (
                not found
                or choice >= len(found[0].puzzle.choices)
                or found[0].puzzle.is_typed != (typed is not None)
            ):
                return Outcome.GONE
            if refusal := await _why_not(connection, found[0], member, now):
                return refusal
            await connection.run(
                "INSERT INTO answers (puzzle, member, server, choice, answered_at, typed) VALUES (?, ?, ?, ?, ?, ?)",
                puzzle, member, server, choice, now, typed,
            )  # fmt: skip
            if found[0].mode is Mode.REVIEW:
                await _cancel_reviews(connection, found[0], member)
            if found[0].mode is not Mode.DAILY:
                await _mark(connection, found[0], now, member)
            if found[0].member:
                await connection.run("UPDATE puzzles SET member = NULL WHERE id = ?", puzzle)
            return Outcome.RECORDED

    async def answer_of(self, puzzle: int, member: int) -> Answer | None:
        sql = "SELECT choice, answered_at, typed FROM answers WHERE puzzle = ? AND member = ?"
        row = await self._reader.first(sql, puzzle, member)
        return Answer(*row) if row else None

    async def votes(self, puzzle: int) -> list[Vote]:
        """Earliest first."""
        sql = "SELECT member, choice FROM answers WHERE puzzle = ? ORDER BY answered_at"
        return [Vote(*row) for row in await self._reader.run(sql, puzzle)]

    async def note_sent(self, puzzle: int, channel: int, message: int) -> None:
        """Only now does a daily leave the admins' queue, so that a failed post loses nothing."""
        async with self._database.transaction() as connection:
            await connection.run(
                "UPDATE puzzles SET channel = ?, message = ? WHERE id = ?", channel, message, puzzle
            )
            for daily in await find_puzzles(connection, "WHERE id = ? AND mode = 'daily'", puzzle):
                sql = "DELETE FROM daily_queue WHERE server = ? AND xgid = ?"
                await connection.run(sql, daily.server, daily.puzzle.position.to_xgid())
                await owe(connection, daily.server, Extra.THREAD, puzzle, daily.served_at)

    async def open_dailies(self, server: int) -> list[ServedPuzzle]:
        clauses = f"WHERE server = ? AND {_UNANNOUNCED} AND mode = 'daily' AND stage = 'open'"
        return await find_puzzles(self._reader, clauses, server)

    async def due_to_close(self, now: float) -> list[Closing]:
        """The shared puzzles whose time is up, and whose posts do not yet say so."""
        sql = f"""
            SELECT server, id, mode FROM puzzles INDEXED BY puzzles_unannounced WHERE {_UNANNOUNCED} AND closes_at <= ?
        """
        return [
            Closing(server, puzzle, Mode(mode)) for server, puzzle, mode in await self._reader.run(sql, now)
        ]

    async def close(self, puzzle: int, now: float) -> None:
        """Takes no more answers, and marks a daily's. Closing twice counts nothing twice."""
        async with self._database.transaction() as connection:
            for served in await find_puzzles(
                connection, "WHERE id = ? AND stage = 'open' AND closes_at <= ?", puzzle, now
            ):
                await connection.run("UPDATE puzzles SET stage = 'closed' WHERE id = ?", puzzle)
                await connection.run("DELETE FROM spent_answers WHERE puzzle = ?", puzzle)
                if served.mode is Mode.DAILY:
                    await _mark(connection, served, served.closes_at or now)

    async def note_announced(self, served: ServedPuzzle, *, shown: bool) -> None:
        """A daily is then owed its result, unless its post never arrived or has been deleted."""
        async with self._database.transaction() as connection:
            await connection.run("UPDATE puzzles SET stage = 'announced' WHERE id = ?", served.id)
            if shown and served.mode is Mode.DAILY and served.closes_at:
                await owe(connection, served.server, Extra.RESULT, served.id, served.closes_at)


async def _why_not(connection: Connection, served: ServedPuzzle, member: int, now: float) -> Outcome | None:
    if served.closes_at is None:
        return None if served.member == member else Outcome.GONE
    if served.stage is not Stage.OPEN or now >= served.closes_at:
        return Outcome.CLOSED
    token = await spent_token(connection, served.server, served.id, member)
    spent = await connection.first(
        "SELECT 1 FROM spent_answers WHERE puzzle = ? AND token = ?", served.id, token
    )
    return Outcome.SPENT if spent else None


async def _cancel_reviews(connection: Connection, served: ServedPuzzle, member: int) -> None:
    """A miss that has been tried again comes back only if it is missed again."""
    await connection.run(
        """
        UPDATE answers SET review_at = NULL WHERE member = ? AND server = ? AND review_at IS NOT NULL
            AND (SELECT xgid FROM puzzles WHERE id = puzzle) = ?
        """,
        member, served.server, served.puzzle.position.to_xgid(),
    )  # fmt: skip


async def _mark(connection: Connection, served: ServedPuzzle, now: float, member: int | None = None) -> None:
    """Grade one member's answer, or everyone's, from the stored grading, and count it where it ranks."""
    whose = "AND member = ?" if member else "AND ? IS NULL"
    for index, choice in enumerate(served.puzzle.choices):
        await connection.run(
            f"UPDATE answers SET loss = ?, correct = ?, review_at = ? WHERE puzzle = ? AND choice = ? {whose}",
            choice.loss, choice.right, None if choice.right else now + REVIEW_AFTER, served.id, index, member,
        )  # fmt: skip
    board = {Mode.RANKED: Leaderboard.PRACTICE, Mode.DAILY: Leaderboard.DAILIES}.get(served.mode)
    if board and not served.puzzle.graded_by_engine:
        await count_answers(connection, served.id, board, now)
