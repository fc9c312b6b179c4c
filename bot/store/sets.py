"""Members' sets of puzzles, and the missed puzzles that come back in them."""

from collections.abc import Sequence
from dataclasses import replace

from pippish.backgammon.puzzles import Kind, Level

from ..models.puzzles import Answer, ServedPuzzle
from ..models.sets import SET_SIZE, Drill, Entry, PuzzleSet, Source
from .database import SERVER, Connection, PersonalData, Table
from .puzzle_rows import find_puzzles, insert_puzzle, puzzle_in

_ANSWERED_BY = "JOIN answers ON puzzle = id WHERE answers.member = ? AND answers.server = ?"


class Sets(Table):
    PERSONAL_DATA = (
        PersonalData("sets", "sets", f"{SERVER}, source, kind, level, passed", is_quiz_entry=True),
    )

    async def get(self, server: int, member: int, set_id: int) -> PuzzleSet | None:
        found = await _read(self._reader, set_id)
        return found if found and (found.server, found.member) == (server, member) else None

    async def resume_or_start(self, server: int, member: int, drill: Drill) -> PuzzleSet:
        """A member has one unfinished set of each drill, so that starting again ducks nothing."""
        async with self._database.transaction(server) as connection:
            latest = await connection.first(
                "SELECT max(id) FROM sets WHERE member = ? AND server = ? AND source = 'drill' "
                "AND kind = ? AND level IS ? AND show_pips = ? AND unranked = ?",
                member, server, *drill,
            )  # fmt: skip
            if latest and (found := await _read(connection, latest[0])) and not found.finished:
                return found
            set_id = await _insert(connection, server, member, Source.DRILL, drill, SET_SIZE)
            # A puzzle that was left unanswered before there were sets comes first.
            await connection.run(
                """
                UPDATE puzzles SET set_id = ? WHERE member = ? AND server = ? AND set_id IS NULL
                    AND ((mode = 'ranked' AND ?) OR (mode = 'review' AND ? IN (kind, topic)))
                """,
                set_id, member, server, drill.is_ranked_mix, drill.kind,
            )  # fmt: skip
            return await _existing(connection, set_id)

    async def start_with(self, member: int, source: Source, puzzles: Sequence[ServedPuzzle]) -> PuzzleSet:
        """Starts a set of these puzzles, in place of any unfinished set from the same source."""
        server = puzzles[0].server
        async with self._database.transaction(server) as connection:
            earlier = "SELECT id FROM sets WHERE member = ?1 AND server = ?2 AND source = ?3"
            unanswered = f"DELETE FROM puzzles WHERE member = ?1 AND set_id IN ({earlier}) RETURNING set_id"
            for (abandoned,) in await connection.run(unanswered, member, server, source):
                await connection.run("DELETE FROM sets WHERE id = ?", abandoned)
            set_id = await _insert(connection, server, member, source, Drill(), len(puzzles))
            for served in puzzles:
                await insert_puzzle(connection, replace(served, set_id=set_id))
            return await _existing(connection, set_id)

    async def extend(self, played: PuzzleSet, served: ServedPuzzle) -> PuzzleSet | None:
        """Adds the puzzle, unless a second click has got there first. Returns None if the set has been deleted."""
        async with self._database.transaction() as connection:
            current = await _read(connection, played.id)
            if current and not current.finished and not current.waiting:
                await insert_puzzle(connection, replace(served, set_id=played.id))
            return await _read(connection, played.id)

    async def second_tries_due(self, played: PuzzleSet, now: float) -> list[ServedPuzzle]:
        """Lists the first few missed puzzles that may come back in this set."""
        is_due = (
            f"{_ANSWERED_BY} AND second_try_at <= ? AND ? IN (kind, topic) ORDER BY second_try_at LIMIT 3"
        )
        return await find_puzzles(self._reader, is_due, played.member, played.server, now, played.drill.kind)

    async def note_pass(self, played: PuzzleSet) -> None:
        await self._database.write("UPDATE sets SET passed = 1 WHERE id = ?", played.id)

    async def passed(self, server: int, member: int) -> set[Kind]:
        sql = "SELECT DISTINCT kind FROM sets WHERE member = ? AND server = ? AND passed"
        return {Kind(kind) for (kind,) in await self._reader.run(sql, member, server)}

    async def start_clock(self, served: ServedPuzzle, now: float) -> None:
        """Call this for a puzzle that is shown later than it was stored."""
        await self._database.write("UPDATE puzzles SET served_at = ? WHERE id = ? AND member", now, served.id)


async def _insert(
    connection: Connection, server: int, member: int, source: Source, drill: Drill, size: int
) -> int:
    [(set_id,)] = await connection.run(
        "INSERT INTO sets (server, member, source, kind, level, show_pips, unranked, size) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        server,
        member,
        source,
        *drill,
        size,
    )
    return int(set_id)


async def _existing(connection: Connection, set_id: int) -> PuzzleSet:
    found = await _read(connection, set_id)
    assert found
    return found


async def _read(connection: Connection, set_id: int | None) -> PuzzleSet | None:
    if not (row := await connection.first("SELECT * FROM sets WHERE id = ?", set_id)):
        return None
    rows = await connection.run(
        "SELECT puzzles.*, choice, answered_at, typed FROM puzzles LEFT JOIN answers ON puzzle = id "
        "WHERE set_id = ? ORDER BY id",
        set_id,
    )
    answered = tuple(
        Entry(puzzle_in(each), Answer(each["choice"], each["answered_at"], each["typed"]))
        for each in rows
        if each["choice"] is not None
    )
    waiting = next((puzzle_in(each) for each in rows if each["choice"] is None), None)
    drill = Drill(
        Kind(row["kind"]), row["level"] and Level(row["level"]), bool(row["show_pips"]), bool(row["unranked"])
    )
    return PuzzleSet(
        row["id"], row["server"], row["member"], Source(row["source"]), drill, row["size"], answered, waiting
    )
