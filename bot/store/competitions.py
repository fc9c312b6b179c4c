"""Leagues and knock-outs."""

from collections.abc import Callable
from dataclasses import replace

from ..errors import RefusalError
from ..models.competitions import MOST_RUNNING, Competition, CompetitionKind, Entrant, Rules
from ..models.fixtures import Fixture, Ruling
from .database import Connection, Table
from .duties import DutyKind, owe
from .results import result_in

_MOST_LISTED = 20


class Competitions(Table):
    async def before_forgetting(self, connection: Connection, member: int) -> None:
        """They withdraw from whatever is running, and its post is made again without their name."""
        for server, competition, player, is_over in await connection.run(
            "SELECT players.server, competition, player, is_over FROM entrants JOIN players ON players.id = player "
            "JOIN competitions ON competitions.id = competition WHERE member = ?",
            member,
        ):
            sql = "UPDATE entrants SET has_withdrawn = has_withdrawn OR NOT ? WHERE competition = ? AND player = ?"
            await connection.run(sql, is_over, competition, player)
            await owe(connection, DutyKind.COMPETITION, server, competition, 0)

    async def get(self, server: int, competition: int) -> Competition | None:
        return await _read(self._reader, server, competition)

    async def latest(self, server: int) -> list[Competition]:
        """Lists those that are running first."""
        sql = "SELECT id FROM competitions WHERE server = ? ORDER BY is_over, id DESC LIMIT ?"
        rows = await self._reader.run(sql, server, _MOST_LISTED)
        return [found for (each,) in rows if (found := await self.get(server, each))]

    async def names_by_fixture(self, server: int) -> dict[int, str]:
        sql = (
            "SELECT fixtures.id, name FROM fixtures JOIN competitions "
            "ON competitions.id = competition WHERE server = ?"
        )
        return {row["id"]: row["name"] for row in await self._reader.run(sql, server)}

    async def open(self, competition: Competition, now: float, *, follows: int | None = None) -> Competition:
        """Raises RefusalError if the server has too many, or the league has its next season already."""
        server = competition.server
        async with self._database.transaction(server) as connection:
            [(running,)] = await connection.run(
                "SELECT count(*) FROM competitions WHERE server = ? AND NOT is_over", server
            )
            if running >= MOST_RUNNING:
                raise RefusalError(f"A server can run {MOST_RUNNING} competitions at once.")
            rows = await connection.run(
                "INSERT OR IGNORE INTO competitions (server, channel, name, kind, length, days, division_size, season, "
                "follows, deadline) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                server, competition.channel, *competition.rules, follows, competition.deadline,
            )  # fmt: skip
            if not rows:
                raise RefusalError("Its next season has been opened already.")
            competition = replace(competition, id=rows[0]["id"])
            await _write(connection, competition, replace(competition, entrants=()))
            await owe(connection, DutyKind.COMPETITION, server, competition.id, now)
            return competition

    async def change(
        self,
        server: int,
        competition: int,
        change: Callable[[Competition], Competition],
        *,
        show_at: float | None = None,
    ) -> Competition:
        """Reads and writes in one transaction, so that no result or press comes between. Raises RefusalError."""
        async with self._database.transaction() as connection:
            if not (before := await _read(connection, server, competition)):
                raise RefusalError("I no longer have that competition.")
            await _write(connection, change(before), before)
            if show_at is not None:
                await owe(connection, DutyKind.COMPETITION, server, competition, show_at)
            return await _read(connection, server, competition) or before


async def _write(connection: Connection, competition: Competition, before: Competition) -> None:
    await connection.run(
        "UPDATE competitions SET deadline = ?, round = ?, is_over = ?, "
"message = ?, announced = ?, reminded = ? WHERE id = ?",
        competition.deadline, competition.round, competition.is_over, competition.message, competition.announced,
        competition.reminded, competition.id,
    )  # fmt: skip
    if competition.entrants != before.entrants:
        await connection.run("DELETE FROM entrants WHERE competition = ?", competition.id)
        for seed, entrant in enumerate(competition.entrants):
            await connection.run(
                "INSERT INTO entrants VALUES (?, ?, ?, ?, ?)", competition.id, seed, *entrant
            )
    unchanged = set(before.fixtures)
    for fixture in competition.fixtures:
        if fixture not in unchanged:
            values = *fixture[: Fixture._fields.index("id")], fixture.id or None, competition.id
            await connection.run(f"REPLACE INTO fixtures VALUES ({', '.join('?' * len(values))})", *values)


async def _read(connection: Connection, server: int, competition: int) -> Competition | None:
    if not (
        row := await connection.first(
            "SELECT * FROM competitions WHERE server = ? AND id = ?", server, competition
        )
    ):
        return None
    entrants = await connection.run(
        "SELECT player, division, has_withdrawn FROM entrants WHERE competition = ? ORDER BY seed",
        competition,
    )
    rules = Rules(*(row[name] for name in Rules._fields))
    return Competition(
        rules=rules._replace(kind=CompetitionKind(rules.kind)),
        entrants=tuple(Entrant(*each) for each in entrants),
        fixtures=await _fixtures(connection, competition),
        **{
            name: row[name]
            for name in (
                "id",
                "server",
                "channel",
                "deadline",
                "round",
                "is_over",
                "message",
                "announced",
                "reminded",
            )
        },
    )


async def _fixtures(connection: Connection, competition: int) -> tuple[Fixture, ...]:
    its_own = "fixture AND fixture IN (SELECT id FROM fixtures WHERE competition = ?)"
    confirmed = await connection.run(
        f"SELECT * FROM results WHERE {its_own} AND +state = 'confirmed'", competition
    )
    results = {row["fixture"]: result_in(row) for row in confirmed}
    running = await connection.run(
        f"SELECT fixture FROM game_tables WHERE {its_own} AND ending IS NULL AND shown >= 0", competition
    )
    being_played, fixtures = {fixture for (fixture,) in running}, []
    for *columns, _ in await connection.run(
        "SELECT * FROM fixtures WHERE competition = ? ORDER BY id", competition
    ):
        fixture = Fixture(*columns)
        result = results.get(fixture.id)
        fixtures.append(
            fixture._replace(
                by_default=fixture.by_default and Ruling(fixture.by_default),
                by_admin=fixture.by_admin and Ruling(fixture.by_admin),
                pr_by_admin=fixture.pr_by_admin and Ruling(fixture.pr_by_admin),
                result=result if result and set(result.players) == set(fixture.players) else None,
                is_being_played=fixture.id in being_played,
            )
        )
    return tuple(fixtures)
