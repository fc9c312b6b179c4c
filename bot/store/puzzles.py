"""Serving puzzles, taking answers, and closing the puzzles that a channel shares."""

from enum import Enum, auto
from typing import NamedTuple

from pippish.backgammon.puzzles import Kind
from pippish.backgammon.puzzles.misses import is_a_mistake

from ..models.misses import Miss
from ..models.puzzles import Answer, Mode, ServedPuzzle
from ..models.standings import Leaderboard
from .database import SERVER, Connection, PersonalData, Table, as_date
from .duties import DutyKind, owe
from .puzzle_rows import find_puzzles, insert_puzzle, spellings
from .servers import keyed_hash
from .standings import count_answers

_WITH_ITS_PUZZLE, _IN_ORDER = "JOIN puzzles ON id = puzzle", "ORDER BY answered_at"
_EXPORTED_ANSWER = f"""
    cast(answers.server AS TEXT) AS server, mode, kind, loss, correct, {as_date("answered_at")},
    iif(loss IS NULL, NULL, xgid) AS xgid,  -- An open daily does not show its position.
    coalesce(cast(typed AS TEXT), json_extract(choices, '$[' || choice || '][0]')) AS answer
"""
_SECONDS_TO_POST_A_VOTE = 60


class Outcome(Enum):
    RECORDED = auto()
    ALREADY_ANSWERED = auto()
    SPENT = auto()  # They answered, and that answer has been deleted.
    CLOSED = auto()
    GONE = auto()


class Vote(NamedTuple):
    member: int
    choice: int


async def _spent_token(connection: Connection, server: int, puzzle: int, member: int) -> bytes:
    return await keyed_hash(connection, server, f"spent {puzzle} {member}")


class Puzzles(Table):
    PERSONAL_DATA = (
        PersonalData("answers", "answers", _EXPORTED_ANSWER, _WITH_ITS_PUZZLE, _IN_ORDER, is_quiz_entry=True),
        PersonalData("puzzles", "unanswered", f"{SERVER}, mode, kind", is_quiz_entry=True),
        PersonalData("own_errors", "errors_put_to_a_vote", SERVER),
    )

    async def get(self, server: int, puzzle: int) -> ServedPuzzle | None:
        return next(
            iter(await find_puzzles(self._reader, "WHERE id = ? AND server = ?", puzzle, server)), None
        )

    async def open_vote(
        self, vote: ServedPuzzle, *, unless_since: float | None = None, played_by: int | None = None
    ) -> ServedPuzzle | None:
        """Stores a vote, and owes its closing. Returns None if its channel has had it since `unless_since`."""
        async with self._database.transaction(vote.server) as connection:
            if unless_since and await connection.first(
                "SELECT 1 FROM puzzles WHERE server = ? AND mode = 'public' AND channel = ? AND xgid IN (?, ?) "
                "AND served_at >= iif(message IS NULL, ?, ?)",
                vote.server, vote.channel, *spellings(vote.puzzle.position),
                vote.served_at - _SECONDS_TO_POST_A_VOTE, unless_since,
            ):  # fmt: skip
                return None
            vote = await insert_puzzle(connection, vote)
            await owe(connection, DutyKind.CLOSE_VOTE, vote.server, vote.id, vote.closes_at or 0)
            if played_by:
                await connection.run(
                    "INSERT INTO own_errors VALUES (?, ?, ?)", vote.id, vote.server, played_by
                )
            return vote

    async def played_by(self, vote: int) -> int | None:
        """Returns the member who put their own error to this vote."""
        row = await self._reader.first("SELECT member FROM own_errors WHERE puzzle = ?", vote)
        return row["member"] if row else None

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
            if not found:
                return Outcome.GONE
            served = found[0]
            if choice >= len(served.puzzle.choices) or served.puzzle.is_typed != (typed is not None):
                return Outcome.GONE
            if refusal := await _why_not(connection, served, member, now):
                return refusal
            is_second_try = await _is_second_try(connection, served, member)
            await connection.run(
                "INSERT INTO answers (puzzle, member, server, choice, answered_at, typed, is_second_try) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                puzzle, member, server, choice, now, typed, is_second_try,
            )  # fmt: skip
            is_right = not is_a_mistake(served.puzzle, served.puzzle.choices[choice])
            if served.mode is not Mode.DAILY:
                await _mark(connection, served, now, member)
            if is_second_try:
                await _move_the_miss_on(connection, served, member, now, right=is_right)
            if served.blunder:
                await _move_the_blunder_on(connection, served, now, right=is_right)
            if served.closes_at:
                await owe(connection, DutyKind.TALLY, server, puzzle, now)
            if served.member:
                await connection.run("UPDATE puzzles SET member = NULL WHERE id = ?", puzzle)
            return Outcome.RECORDED

    async def answer_of(self, puzzle: int, member: int) -> Answer | None:
        sql = "SELECT choice, answered_at, typed FROM answers WHERE puzzle = ? AND member = ?"
        row = await self._reader.first(sql, puzzle, member)
        return Answer(*row) if row else None

    async def miss_behind(self, served: ServedPuzzle, member: int) -> Miss | None:
        """Says where the miss or the blunder that this is a second try at now stands."""
        if served.blunder:
            return await _standing_of(self._reader, served.blunder)
        sql = "SELECT second_try_at, times_right FROM answers WHERE puzzle = ? AND member = ?"
        row = await self._reader.first(sql, served.repeats, member)
        return Miss(*row) if row else None

    async def votes(self, puzzle: int) -> list[Vote]:
        """Lists the votes, earliest first."""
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
                await owe(connection, DutyKind.THREAD, daily.server, puzzle, daily.served_at)

    async def open_dailies(self, server: int) -> list[ServedPuzzle]:
        clauses = "INDEXED BY puzzles_open_dailies WHERE server = ? AND mode = 'daily' AND stage = 'open'"
        return await find_puzzles(self._reader, clauses, server)

    async def close(self, puzzle: int, now: float) -> None:
        """Takes no more answers, and marks a daily's. Closing twice counts nothing twice."""
        async with self._database.transaction() as connection:
            for served in await find_puzzles(
                connection, "WHERE id = ? AND stage = 'open' AND closes_at <= ?", puzzle, now
            ):
                await connection.run("UPDATE puzzles SET stage = 'closed' WHERE id = ?", puzzle)
                await connection.run("DELETE FROM spent_answers WHERE puzzle = ?", puzzle)
                if served.mode is Mode.DAILY and not served.is_discussion:
                    await _mark(connection, served, served.closes_at or now)


async def forget_puzzles_answered(connection: Connection, member: int, server: int | None) -> int:
    """Deletes the private puzzles that a member has answered, and spends their answers to open shared ones.

    Returns how many answers they have.
    """
    answered = "SELECT puzzle FROM answers WHERE member = ?1 AND server = coalesce(?2, server)"
    still_open = f"SELECT server, id FROM puzzles WHERE id IN ({answered}) AND closes_at AND stage = 'open'"
    for home, puzzle in await connection.run(still_open, member, server):
        token = await _spent_token(connection, home, puzzle, member)
        await connection.run("INSERT OR IGNORE INTO spent_answers VALUES (?, ?)", puzzle, token)
    [(count,)] = await connection.run(f"SELECT count(*) FROM ({answered})", member, server)
    await connection.run(
        f"DELETE FROM puzzles WHERE id IN ({answered}) AND closes_at IS NULL", member, server
    )
    return int(count)


async def _is_second_try(connection: Connection, served: ServedPuzzle, member: int) -> bool:
    """A match's error, like any position that someone chose, can be asked more than once."""
    if served.mode not in (Mode.PRACTICE, Mode.PUBLIC) or served.puzzle.kind is not Kind.CUBE:
        return served.mode is Mode.SECOND_TRY
    sql = "SELECT 1 FROM answers JOIN puzzles ON id = puzzle WHERE (answers.member, answers.server) = (?, ?)"
    same = member, served.server, *spellings(served.puzzle.position)
    return await connection.first(f"{sql} AND xgid IN (?, ?)", *same) is not None


async def _why_not(connection: Connection, served: ServedPuzzle, member: int, now: float) -> Outcome | None:
    if served.closes_at is None:
        return None if served.member == member else Outcome.GONE
    if not served.is_open or now >= served.closes_at:
        return Outcome.CLOSED
    token = await _spent_token(connection, served.server, served.id, member)
    spent = await connection.first(
        "SELECT 1 FROM spent_answers WHERE puzzle = ? AND token = ?", served.id, token
    )
    return Outcome.SPENT if spent else None


async def _move_the_miss_on(
    connection: Connection, served: ServedPuzzle, member: int, now: float, *, right: bool
) -> None:
    """Counts a second try towards the miss that it repeats. If there is none, a wrong answer is a miss of its own."""
    missed = await connection.first(
        """
        SELECT puzzle, second_try_at, times_right FROM answers JOIN puzzles ON id = puzzle
        WHERE answers.member = ?1 AND answers.server = ?2 AND puzzle != ?3
            AND iif(?4 IS NULL, second_try_at IS NOT NULL AND xgid = ?5, puzzle = ?4)
        """,
        member, served.server, served.id, served.repeats, served.puzzle.position.to_xgid(),
    )  # fmt: skip
    if missed:
        puzzle, *standing = missed
        schedule = "UPDATE answers SET second_try_at = ?, times_right = ? WHERE puzzle = ? AND member = ?"
        await connection.run(schedule, *Miss(*standing).tried(now, right=right), puzzle, member)
        await connection.run(schedule, None, 0, served.id, member)


async def _standing_of(connection: Connection, blunder: int | None) -> Miss | None:
    row = await connection.first("SELECT due_at, times_right FROM blunders WHERE id = ?", blunder)
    return Miss(*row) if row else None


async def _move_the_blunder_on(
    connection: Connection, served: ServedPuzzle, now: float, *, right: bool
) -> None:
    """The blunder keeps the schedule, so a wrong answer is not also a miss of its own."""
    if standing := await _standing_of(connection, served.blunder):
        sql = "UPDATE blunders SET due_at = ?, times_right = ? WHERE id = ?"
        await connection.run(sql, *standing.tried(now, right=right), served.blunder)
        await connection.run("UPDATE answers SET second_try_at = NULL WHERE puzzle = ?", served.id)


async def _mark(connection: Connection, served: ServedPuzzle, now: float, member: int | None = None) -> None:
    """Marks one member's answer, or everyone's, from the stored grading, and counts it where it ranks."""
    whose = "AND member = ?" if member else "AND ? IS NULL"
    for index, choice in enumerate(served.puzzle.choices):
        comes_back_at = Miss.made(now).due_at if is_a_mistake(served.puzzle, choice) else None
        await connection.run(
            f"UPDATE answers SET loss = ?, correct = ?, second_try_at = ? WHERE puzzle = ? AND choice = ? {whose}",
            choice.loss, choice.right, comes_back_at, served.id, index, member,
        )  # fmt: skip
    board = {Mode.RANKED: Leaderboard.PRACTICE, Mode.DAILY: Leaderboard.DAILIES}.get(served.mode)
    if board:
        await count_answers(connection, served.id, board, now)
