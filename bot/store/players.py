"""The club's players."""

from ..models.results import LOOKING_LASTS, ClubPlayer
from ..models.tables import FORMER_MEMBER
from .database import SERVER, Connection, PersonalData, Table


async def enrol(connection: Connection, server: int, member: int, name: str) -> int:
    """Returns the member's ID as a player, and notes their present name."""
    [(player,)] = await connection.run(
        "INSERT INTO players (server, member, name) VALUES (?1, "
"?2, ?3) ON CONFLICT DO UPDATE SET name = ?3 RETURNING id",
        server, member, name,
    )  # fmt: skip
    return int(player)


class Players(Table):
    PERSONAL_DATA = (
        PersonalData(
            "players",
            "club",
            f"""{SERVER}, name, shows_pr, (
                SELECT json_group_array(json_object(
                    'day', date(played_at, 'unixepoch'), 'won', winner = players.id, 'length', length, 'state', state,
                    'points', json_array(winners_points, losers_points),
                    'pr', iif(winner = players.id, winners_pr, losers_pr)
                )) FROM results WHERE winner = players.id OR loser = players.id
            ) AS results, (
                SELECT json_group_array(name) FROM competitions JOIN entrants ON competition = competitions.id
                WHERE player = players.id
            ) AS competitions""",
        ),
    )

    async def before_forgetting(self, connection: Connection, member: int) -> None:
        sql = "UPDATE players SET member = NULL, name = ?, shows_pr = 0, looking_until = 0 WHERE member = ?"
        await connection.run(sql, FORMER_MEMBER, member)

    async def enrol(self, server: int, member: int, name: str) -> int:
        async with self._database.transaction(server) as connection:
            return await enrol(connection, server, member, name)

    async def of(self, server: int) -> dict[int, ClubPlayer]:
        rows = await self._reader.run(
            "SELECT id, member, name, shows_pr FROM players WHERE server = ?", server
        )
        return {row["id"]: ClubPlayer(*row) for row in rows}

    async def looking(self, server: int, now: float) -> list[int]:
        sql = "SELECT id FROM players WHERE server = ? AND looking_until > ? ORDER BY looking_until DESC"
        return [player for (player,) in await self._reader.run(sql, server, now)]

    async def set_looking(self, player: int, now: float, *, is_looking: bool) -> None:
        await self._database.write(
            "UPDATE players SET looking_until = ? WHERE id = ?",
            now + LOOKING_LASTS if is_looking else 0,
            player,
        )

    async def set_shows_pr(self, player: int, *, shows: bool) -> None:
        await self._database.write("UPDATE players SET shows_pr = ? WHERE id = ?", shows, player)

    async def public_pr(self, player: int) -> float | None:
        """Returns their mean PR in the club, if they have chosen to show it or are in a league that scores it."""
        [(pr,)] = await self._reader.run(
            """
            SELECT avg(iif(winner = ?1, winners_pr, losers_pr)) FROM results
            WHERE (winner = ?1 OR loser = ?1) AND state = 'confirmed' AND (
                (SELECT shows_pr FROM players WHERE id = ?1) OR EXISTS (
                    SELECT 1 FROM entrants JOIN competitions ON id = competition
                    WHERE player = ?1 AND kind = 'league_with_pr' AND NOT has_withdrawn AND NOT is_over
                )
            )
            """,
            player,
        )
        return None if pr is None else float(pr)
