"""Games that are played here. Everything that happens is stored before it is shown."""

import asyncio
import sqlite3
from dataclasses import replace
from typing import NamedTuple

from cachetools import LRUCache

from pippish.backgammon.matches.transcript import Heading, Transcript
from pippish.backgammon.play.opponent import Strength
from pippish.backgammon.play.referee import Referee
from pippish.backgammon.position import Position

from ..errors import RefusalError
from ..models.results import ClubResult, ResultState
from ..models.tables import (
    FORMER_MEMBER,
    MOST_FOR_A_MEMBER,
    MOST_IN_A_SERVER,
    Ending,
    GameTable,
    Seat,
    Sitter,
    Terms,
)
from ..place import NO_SERVER, Place
from .database import SERVER, Connection, Database, PersonalData, Table
from .duties import DutyKind, owe
from .players import enrol
from .results import fixture_between, note_ready, owe_competition_of, write_result

_WITH_SEATS = "game_tables JOIN seats ON game_table = id"
_PLAIN_COLUMNS = ("turn_began_at", "first_message", "message", "shown", "is_warned", "commentary")
_SECONDS_FOR_THE_BOT = 120  # A press makes the bot's move itself. The duty is for a press that was cut short.


class Faced(NamedTuple):
    position: Position
    is_own: bool
    is_the_clubs: bool


class GameTables(Table):
    PERSONAL_DATA = (
        PersonalData(
            "seats",
            "games",
            f"{SERVER}, name, seat, length, start, acts, ending, iif(ending IS NULL, NULL, lower(hex(seed))) AS seed",
            "JOIN game_tables ON id = game_table",
        ),
    )
    EXPIRING = "game_tables"
    UNLESS = "(ending IS NULL)"

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._referees: LRUCache[int, Referee] = LRUCache(
            300
        )  # A long match takes a while to play through again.

    async def before_forgetting(self, connection: Connection, member: int) -> None:
        """A game against the bot goes. An opponent's game stays, and its duty ends it and tells them."""
        own = "SELECT game_table FROM seats WHERE member = ?"
        await connection.run(
            f"DELETE FROM game_tables WHERE id IN ({own}) AND id "
            "IN (SELECT game_table FROM seats WHERE sitter = 'bot')",
            member,
        )
        for server, table in await connection.run(
            f"SELECT server, id FROM game_tables WHERE id IN ({own}) AND ending IS NULL", member
        ):
            await owe(connection, DutyKind.TABLE, server, table, 0)
        await connection.run(
            "UPDATE seats SET sitter = ?, name = ?, member = NULL WHERE member = ?",
            Sitter.FORGOTTEN,
            FORMER_MEMBER,
            member,
        )

    async def get(self, table: int) -> GameTable | None:
        row = await self._reader.first("SELECT * FROM game_tables WHERE id = ?", table)
        return await self._table_in(row) if row else None

    async def running_for(self, member: int) -> list[GameTable]:
        sql = f"SELECT game_tables.* FROM {_WITH_SEATS} WHERE member = ? AND ending IS NULL ORDER BY id"
        return [table for row in await self._reader.run(sql, member) if (table := await self._table_in(row))]

    async def running_in(self, server: int, channel: int) -> list[int]:
        """Lists the shared games in a channel or in its threads, or the one in a thread."""
        sql = (
            "SELECT id FROM game_tables WHERE server = ?1 AND ending IS NULL AND ?2 IN (channel, first_message) AND "
            "(seconds_to_vote OR id NOT IN (SELECT game_table FROM seats WHERE game_table = id AND sitter = 'bot'))"
        )
        return [table for (table,) in await self._reader.run(sql, server, channel)]

    async def faced(self, place: Place) -> list[Faced]:
        """Lists the decisions that this member faces anywhere, this thread's, and those of this server's club."""
        rows = await self._reader.run(
            f"""
            SELECT facing, 1, 0 FROM {_WITH_SEATS} WHERE member = ?1 AND seat = to_act
            UNION ALL SELECT facing, 0, 0 FROM game_tables WHERE first_message = ?2 AND to_act IS NOT NULL
            UNION ALL SELECT facing, 0, 1 FROM game_tables
            WHERE server = ?3 AND ending IS NULL AND seconds_to_vote AND to_act = 0
            """,
            place.member, place.channel, place.server,
        )  # fmt: skip
        return [Faced(Position.from_xgid(xgid), is_own, is_the_clubs) for xgid, is_own, is_the_clubs in rows]

    async def open(self, table: GameTable, now: float) -> GameTable:
        """Raises RefusalError if its first member or its server has too many games."""
        terms = table.terms
        async with self._database.transaction(table.server) as connection:
            await _require_room(connection, table)
            [(table_id,)] = await connection.run(
                "INSERT INTO game_tables (server, channel, length, start, strength, is_tutored, is_cube_only, "
                "seconds_to_vote, fixture, seed, turn_began_at, "
"added_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                table.server, table.channel, terms.length, terms.start and terms.start.to_xgid(),
                *terms[2:], table.seed, now, now,
            )  # fmt: skip
            for number, seat in enumerate(table.seats):
                await connection.run(
                    "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, NULL)", table_id, number, *seat
                )
            if terms.fixture and (challenger := table.seats[0]).member:
                await note_ready(
                    connection,
                    terms.fixture,
                    await enrol(connection, table.server, challenger.member, challenger.name),
                )
            await owe(connection, DutyKind.TABLE, table.server, table_id, table.deadline)
            return replace(table, id=table_id)

    async def begin(self, table: GameTable, now: float) -> GameTable:
        """Seats whoever has accepted. A usual match between two who have a fixture counts as that fixture."""
        async with self._database.transaction() as connection:
            if table.is_between_members:
                await _require_room_for(connection, table.seats[1].member)
                white, black = [await _seat_member(connection, table, number) for number in (0, 1)]
                lengths = table.terms.length, table.terms.length
                found = (
                    await fixture_between(connection, (white, black), lengths)
                    if table.is_a_usual_match
                    else None
                )
                table = replace(
                    table, terms=table.terms._replace(fixture=table.terms.fixture or (found and found[0]))
                )
                await connection.run(
                    "UPDATE game_tables SET fixture = ? WHERE id = ?", table.terms.fixture, table.id
                )
                for player in (white, black):
                    await note_ready(connection, table.terms.fixture, player)
            return await self._write(connection, table, now)

    async def save(self, table: GameTable, now: float, losses: dict[str, float] | None = None) -> GameTable:
        """Hold the table's line. `losses` are those of the choices in the vote that has just closed."""
        async with self._database.transaction() as connection:
            for code, loss in (losses or {}).items():
                sql = "UPDATE ballots SET loss = ? WHERE game_table = ? AND act = ? AND step = ?"
                await connection.run(sql, loss, table.id, code, table.shown)
            return await self._write(connection, table, now)

    async def note_shown(self, table: GameTable, message: int | None) -> GameTable:
        """The end counts as one more step, since a game can end with no act."""
        shown = table.step + bool(table.ending)
        await self._database.write(
            "UPDATE game_tables SET shown = ?, message = ? WHERE id = ?", shown, message, table.id
        )
        return replace(table, shown=shown, message=message)

    async def note_first_message(self, table: int, message: int) -> None:
        await self._database.write("UPDATE game_tables SET first_message = ? WHERE id = ?", message, table)

    async def note_warning(self, table: int) -> None:
        await self._database.write("UPDATE game_tables SET is_warned = 1 WHERE id = ?", table)

    async def give_back(self, seconds: float, now: float) -> None:
        """Charges nobody for time in which the bot could not hear them."""
        await self._database.write(
            "UPDATE game_tables SET turn_began_at = min(turn_began_at + ?, max(turn_began_at, ?)) "
            "WHERE ending IS NULL AND NOT seconds_to_vote",
            seconds, now,
        )  # fmt: skip

    async def _write(self, connection: Connection, table: GameTable, now: float) -> GameTable:
        to_act = table.referee.to_act if table.to_act else None
        if not await connection.run(
            f"UPDATE game_tables SET ({', '.join(_PLAIN_COLUMNS)}, acts, facing, to_act, ending, added_at) = "
            "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND ending IS NULL RETURNING id",
            *(getattr(table, name) for name in _PLAIN_COLUMNS), table.referee.codes,
            to_act and table.referee.game.position.to_xgid(), to_act and to_act.seat, table.ending, now, table.id,
        ):  # fmt: skip
            raise RefusalError("That game is over.")
        for number, seat in enumerate(table.seats):
            await connection.run(
                "UPDATE seats SET bank = ? WHERE game_table = ? AND seat = ?", seat.bank, table.id, number
            )
        await owe(
            connection, DutyKind.TABLE, table.server, table.id, now + _SECONDS_FOR_THE_BOT * table.is_private
        )
        if table.ending:
            await _wind_up(connection, table, now)
        self._referees[table.id] = table.referee
        return table

    async def _table_in(self, row: sqlite3.Row) -> GameTable | None:
        terms = Terms(*(row[name] for name in Terms._fields))
        terms = terms._replace(
            start=row["start"] and Position.from_xgid(row["start"]), strength=Strength(terms.strength)
        )
        referee = self._referees.get(row["id"])
        if not referee or referee.codes != row["acts"]:
            referee = self._referees[row["id"]] = await asyncio.to_thread(
                Referee.of, terms.length, terms.start, row["acts"]
            )
        rows = await self._reader.run(
            "SELECT sitter, name, member, bank FROM seats WHERE game_table = ? ORDER BY seat", row["id"]
        )
        if not rows:
            return None  # It has been deleted meanwhile.
        white, black = (Seat(Sitter(sitter), *rest) for sitter, *rest in rows)
        return GameTable(
            terms=terms,
            seats=(white, black),
            referee=referee,
            ending=row["ending"] and Ending(row["ending"]),
            **{name: row[name] for name in ("id", "server", "channel", "seed", *_PLAIN_COLUMNS)},
        )


async def _require_room(connection: Connection, table: GameTable) -> None:
    await _require_room_for(connection, next(iter(table.members), None))
    running = await connection.run(
        "SELECT channel, seconds_to_vote AND shown >= 0 AS is_the_clubs, "
        "fixture FROM game_tables WHERE server = ? AND ending IS NULL",
        table.server,
    )
    if table.server != NO_SERVER and len(running) >= MOST_IN_A_SERVER:
        raise RefusalError(f"This server has {MOST_IN_A_SERVER} games running, which is the most.")
    if table.is_the_clubs and any(row["is_the_clubs"] and row["channel"] == table.channel for row in running):
        raise RefusalError("The club is already playing a game in this channel.")
    if table.terms.fixture and any(row["fixture"] == table.terms.fixture for row in running):
        raise RefusalError("That fixture already has a challenge or a match. `/play` leads to it.")


async def _require_room_for(connection: Connection, member: int | None) -> None:
    """A challenge that a member has not accepted does not count against them."""
    sql = (
        f"SELECT count(*) FROM {_WITH_SEATS} WHERE member = ? AND ending IS NULL AND (shown >= 0 OR seat = 0)"
    )
    [(count,)] = await connection.run(sql, member)
    if count >= MOST_FOR_A_MEMBER:
        raise RefusalError(
            f"You have {MOST_FOR_A_MEMBER} games running, which is the most. `/play` lists them."
        )


async def _seat_member(connection: Connection, table: GameTable, number: int) -> int:
    seat = table.seats[number]
    assert seat.member
    player = await enrol(connection, table.server, seat.member, seat.name)
    sql = "UPDATE seats SET sitter = ?, name = ?, member = ?, bank = ?, player = ? WHERE game_table = ? AND seat = ?"
    await connection.run(sql, *seat, player, table.id, number)
    return player


async def _wind_up(connection: Connection, table: GameTable, now: float) -> None:
    referee = table.referee
    if referee.so_far.games and (table.joins_the_record or not table.is_private):
        await owe(connection, DutyKind.TABLE_REVIEW, table.server, table.id, now)
    await owe_competition_of(connection, table.server, table.terms.fixture, now)
    if not table.is_rated or not referee.winner:
        return
    won, score, length = referee.winner.seat, referee.match.score, table.terms.length
    players = await connection.run("SELECT player FROM seats WHERE game_table = ? ORDER BY seat", table.id)
    result = ClubResult(
        table.server, players[won][0], players[1 - won][0], length, max(score[won], length), score[1 - won], now,
        ResultState.CONFIRMED, channel=table.channel, fixture=table.terms.fixture, winners_seat=won,
        game_table=table.id,
        fingerprint=Transcript.of(referee.so_far, Heading(table.names, length, 0, score)).fingerprint,
    )  # fmt: skip
    await write_result(connection, result, now)
