"""One member's record: their statistics, their export, and their deletion."""

import json
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from pippish.backgammon.puzzles import Choice, Kind, Puzzle

from ..quizzes.scoring import Accuracy
from .database import Table
from .puzzles import spent_token
from .records import ServedPuzzle

_MARKED = """
    FROM answers JOIN puzzles ON id = puzzle
    WHERE answers.member = ? AND answers.server = ? AND loss IS NOT NULL AND mode != 'review'
"""
_COUNTING = ", ".join(f"'{kind}'" for kind in Kind if kind.is_counting)
_IN_SCOPE = "member = ?1 AND server = coalesce(?2, server)"


class Members(Table):
    async def accuracy(self, server: int, member: int) -> list[Accuracy]:
        sql = f"SELECT topic, count(*), sum(correct), avg(loss) {_MARKED} GROUP BY topic"
        found = {Kind(topic): figures for topic, *figures in await self._reader.run(sql, member, server)}
        return [Accuracy(topic, *found[topic]) for topic in Kind if topic in found]

    async def recent_losses(self, server: int, member: int, most: int) -> list[float]:
        """In cubes and plays, oldest first."""
        sql = f"SELECT loss {_MARKED} AND kind NOT IN ({_COUNTING}) ORDER BY answered_at DESC LIMIT ?"
        return [loss for (loss,) in reversed(await self._reader.run(sql, member, server, most))]

    async def recent_misses(self, server: int, member: int, most: int) -> list[tuple[Puzzle, Choice]]:
        """Each with the wrong answer that was given."""
        sql = f"SELECT puzzles.*, choice {_MARKED} AND NOT correct ORDER BY answered_at DESC LIMIT ?"
        rows = await self._reader.run(sql, member, server, most)
        missed = ((ServedPuzzle.from_row(row).puzzle, row["choice"]) for row in rows)
        return [(puzzle, puzzle.choices[choice]) for puzzle, choice in missed]

    async def unmended_mistakes(self, server: int, member: int, most: int) -> list[ServedPuzzle]:
        """The puzzles whose latest answer was wrong, those left longest first."""
        rows = await self._reader.run(
            """
            SELECT puzzles.*, correct, max(id) AS latest FROM answers JOIN puzzles ON id = puzzle
            WHERE answers.member = ? AND answers.server = ? AND loss IS NOT NULL
            GROUP BY xgid HAVING NOT correct ORDER BY latest LIMIT ?
            """,
            member, server, most,
        )  # fmt: skip
        return list(map(ServedPuzzle.from_row, rows))

    async def streak(self, server: int, member: int) -> int:
        """Dailies answered in a row. One that is still open, or a day with none, does not end it."""
        rows = await self._reader.run(
            """
            SELECT choice IS NOT NULL FROM puzzles LEFT JOIN answers ON puzzle = id AND answers.member = ?
            WHERE puzzles.server = ? AND mode = 'daily'
                AND (choice IS NOT NULL OR (stage != 'open' AND message IS NOT NULL))
            ORDER BY closes_at DESC
            """,
            member, server,
        )  # fmt: skip
        return len(list(takewhile(lambda row: row[0], rows)))

    async def names(self, server: int, members: Sequence[int]) -> dict[int, str]:
        """Those that are known."""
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

    async def export(self, member: int) -> dict[str, Any]:
        """Everything that is held about a member, in every server. IDs are text, as JSON would round them."""
        queries = {
            # An open daily shows neither its position nor its marks.
            "answers": """
                SELECT cast(answers.server AS TEXT) AS server, mode, kind, iif(loss IS NULL, NULL, xgid) AS xgid,
                    coalesce(cast(typed AS TEXT), json_extract(choices, '$[' || choice || '][0]')) AS answer,
                    loss, correct,
                    strftime('%Y-%m-%dT%H:%M:%SZ', answered_at, 'unixepoch') AS answered_at
                FROM answers JOIN puzzles ON id = puzzle WHERE answers.member = ? ORDER BY answered_at
            """,
            "unanswered": "SELECT cast(server AS TEXT) AS server, mode, kind FROM puzzles WHERE member = ?",
            "sets": "SELECT cast(server AS TEXT) AS server, source, kind, level FROM sets WHERE member = ?",
            "reviews": """
                SELECT cast(server AS TEXT) AS server, match, review,
                    strftime('%Y-%m-%dT%H:%M:%SZ', added_at, 'unixepoch') AS added_at
                FROM reviews WHERE member = ?
            """,
            "board": "SELECT theme, home FROM member_settings WHERE member = ?",
            "names": "SELECT cast(server AS TEXT) AS server, name FROM member_names WHERE member = ?",
            "standings": """
                SELECT cast(server AS TEXT) AS server, board, period, answers, correct, pr FROM totals WHERE member = ?
            """,
        }
        held = {name: list(map(dict, await self._reader.run(sql, member))) for name, sql in queries.items()}
        for review in held["reviews"]:
            review.update({name: json.loads(review[name] or "null") for name in ("match", "review")})
        return {"member": str(member)} | held

    async def forget(self, member: int, server: int | None = None) -> int:
        """Delete a member's entries in one server, or everything about them. Returns how many answers went."""
        async with self._database.transaction() as connection:
            answered = f"SELECT puzzle FROM answers WHERE {_IN_SCOPE}"
            still_open = (
                f"SELECT server, id FROM puzzles WHERE id IN ({answered}) AND closes_at AND stage = 'open'"
            )
            for home, puzzle in await connection.run(still_open, member, server):
                token = await spent_token(connection, home, puzzle, member)
                await connection.run("INSERT OR IGNORE INTO spent_answers VALUES (?, ?)", puzzle, token)
            [(count,)] = await connection.run(f"SELECT count(*) FROM ({answered})", member, server)
            await connection.run(
                f"DELETE FROM puzzles WHERE id IN ({answered}) AND closes_at IS NULL", member, server
            )
            for table in ("puzzles", "answers", "sets", "totals", "member_names"):
                await connection.run(f"DELETE FROM {table} WHERE {_IN_SCOPE}", member, server)
            if server is None:
                for table in ("member_settings", "reviews", "review_requests"):
                    await connection.run(f"DELETE FROM {table} WHERE member = ?", member)
            return int(count)
