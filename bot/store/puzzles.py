"""Serving puzzles, taking answers, and closing the puzzles that a channel shares."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from pippish.backgammon.puzzles import Kind

from ..quizzes.scoring import REVIEW_AFTER, Leaderboard
from .database import Connection, Table
from .records import Mode, ServedPuzzle, Stage, find_puzzles, insert_puzzle
from .servers import keyed_hash
from .standings import count_answers

# Spelled as in the partial index, so that SQLite uses it.
_UNANNOUNCED = "closes_at IS NOT NULL AND stage != 'announced'"
_WAITING_RANKED = "WHERE member = ? AND server = ? AND mode = 'ranked'"


class Outcome(Enum):
    RECORDED = auto()
    ALREADY_ANSWERED = auto()
    SPENT = auto()  # They answered, and that answer has been deleted.
    CLOSED = auto()
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Answer:
    choice: int
    answered_at: float


class Vote(NamedTuple):
    member: int
    choice: int


async def spent_token(connection: Connection, server: int, puzzle: int, member: int) -> bytes:
    return await keyed_hash(connection, server, f"spent {puzzle} {member}")


class Puzzles(Table):
    async def get(self, server: int, puzzle: int) -> ServedPuzzle | None:
        return next(
            iter(await find_puzzles(self._reader, "WHERE id = ? AND server = ?", puzzle, server)), None
        )

    async def add(self, served: ServedPuzzle) -> ServedPuzzle:
        """A member has one ranked puzzle at a time, so if one is waiting, that is returned instead."""
        async with self._database.transaction() as connection:
            if served.mode is Mode.RANKED:
                for waiting in await find_puzzles(connection, _WAITING_RANKED, served.member, served.server):
                    return waiting
            return await insert_puzzle(connection, served)

    async def waiting_ranked(self, server: int, member: int) -> ServedPuzzle | None:
        return next(iter(await find_puzzles(self._reader, _WAITING_RANKED, member, server)), None)

    async def waiting_ranked_anywhere(self, member: int) -> list[ServedPuzzle]:
        return await find_puzzles(self._reader, "WHERE member = ? AND mode = 'ranked'", member)

    async def take_review(self, server: int, member: int, kind: Kind, now: float) -> ServedPuzzle | None:
        """A fresh copy of a missed puzzle that is due. Never two in a row, so that new ones keep coming."""
        async with self._database.transaction() as connection:
            unanswered = "WHERE member = ? AND server = ? AND mode = 'review' AND ? IN (kind, topic)"
            for waiting in await find_puzzles(connection, unanswered, member, server, kind):
                return waiting
            joined = "JOIN answers ON puzzle = id WHERE answers.member = ? AND answers.server = ?"
            latest = await find_puzzles(
                connection, f"{joined} ORDER BY answered_at DESC, id DESC LIMIT 1", member, server
            )
            due = await find_puzzles(
                connection,
                f"{joined} AND review_at <= ? AND ? IN (kind, topic) ORDER BY review_at LIMIT 1",
                member, server, now, kind,
            )  # fmt: skip
            if not due or latest[0].mode is Mode.REVIEW:
                return None
            await connection.run(
                "UPDATE answers SET review_at = NULL WHERE puzzle = ? AND member = ?", due[0].id, member
            )
            private = replace(due[0], channel=None, message=None, closes_at=None, stage=Stage.OPEN)
            return await insert_puzzle(
                connection, replace(private, mode=Mode.REVIEW, member=member, served_at=now)
            )

    async def answer(self, server: int, puzzle: int, member: int, choice: int, now: float) -> Outcome:
        """The first answer stands. Whatever this returns has been committed."""
        async with self._database.transaction() as connection:
            if await connection.first(
                "SELECT 1 FROM answers WHERE puzzle = ? AND member = ?", puzzle, member
            ):
                return Outcome.ALREADY_ANSWERED
            found = await find_puzzles(connection, "WHERE id = ? AND server = ?", puzzle, server)
            if not found or choice >= len(found[0].puzzle.choices):
                return Outcome.GONE
            if refusal := await _why_not(connection, found[0], member, now):
                return refusal
            await connection.run(
                "INSERT INTO answers (puzzle, member, server, choice, answered_at) VALUES (?, ?, ?, ?, ?)",
                puzzle, member, server, choice, now,
            )  # fmt: skip
            if found[0].mode is not Mode.DAILY:
                await _mark(connection, found[0], now, member)
            if found[0].member:
                await connection.run("UPDATE puzzles SET member = NULL WHERE id = ?", puzzle)
            return Outcome.RECORDED

    async def answer_of(self, puzzle: int, member: int) -> Answer | None:
        sql = "SELECT choice, answered_at FROM answers WHERE puzzle = ? AND member = ?"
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
            sent = "SELECT server, xgid FROM puzzles WHERE id = ? AND mode = 'daily'"
            await connection.run(f"DELETE FROM daily_queue WHERE (server, xgid) IN ({sent})", puzzle)

    async def open_dailies(self, server: int) -> list[ServedPuzzle]:
        clauses = f"WHERE server = ? AND {_UNANNOUNCED} AND mode = 'daily' AND stage = 'open'"
        return await find_puzzles(self._reader, clauses, server)

    async def due_to_close(self, now: float) -> list[tuple[int, int]]:
        """The server and ID of each shared puzzle whose time is up, and whose post does not yet say so."""
        sql = f"SELECT server, id FROM puzzles INDEXED BY puzzles_unannounced WHERE {_UNANNOUNCED} AND closes_at <= ?"
        return [(server, puzzle) for server, puzzle in await self._reader.run(sql, now)]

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

    async def note_announced(self, puzzle: int) -> None:
        await self._database.write("UPDATE puzzles SET stage = 'announced' WHERE id = ?", puzzle)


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


async def _mark(connection: Connection, served: ServedPuzzle, now: float, member: int | None = None) -> None:
    """Mark one member's answer, or everyone's, from the stored grading, and count it where it ranks."""
    whose = "AND member = ?" if member else "AND ? IS NULL"
    for index, choice in enumerate(served.puzzle.choices):
        await connection.run(
            f"UPDATE answers SET loss = ?, correct = ?, review_at = ? WHERE puzzle = ? AND choice = ? {whose}",
            choice.loss, choice.right, None if choice.right else now + REVIEW_AFTER, served.id, index, member,
        )  # fmt: skip
    if board := {Mode.RANKED: Leaderboard.PRACTICE, Mode.DAILY: Leaderboard.DAILIES}.get(served.mode):
        await count_answers(connection, served.id, board, now)
