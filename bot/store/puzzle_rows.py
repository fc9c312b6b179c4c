"""Reads and writes the rows of the puzzles table."""

import json
import sqlite3
from dataclasses import replace
from typing import Any

from pippish.backgammon import Position

from ..models.puzzles import Explained, Mode, ServedPuzzle, saved_choices, saved_puzzle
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
    "number",
    "caption",
    "comment",
)
_FLAGS = ("show_pips", "spoilered", "marks_at_once", "is_discussion")


def puzzle_in(row: sqlite3.Row) -> ServedPuzzle:
    plain: dict[str, Any] = {name: row[name] for name in ("id", *_PLAIN_COLUMNS)}
    plain |= {name: bool(row[name]) for name in _FLAGS}
    return ServedPuzzle(
        mode=Mode(row["mode"]),
        puzzle=saved_puzzle(row["xgid"], row["kind"], row["topic"], json.loads(row["choices"])),
        explained=Explained(row["solution"], row["working"]),
        is_open=row["stage"] == "open",
        **plain,
    )


def spellings(position: Position) -> tuple[str, str]:
    """Returns the XGIDs under which a position may be stored, since its dice can come in either order."""
    dice = position.dice and (position.dice[1], position.dice[0])
    return position.to_xgid(), replace(position, dice=dice).to_xgid()


async def insert_puzzle(connection: Connection, served: ServedPuzzle) -> ServedPuzzle:
    columns = {name: getattr(served, name) for name in (*_PLAIN_COLUMNS, *_FLAGS, "mode")} | {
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
