"""The leaderboards."""

from dataclasses import dataclass
from math import ceil

from pippish.backgammon.pr import PR_SCALE

from ..models.standings import GUESSERS_PR, PAGE, Leaderboard, Period, answers_to_rank
from .database import SERVER, Connection, PersonalData, Table
from .duties import DutyKind, owe

_ONE_BOARD = "FROM totals WHERE server = ? AND board = ? AND period = ?"
_LOSS_PER_PR = 1e6 / PR_SCALE  # Losses are stored in millionths.
_MOST_WINNERS = 1000
_BEST_FIRST = "rating, answers DESC"  # Members who are level on both share their place.
RANKS = "NOT is_discussion AND NOT never_ranked"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int | None  # A member with too few answers has no rank.
    member: int
    rating: float  # This decides the rank.
    pr: float
    answers: int
    correct: int


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Standing]
    number: int  # The first page is 0.
    pages: int
    minimum: int
    own: Standing | None
    ranked: int  # This counts the members on all the pages.


async def count_answers(connection: Connection, puzzle: int, board: Leaderboard, now: float) -> None:
    """Adds a puzzle's marked answers to this week's, this month's and the season's totals."""
    guessed = board.guesses * GUESSERS_PR * _LOSS_PER_PR
    for period in Period:
        await connection.run(
            f"""
            INSERT INTO totals (server, board, period, member, answers, correct, loss, latest_at, pr, rating)
            SELECT server, ?1, ?2, member, 1, correct, round(loss * 1e6), answered_at,
                round(loss * 1e6) / {_LOSS_PER_PR}, (round(loss * 1e6) + ?4) / ({_LOSS_PER_PR} * (1 + ?5))
            FROM answers WHERE puzzle = ?3
            ON CONFLICT DO UPDATE SET
                answers = answers + 1, correct = correct + excluded.correct, latest_at = excluded.latest_at,
                loss = loss + excluded.loss, pr = (loss + excluded.loss) / ({_LOSS_PER_PR} * (answers + 1)),
                rating = (loss + excluded.loss + ?4) / ({_LOSS_PER_PR} * (answers + 1 + ?5))
            """,
            board, period.key(now), puzzle, guessed, board.guesses,
        )  # fmt: skip


def _key_of(season: int) -> str:
    return f"season-{season}"


class Standings(Table):
    PERSONAL_DATA = (
        PersonalData(
            "totals",
            "standings",
            f"{SERVER}, board, period, answers, correct, pr, rating",
            is_quiz_entry=True,
        ),
    )

    async def page(
        self, server: int, board: Leaderboard, period: Period, *, number: int, member: int, now: float
    ) -> Page:
        """A number past the end gives the last page."""
        minimum = answers_to_rank(board, period, await self._dailies_closed(server, period.start(now)))
        return await self._page((server, board, period.key(now)), minimum, number, member)

    async def season_page(
        self, server: int, board: Leaderboard, season: int, *, number: int, member: int
    ) -> Page:
        """Gives the final table of a season that has ended, which holds only those who were ranked."""
        return await self._page((server, board, _key_of(season)), 1, number, member)

    async def seasons_best(self, server: int, board: Leaderboard, season: int) -> list[Standing]:
        return (await self._page((server, board, _key_of(season)), 1, 0, 0, _MOST_WINNERS)).rows

    async def end_season(self, server: int, season: int, channel: int, now: float) -> bool:
        """Keeps the final tables, clears the rest, and owes `channel` the winners. Returns False if it has ended."""
        dailies = await self._dailies_closed(server, 0)
        async with self._database.transaction(server) as connection:
            if not await connection.run(
                "UPDATE servers SET season = season + 1, season_began_at = ? WHERE id = ? AND season = ? RETURNING id",
                now, server, season,
            ):  # fmt: skip
                return False
            for board in Leaderboard:
                await connection.run(
                    "UPDATE totals SET period = ? WHERE server = ? AND board = ? AND period = 'all' AND answers >= ?",
                    _key_of(season), server, board, answers_to_rank(board, Period.ALL, dailies),
                )  # fmt: skip
            await connection.run("DELETE FROM totals WHERE server = ? AND period NOT LIKE 'season-%'", server)
            await owe(connection, DutyKind.SEASON, server, season, now, channel=channel)
            return True

    async def _page(
        self, scope: tuple[object, ...], minimum: int, number: int, member: int, size: int = PAGE
    ) -> Page:
        [(ranked,)] = await self._reader.run(
            f"SELECT count(*) {_ONE_BOARD} AND answers >= ?", *scope, minimum
        )
        pages = max(ceil(ranked / size), 1)
        number = min(number, pages - 1)
        rows = await self._reader.run(
            f"SELECT rank() OVER (ORDER BY {_BEST_FIRST}), member, rating, pr, answers, correct {_ONE_BOARD} "
            f"AND answers >= ? ORDER BY {_BEST_FIRST}, latest_at, member LIMIT ? OFFSET ?",
            *scope, minimum, size, number * size,
        )  # fmt: skip
        standings = [Standing(*row) for row in rows]
        return Page(standings, number, pages, minimum, await self._own(scope, member, minimum), ranked)

    async def _own(self, scope: tuple[object, ...], member: int, minimum: int) -> Standing | None:
        row = await self._reader.first(f"SELECT * {_ONE_BOARD} AND member = ?", *scope, member)
        if not row:
            return None
        [(ahead,)] = await self._reader.run(
            f"SELECT count(*) {_ONE_BOARD} AND answers >= ? AND (rating, -answers) < (?, ?)",
            *scope, minimum, row["rating"], -row["answers"],
        )  # fmt: skip
        rank = ahead + 1 if row["answers"] >= minimum else None
        return Standing(rank, member, row["rating"], row["pr"], row["answers"], row["correct"])

    async def _dailies_closed(self, server: int, since: float) -> int:
        [(count,)] = await self._reader.run(
            f"""
            SELECT count(*) FROM puzzles JOIN servers ON servers.id = server
            WHERE server = ? AND mode = 'daily' AND closes_at >= max(?, season_began_at)
                AND stage != 'open' AND message IS NOT NULL AND {RANKS}
            """,
            server, since,
        )  # fmt: skip
        return int(count)
