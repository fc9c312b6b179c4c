"""One member's statistics, and their name."""

import json
from collections.abc import Sequence

from pippish.backgammon.puzzles import Choice, Kind, Puzzle
from pippish.backgammon.puzzles.misses import is_a_mistake

from ..models.puzzles import ServedPuzzle
from ..models.standings import Accuracy, Marked
from .database import SERVER, PersonalData, Table
from .puzzle_rows import puzzle_in

_MARKED = """
    FROM answers JOIN puzzles ON id = puzzle
    WHERE answers.member = ? AND answers.server = ? AND loss IS NOT NULL AND NOT is_second_try
"""
_COUNTING = ", ".join(f"'{kind}'" for kind in Kind if kind.is_counting)


class Members(Table):
    PERSONAL_DATA = (PersonalData("member_names", "names", f"{SERVER}, name", is_quiz_entry=True),)

    async def accuracy(self, server: int, member: int) -> list[Accuracy]:
        sql = f"SELECT topic, count(*), sum(correct), sum(loss) {_MARKED} GROUP BY topic"
        found = {Kind(topic): figures for topic, *figures in await self._reader.run(sql, member, server)}
        return [Accuracy(topic, *found[topic]) for topic in Kind if topic in found]

    async def marks(self, server: int, member: int, *, since: float, most: int) -> list[Marked]:
        """Lists the latest answers to cubes and plays, oldest first."""
        rows = await self._reader.run(
            f"SELECT answered_at, loss, xgid {_MARKED} AND kind NOT IN ({_COUNTING}) AND answered_at >= ? "
            "ORDER BY answered_at DESC LIMIT ?",
            member, server, since, most,
        )  # fmt: skip
        return [Marked(*row) for row in reversed(rows)]

    async def recent_misses(self, server: int, member: int, most: int) -> list[tuple[Puzzle, Choice]]:
        """Lists the member's own mistakes, each with the wrong answer that was given."""
        sql = f"SELECT puzzles.*, choice {_MARKED} AND NOT correct ORDER BY answered_at DESC LIMIT ?"
        rows = await self._reader.run(sql, member, server, most)
        missed = ((puzzle_in(row).puzzle, row["choice"]) for row in rows)
        return [
            (puzzle, puzzle.choices[choice])
            for puzzle, choice in missed
            if is_a_mistake(puzzle, puzzle.choices[choice])
        ]

    async def unmended_mistakes(self, server: int, member: int, most: int) -> list[ServedPuzzle]:
        """Lists the misses that are still to come back. Those left longest since their last try come first."""
        rows = await self._reader.run(
            """
            SELECT missed.* FROM answers JOIN puzzles AS missed ON missed.id = puzzle
            WHERE answers.member = ?1 AND answers.server = ?2 AND second_try_at IS NOT NULL
            ORDER BY coalesce((
                SELECT max(id) FROM puzzles JOIN answers AS tries ON tries.puzzle = id AND tries.member = ?1
                WHERE repeats = missed.id
            ), missed.id) LIMIT ?3
            """,
            member, server, most,
        )  # fmt: skip
        return list(map(puzzle_in, rows))

    async def names(self, server: int, members: Sequence[int]) -> dict[int, str]:
        """Returns only the names that are known."""
        sql = "SELECT member, name FROM member_names WHERE member IN (SELECT value FROM json_each(?)) AND server = ?"
        return {
            row["member"]: row["name"] for row in await self._reader.run(sql, json.dumps(members), server)
        }

    async def note_name(self, server: int, member: int, name: str) -> None:
        """A name is kept only beside answers, so that one cannot come back after they are deleted."""
        if await self.names(server, [member]) != {member: name}:
            sql = """
                REPLACE INTO member_names
                SELECT server, member, ? FROM answers WHERE member = ? AND server = ? LIMIT 1
            """
            await self._database.write(sql, name, member, server)
