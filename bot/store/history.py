"""A server's past dailies: who has kept coming, and who did best in a week."""

from datetime import date, timedelta
from typing import NamedTuple

from .database import Table
from .records import ServedPuzzle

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
    members: list[Showing]  # Most right first, then most answered, then least lost.

    @property
    def best(self) -> list[Showing]:
        """Everyone who shares first place. Nobody does, if nobody was ever right."""
        return [each for each in self.members if each.right and each[1:] == self.members[0][1:]]

    def rank_of(self, showing: Showing) -> int:
        """Equal showings share a rank."""
        return 1 + next(place for place, each in enumerate(self.members) if each[1:] == showing[1:])


class History(Table):
    async def day_of(self, daily: ServedPuzzle) -> date:
        [(day,)] = await self._reader.run("SELECT day FROM daily_posts WHERE puzzle = ?", daily.id)
        return date.fromisoformat(day)

    async def streaks(self, daily: ServedPuzzle) -> dict[int, int]:
        """For each member who answered this daily, the dailies that they had then answered in a row."""
        earlier = await self._reader.run(
            "SELECT id FROM puzzles WHERE server = ? AND mode = 'daily' AND closes_at <= ? AND message IS NOT NULL "
            "ORDER BY closes_at DESC",
            daily.server, daily.closes_at,
        )  # fmt: skip
        streaks: dict[int, int] = {}
        for run, (puzzle,) in enumerate(earlier):
            answered = await self._reader.run(
                "SELECT member FROM answers WHERE puzzle = ? ORDER BY answered_at", puzzle
            )
            unbroken = [member for (member,) in answered if streaks.get(member, 0) == run]
            if not unbroken:
                break
            streaks.update(dict.fromkeys(unbroken, run + 1))
        return streaks

    async def week(self, server: int, monday: date) -> Week:
        """By the server's own days. An open daily's answers have no marks yet, and count for nothing."""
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
