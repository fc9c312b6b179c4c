"""A puzzle as it is stored."""

import json
import sqlite3
from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from typing import NamedTuple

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


class Stage(StrEnum):
    """How far a shared puzzle has gone. A private one stays open."""

    OPEN = "open"
    CLOSED = "closed"  # It takes no more answers, but its post does not say so yet.
    ANNOUNCED = "announced"


class Explained(NamedTuple):
    """Markdown, kept as it was written when the puzzle was graded, so that the two always agree."""

    solution: str
    working: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ServedPuzzle:
    """A puzzle put to one member, or to a channel."""

    id: int = 0  # Set by the store.
    server: int
    mode: Mode
    member: int | None = None
    puzzle: Puzzle
    explained: Explained
    show_pips: bool = False
    spoilered: bool = False
    served_at: float
    channel: int | None = None
    message: int | None = None
    closes_at: float | None = None
    stage: Stage = Stage.OPEN

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "ServedPuzzle":
        choices = tuple(Choice(*choice) for choice in json.loads(row["choices"]))
        return cls(
            mode=Mode(row["mode"]),
            puzzle=Puzzle(Position.from_xgid(row["xgid"]), Kind(row["kind"]), Kind(row["topic"]), choices),
            show_pips=bool(row["show_pips"]),
            spoilered=bool(row["spoilered"]),
            explained=Explained(row["solution"], row["working"]),
            stage=Stage(row["stage"]),
            **{name: row[name] for name in ("id", *_PLAIN_COLUMNS)},
        )


_PLAIN_COLUMNS = ("server", "member", "served_at", "channel", "message", "closes_at")


async def insert_puzzle(connection: Connection, served: ServedPuzzle) -> ServedPuzzle:
    columns = {
        name: getattr(served, name) for name in (*_PLAIN_COLUMNS, "mode", "show_pips", "spoilered")
    } | {
        "xgid": served.puzzle.position.to_xgid(),
        "solution": served.explained.solution,
        "working": served.explained.working,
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


async def find_puzzles(connection: Connection, clauses: str, *values: object) -> list[ServedPuzzle]:
    """`clauses` is the SQL that follows `FROM puzzles`."""
    return list(
        map(ServedPuzzle.from_row, await connection.run(f"SELECT puzzles.* FROM puzzles {clauses}", *values))
    )
