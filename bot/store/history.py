"""A server's past dailies: who has kept coming, and who did best in a week."""

import json
from collections.abc import Sequence
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from ..records.puzzles import ServedPuzzle
from .database import Table

_IN_THE_WEEK = """
    FROM daily_posts AS posts JOIN puzzles ON puzzles.id = posts.puzzle LEFT JOIN answers USING (puzzle)
    WHERE posts.server = ? AND day BETWEEN ? AND ? AND message IS NOT NULL
"""


class Showing(NamedTuple):
    member: int
    right: int
    answers: int
    loss: float


class Turnout(NamedTuple):
    day: date
    right: int
    answers: int
    closed: bool


class Week(NamedTuple):
    days: list[Turnout]
    members: list[Showing]  # They are sorted by most right, then most answered, then least lost.

    @property
    def best(self) -> list[Showing]:
        """Lists everyone who shares first place. Nobody does, if nobody was ever right."""
        return [each for each in self.members if each.right and each[1:] == self.members[0][1:]]

    def rank_of(self, showing: Showing) -> int:
        """Equal showings share a rank."""
        return 1 + next(place for place, each in enumerate(self.members) if each[1:] == showing[1:])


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
            f"SELECT day, total(correct), count(loss), stage != 'open' {_IN_THE_WEEK} GROUP BY day ORDER BY day",
            *scope,
        )
        members = await self._reader.run(
            f"SELECT answers.member, sum(correct), count(*), round(sum(loss), 4) {_IN_THE_WEEK} AND loss IS NOT NULL "
            "GROUP BY answers.member ORDER BY 2 DESC, 3 DESC, 4, min(answered_at)",
            *scope,
        )
        return Week(
            [
                Turnout(date.fromisoformat(day), int(right), answers, bool(closed))
                for day, right, answers, closed in days
            ],
            [Showing(*row) for row in members],
        )
