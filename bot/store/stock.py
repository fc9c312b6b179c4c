"""The puzzles that have been made ahead of time."""

from collections import Counter

from pippish.backgammon.puzzles import Kind, Level

from ..models.puzzles import Graded
from ..place import NO_SERVER
from .database import Table
from .duties import DutyKind, owe

Shelf = tuple[Kind, Level]


class StoredStock(Table):
    async def add(self, shelf: Shelf, graded: Graded) -> None:
        await self._database.write(
            "INSERT INTO stock (kind, level, graded) VALUES (?, ?, ?)", *shelf, graded.to_json()
        )

    async def take(self, kind: Kind, level: Level | None) -> Graded | None:
        """Takes a puzzle for good, and owes the stock another."""
        any_one = (
            "SELECT id FROM stock WHERE kind = ? AND level = coalesce(?, level) ORDER BY random() LIMIT 1"
        )
        async with self._database.transaction(NO_SERVER) as connection:
            await owe(connection, DutyKind.STOCK, NO_SERVER, 0, due_at=0)
            rows = await connection.run(
                f"DELETE FROM stock WHERE id = ({any_one}) RETURNING graded", kind, level
            )
        return Graded.from_json(rows[0]["graded"]) if rows else None

    async def counts(self) -> Counter[Shelf]:
        rows = await self._reader.run("SELECT kind, level, count(*) FROM stock GROUP BY kind, level")
        return Counter({(Kind(kind), Level(level)): count for kind, level, count in rows})

    async def dailies_to_supply(self) -> Counter[tuple[Kind, Level | None]]:
        sql = """
            SELECT coalesce(value, kind) AS wanted, level, count(DISTINCT server)
            FROM schedules LEFT JOIN json_each(by_weekday) WHERE problem IS NULL GROUP BY wanted, level
        """
        rows = await self._reader.run(sql)
        return Counter({(Kind(kind), level and Level(level)): count for kind, level, count in rows})
