"""The votes in a club's game."""

from typing import NamedTuple

from pippish.backgammon.play.acts import Act
from pippish.backgammon.pr import Tally

from ..models.tables import Ballot, GameTable
from .database import PersonalData, Table, as_date


class Voter(NamedTuple):
    name: str
    tally: Tally


class Ballots(Table):
    PERSONAL_DATA = (
        PersonalData("ballots", "votes_in_club_games", f"name, act, loss, {as_date('cast_at')}"),
    )

    async def cast(self, table: GameTable, ballot: Ballot, name: str) -> None:
        """It replaces the member's earlier vote. Hold the table's line."""
        await self._database.write(
            "INSERT INTO ballots VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL) ON CONFLICT DO UPDATE SET act = ?5",
            table.id, table.step, ballot.member, name, ballot.act.code, ballot.cast_at,
        )  # fmt: skip

    async def now_at(self, table: GameTable) -> list[Ballot]:
        """Lists the votes on the decision that is waiting, the earliest first."""
        sql = "SELECT member, act, cast_at FROM ballots WHERE game_table = ? AND step = ? ORDER BY cast_at, rowid"
        return [
            Ballot(member, Act.read(act), at)
            for member, act, at in await self._reader.run(sql, table.id, table.step)
        ]

    async def best_voters(self, table: int, most: int) -> list[Voter]:
        """Only those who joined at least half of the votes are ranked."""
        rows = await self._reader.run(
            """
            SELECT max(name), sum(loss), count(*) FROM ballots WHERE game_table = ?1 AND loss IS NOT NULL
            GROUP BY member
            HAVING 2 * count(*) >= (SELECT count(DISTINCT step) FROM ballots WHERE game_table = ?1 AND loss IS NOT NULL)
            ORDER BY avg(loss), count(*) DESC LIMIT ?2
            """,
            table, most,
        )  # fmt: skip
        return [Voter(name, Tally(loss, votes)) for name, loss, votes in rows]
