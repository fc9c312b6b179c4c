"""The leaderboards."""

from dataclasses import dataclass
from math import ceil

from pippish.backgammon.puzzles import Kind

from ..quizzes.scoring import PAGE, Leaderboard, Period, answers_to_rank
from .database import Connection, Table

_ONE_BOARD = "FROM totals WHERE server = ? AND board = ? AND period = ?"
_ORDER = "pr, answers DESC, latest_at, member"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int | None  # None with too few answers.
    member: int
    pr: float
    answers: int
    correct: int


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Standing]
    number: int  # From 0.
    pages: int
    minimum: int
    own: Standing | None
    ranked: int  # Members, on all the pages.


async def count_answers(connection: Connection, puzzle: int, board: Leaderboard, now: float) -> None:
    """Add a puzzle's marked answers to this week's, this month's and the season's totals."""
    for period in Period:
        await connection.run(
            """
            INSERT INTO totals (server, board, period, member, answers, correct, loss, latest_at, pr)
            SELECT server, ?, ?, member, 1, correct, round(loss * 1e6), answered_at, round(loss * 1e6) / 2000.0
            FROM answers WHERE puzzle = ?
            ON CONFLICT DO UPDATE SET
                answers = answers + 1, correct = correct + excluded.correct, latest_at = excluded.latest_at,
                loss = loss + excluded.loss, pr = (loss + excluded.loss) / (2000.0 * (answers + 1))
            """,
            board, period.key(now), puzzle,
        )  # fmt: skip


class Standings(Table):
    async def page(
        self, server: int, board: Leaderboard, period: Period, *, number: int, member: int, now: float
    ) -> Page:
        """A number past the end gives the last page."""
        scope = (server, board, period.key(now))
        minimum = answers_to_rank(board, period, await self._dailies_closed(server, period.start(now)))
        [(ranked,)] = await self._reader.run(
            f"SELECT count(*) {_ONE_BOARD} AND answers >= ?", *scope, minimum
        )
        pages = max(ceil(ranked / PAGE), 1)
        number = min(number, pages - 1)
        rows = await self._reader.run(
            f"SELECT member, pr, answers, correct {_ONE_BOARD} AND answers >= ? ORDER BY {_ORDER} LIMIT ? OFFSET ?",
            *scope, minimum, PAGE, number * PAGE,
        )  # fmt: skip
        standings = [Standing(rank, *row) for rank, row in enumerate(rows, start=number * PAGE + 1)]
        return Page(standings, number, pages, minimum, await self._own(scope, member, minimum), ranked)

    async def _own(self, scope: tuple[object, ...], member: int, minimum: int) -> Standing | None:
        row = await self._reader.first(f"SELECT * {_ONE_BOARD} AND member = ?", *scope, member)
        if not row:
            return None
        [(ahead,)] = await self._reader.run(
            f"SELECT count(*) {_ONE_BOARD} AND answers >= ? AND (pr, -answers, latest_at, member) < (?, ?, ?, ?)",
            *scope, minimum, row["pr"], -row["answers"], row["latest_at"], member,
        )  # fmt: skip
        rank = ahead + 1 if row["answers"] >= minimum else None
        return Standing(rank, member, row["pr"], row["answers"], row["correct"])

    async def _dailies_closed(self, server: int, since: float) -> int:
        [(count,)] = await self._reader.run(
            """
            SELECT count(*) FROM puzzles JOIN servers ON servers.id = server
            WHERE server = ? AND mode = 'daily' AND closes_at >= max(?, season_began_at)
                AND stage != 'open' AND message IS NOT NULL AND topic NOT IN (?, ?)
            """,
            server, since, Kind.CONTACT_CUBE, Kind.CONTACT_PLAY,
        )  # fmt: skip
        return int(count)
