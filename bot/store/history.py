"""A server's past dailies: who has kept coming, and who did best in a week."""

import json
from collections.abc import Sequence
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from pippish.backgammon.pr import PR_SCALE

from ..models.puzzles import ServedPuzzle
from ..models.standings import Leaderboard, Period, answers_to_rank
from .database import Table
from .puzzle_rows import find_puzzles
from .standings import RANKS, Standing

_IN_THE_WEEK = """
    FROM daily_posts AS posts JOIN puzzles ON puzzles.id = posts.puzzle LEFT JOIN answers USING (puzzle)
    WHERE posts.server = ?1 AND day BETWEEN ?2 AND ?3 AND message IS NOT NULL
"""
_NUMBERS_TRIED = """
    SELECT number FROM answers JOIN puzzles ON id = puzzle
    WHERE answers.server = ?1 AND answers.member = ?2 AND number IS NOT NULL
"""


class Turnout(NamedTuple):
    day: date
    right: int
    answers: int
    closed: bool


class Week(NamedTuple):
    days: list[Turnout]
    members: list[Standing]  # They are in the order of the dailies' leaderboard, and the unranked come last.
    minimum: int  # A rank needs this many answers.

    @property
    def ranked(self) -> list[Standing]:
        """Nobody is named if nobody who is ranked was ever right."""
        ranked = [each for each in self.members if each.rank]
        return ranked if any(each.correct for each in ranked) else []


class History(Table):
    async def day_of(self, daily: ServedPuzzle) -> date:
        [(day,)] = await self._reader.run("SELECT day FROM daily_posts WHERE puzzle = ?", daily.id)
        return date.fromisoformat(day)

    async def streaks(self, server: int, members: Sequence[int], until: float = inf) -> dict[int, int]:
        """Counts the dailies that each member has answered in a row, among those that close by `until`.

        A daily that is still open does not end a streak, and nor does a day with no daily.
        """
        dailies = "puzzles.server = ?1 AND mode = 'daily' AND closes_at <= ?2"
        rows = await self._reader.run(
            f"""
            SELECT value, (
                SELECT count(*) FROM puzzles CROSS JOIN answers ON puzzle = puzzles.id AND answers.member = value
                WHERE {dailies} AND closes_at > coalesce((
                    SELECT max(closes_at) FROM puzzles WHERE {dailies} AND stage != 'open' AND message IS NOT NULL
                        AND NOT EXISTS (SELECT 1 FROM answers WHERE puzzle = puzzles.id AND member = value)
                ), 0)
            ) FROM json_each(?3)
            """,
            server, until, json.dumps(members),
        )  # fmt: skip
        return {row[0]: row[1] for row in rows}

    async def week(self, server: int, monday: date) -> Week:
        """Sums a week of the server's own days. An open daily's answers have no marks yet, and count for nothing."""
        scope = server, str(monday), str(monday + timedelta(days=6))
        days = await self._reader.run(
            f"SELECT day, total(correct), count(loss), stage != 'open' {_IN_THE_WEEK} "
            "AND NOT is_discussion GROUP BY day ORDER BY day",
            *scope,
        )
        ranking = f"{_IN_THE_WEEK} AND {RANKS}"
        [(closed,)] = await self._reader.run(
            f"SELECT count(DISTINCT day) {ranking} AND stage != 'open'", *scope
        )
        minimum = answers_to_rank(Leaderboard.DAILIES, Period.WEEK, closed)
        rows = await self._reader.run(
            f"""
            SELECT rank() OVER (ORDER BY answered < ?4, pr, answered DESC), member, pr, answered, correct FROM (
                SELECT answers.member, sum(round(loss * 1e6)) / 1e6 * {PR_SCALE} / count(*) AS pr, count(*) AS answered,
                    sum(correct) AS correct, max(answered_at) AS latest_at
                {ranking} AND loss IS NOT NULL GROUP BY answers.member
            ) ORDER BY 1, latest_at, member
            """,
            *scope, minimum,
        )  # fmt: skip
        members = [
            Standing(rank if answers >= minimum else None, member, pr, pr, answers, correct)
            for rank, member, pr, answers, correct in rows
        ]
        turnouts = [
            Turnout(date.fromisoformat(day), int(right), answers, bool(shut))
            for day, right, answers, shut in days
        ]
        return Week(turnouts, members, minimum)

    async def past_dailies(
        self, server: int, member: int, most: int, number: int | None
    ) -> list[ServedPuzzle]:
        """Finds the closed daily with this number or, with none, the latest that the member has never tried."""
        which = f"iif(?4 IS NULL, number NOT IN ({_NUMBERS_TRIED}), number = ?4)"
        clauses = (
            "WHERE server = ?1 AND mode = 'daily' AND stage != "
            f"'open' AND message AND NOT is_discussion AND {which}"
        )
        return await find_puzzles(
            self._reader, f"{clauses} ORDER BY number DESC LIMIT ?3", server, member, most, number
        )

    async def numbers_tried(self, server: int, member: int) -> set[int]:
        return {number for (number,) in await self._reader.run(_NUMBERS_TRIED, server, member)}
