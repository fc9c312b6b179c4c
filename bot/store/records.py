"""A puzzle as it is stored."""

import json
import sqlite3
from dataclasses import astuple, dataclass, replace
from enum import StrEnum

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Choice, Kind, Puzzle

from .database import Connection
from .servers import ensure_server


class Mode(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"
    REVIEW = "review"
    PUBLIC = "public"
    DAILY = "daily"


@dataclass(frozen=True, slots=True, kw_only=True)
class Served:
    """A puzzle put to one member, or to a channel."""

    id: int = 0  # Set by the store.
    server: int
    mode: Mode
    member: int | None = None
    puzzle: Puzzle
    solution: str
    working: str
    show_pips: bool = False
    served_at: float
    channel: int | None = None
    message: int | None = None
    closes_at: float | None = None
    is_open: bool = True

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "Served":
        choices = tuple(Choice(*choice) for choice in json.loads(row["choices"]))
        return cls(
            mode=Mode(row["mode"]),
            puzzle=Puzzle(Position.from_xgid(row["xgid"]), Kind(row["kind"]), Kind(row["topic"]), choices),
            show_pips=bool(row["show_pips"]),
            is_open=row["stage"] == "open",
            **{name: row[name] for name in ("id", *_PLAIN_COLUMNS)},
        )


_PLAIN_COLUMNS = ("server", "member", "solution", "working", "served_at", "channel", "message", "closes_at")


async def insert_puzzle(connection: Connection, served: Served) -> Served:
    columns = {name: getattr(served, name) for name in (*_PLAIN_COLUMNS, "mode", "show_pips")} | {
        "xgid": served.puzzle.position.to_xgid(),
        "kind": served.puzzle.kind,
        "topic": served.puzzle.topic,
        "choices": json.dumps([astuple(choice) for choice in served.puzzle.choices]),
    }
    await ensure_server(connection, served.server)
    [(new_id,)] = await connection.run(
        f"INSERT INTO puzzles ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) RETURNING id",
        *columns.values(),
    )
    return replace(served, id=new_id)


async def find_puzzles(connection: Connection, clauses: str, *values: object) -> list[Served]:
    """`clauses` is the SQL that follows `FROM puzzles`."""
    return list(
        map(Served.from_row, await connection.run(f"SELECT puzzles.* FROM puzzles {clauses}", *values))
    )
