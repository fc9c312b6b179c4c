"""The club's results."""

import sqlite3

from ..models.results import ClubResult, ResultState
from .database import Connection, PersonalData, Table
from .duties import DutyKind, owe

_COLUMNS = ", ".join(ClubResult._fields)


def result_in(row: sqlite3.Row) -> ClubResult:
    result = ClubResult(*row)
    return result._replace(state=ResultState(result.state), shown=result.shown and ResultState(result.shown))


async def write_result(connection: Connection, result: ClubResult, now: float) -> ClubResult:
    """Adds or changes a result, and owes everything that shows it or rests on it."""
    values = (*result[:-1], result.id or None)
    changes = ", ".join(
        f"{name} = excluded.{name}" for name in ClubResult._fields if name not in ("id", "message", "shown")
    )
    [(result_id,)] = await connection.run(
        f"INSERT INTO results ({_COLUMNS}) VALUES ({', '.join('?' * len(values))}) "
        f"ON CONFLICT DO UPDATE SET {changes} RETURNING id",
        *values,
    )
    if result.reporter or result.by_admin:
        await owe(connection, DutyKind.REPORT, result.server, result_id, now)
    if result.review and result.state is ResultState.CONFIRMED:
        await owe(connection, DutyKind.REPORTED_FILE, result.server, result_id, now)
    await owe_competition_of(connection, result.server, result.fixture, now)
    return result._replace(id=result_id)


async def owe_competition_of(connection: Connection, server: int, fixture: int | None, now: float) -> None:
    for (competition,) in await connection.run("SELECT competition FROM fixtures WHERE id = ?", fixture):
        await owe(connection, DutyKind.COMPETITION, server, competition, now)


async def fixture_between(
    connection: Connection, players: tuple[int, int], lengths: tuple[int, int]
) -> tuple[int, int] | None:
    """Finds the first fixture of these two that has no result yet, with a length in this range, and returns both."""
    row = await connection.first(
        """
        SELECT fixtures.id, length FROM fixtures JOIN competitions ON competitions.id = competition
        WHERE NOT is_over AND (first, second) IN (VALUES (?1, ?2), (?2, ?1)) AND length BETWEEN ?3 AND ?4
            AND by_admin IS NULL AND (by_default IS NULL OR kind != 'knock_out')
            AND NOT EXISTS (SELECT 1 FROM results WHERE fixture = fixtures.id AND state != 'void')
            AND NOT EXISTS (SELECT 1 FROM game_tables WHERE fixture = fixtures.id AND ending IS NULL AND shown >= 0)
        ORDER BY by_default IS NOT NULL, deadline + (fixtures.round - competitions.round) * days * 86400
        """,
        *players, *lengths,
    )  # fmt: skip
    return (row[0], row[1]) if row else None


async def note_ready(connection: Connection, fixture: int | None, player: int) -> None:
    await connection.run(
        "UPDATE fixtures SET first_is_ready = first_is_ready OR first = ?1, "
        "second_is_ready = second_is_ready OR second = ?1 WHERE id = ?2",
        player, fixture,
    )  # fmt: skip


class Results(Table):
    PERSONAL_DATA = (PersonalData("wanted_files", "files_to_join_the_record", "result"),)

    async def get(self, server: int, result: int) -> ClubResult | None:
        return next(iter(await self._find("server = ? AND id = ?", server, result)), None)

    async def of_table(self, table: int, server: int) -> ClubResult | None:
        return next(iter(await self._find("server = ? AND game_table = ?", server, table)), None)

    async def of_file(self, server: int, fingerprint: bytes) -> ClubResult | None:
        return next(
            iter(await self._find("server = ? AND fingerprint = ? AND state != 'void'", server, fingerprint)),
            None,
        )

    async def of_player(self, player: int) -> list[ClubResult]:
        return await self._find("(winner = ?1 OR loser = ?1) AND state != 'void'", player)

    async def for_admins(self, server: int, most: int) -> list[ClubResult]:
        """Lists those that need an admin, and then the latest."""
        order = "state NOT IN ('disputed', 'unanswered'), id DESC LIMIT ?"
        return await self._find("server = ?", server, most, order=order)

    async def everything(self, server: int) -> list[ClubResult]:
        return await self._find("server = ?", server)

    async def to_rate(self, server: int) -> list[tuple[int, int, int, int]]:
        sql = (
            "SELECT id, winner, loser, length FROM results WHERE "
            "server = ? AND state = 'confirmed' ORDER BY played_at, id"
        )
        return list(map(tuple, await self._reader.run(sql, server)))

    async def fixture_between(
        self, players: tuple[int, int], lengths: tuple[int, int]
    ) -> tuple[int, int] | None:
        return await fixture_between(self._reader, players, lengths)

    async def save(self, result: ClubResult, now: float) -> ClubResult:
        """A file that is confirmed takes the place of the same match's typed result."""
        async with self._database.transaction(result.server) as connection:
            if result.state is ResultState.CONFIRMED and result.replaces:
                await connection.run("UPDATE results SET state = 'void' WHERE id = ?", result.replaces)
            if result.reporter and not result.id:
                await note_ready(connection, result.fixture, result.reporter)
            if result.state is ResultState.DISPUTED:
                await note_ready(connection, result.fixture, result.must_answer)
            return await write_result(connection, result, now)

    async def note_shown(self, result: ClubResult, message: int) -> None:
        await self._database.write(
            "UPDATE results SET message = ?, shown = ? WHERE id = ?", message, result.state, result.id
        )

    async def note_prs(self, result: ClubResult, by_seat: tuple[float, float], now: float) -> None:
        async with self._database.transaction() as connection:
            await connection.run(
                "UPDATE results SET winners_pr = iif(winners_seat, ?2, "
"?1), losers_pr = iif(winners_seat, ?1, ?2) WHERE id = ?3",
                *by_seat, result.id,
            )  # fmt: skip
            await owe_competition_of(connection, result.server, result.fixture, now)

    async def want_file(self, result: ClubResult, member: int, now: float) -> None:
        async with self._database.transaction() as connection:
            await connection.run("INSERT OR IGNORE INTO wanted_files VALUES (?, ?)", result.id, member)
            await owe(connection, DutyKind.REPORTED_FILE, result.server, result.id, now)

    async def wanting_file(self, result: int) -> list[int]:
        return [
            member
            for (member,) in await self._reader.run(
                "SELECT member FROM wanted_files WHERE result = ?", result
            )
        ]

    async def note_file_given(self, result: int, member: int) -> None:
        await self._database.write("DELETE FROM wanted_files WHERE result = ? AND member = ?", result, member)

    async def _find(self, condition: str, *values: object, order: str = "played_at, id") -> list[ClubResult]:
        rows = await self._reader.run(
            f"SELECT {_COLUMNS} FROM results WHERE {condition} ORDER BY {order}", *values
        )
        return list(map(result_in, rows))
