"""Reads and writes the rows of the puzzles table."""

import json
import sqlite3
from dataclasses import replace

from ..records.puzzles import Explained, Mode, ServedPuzzle, saved_choices, saved_puzzle
from .database import Connection

_PLAIN_COLUMNS = (
    "server",
    "member",
    "served_at",
    "channel",
    "message",
    "closes_at",
    "set_id",
    "repeats",
    "blunder",
    "played",
)


def puzzle_in(row: sqlite3.Row) -> ServedPuzzle:
    return ServedPuzzle(
        mode=Mode(row["mode"]),
        puzzle=saved_puzzle(row["xgid"], row["kind"], row["topic"], json.loads(row["choices"])),
        show_pips=bool(row["show_pips"]),
        spoilered=bool(row["spoilered"]),
        explained=Explained(row["solution"], row["working"]),
        is_open=row["stage"] == "open",
        **{name: row[name] for name in ("id", *_PLAIN_COLUMNS)},
    )


async def insert_puzzle(connection: Connection, served: ServedPuzzle) -> ServedPuzzle:
    columns = {
        name: getattr(served, name) for name in (*_PLAIN_COLUMNS, "mode", "show_pips", "spoilered")
    } | {
        "xgid": served.puzzle.position.to_xgid(),
        "solution": served.explained.solution,
        "working": served.explained.working,
        "kind": served.puzzle.kind,
        "topic": served.puzzle.topic,
        "choices": json.dumps(saved_choices(served.puzzle)),
    }
    [(new_id,)] = await connection.run(
        f"INSERT INTO puzzles ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) RETURNING id",
        *columns.values(),
    )
    return replace(served, id=new_id)


async def find_puzzles(connection: Connection, clauses: str, *values: object) -> list[ServedPuzzle]:
    """`clauses` is the SQL that follows `FROM puzzles`."""
    return list(map(puzzle_in, await connection.run(f"SELECT puzzles.* FROM puzzles {clauses}", *values)))
