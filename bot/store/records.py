"""A puzzle as it is stored."""

import json
import sqlite3
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from pippish.backgammon import CubeAction, Play, Position
from pippish.backgammon.plays import play_of
from pippish.backgammon.puzzles import Choice, Kind, Puzzle
from pippish.backgammon.typed.notation import read_play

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


class Graded(NamedTuple):
    """A puzzle that is ready to be served."""

    puzzle: Puzzle
    explained: Explained

    def to_json(self) -> str:
        puzzle = self.puzzle
        choices = _saved_choices(puzzle)
        return json.dumps([puzzle.position.to_xgid(), puzzle.kind, puzzle.topic, choices, *self.explained])

    @classmethod
    def from_json(cls, text: str) -> "Graded":
        xgid, kind, topic, choices, solution, working = json.loads(text)
        return cls(_puzzle(xgid, kind, topic, choices), Explained(solution, working))


def _saved_choices(puzzle: Puzzle) -> list[list[object]]:
    return [[each.label, each.loss, each.right, _saved_value(each)] for each in puzzle.choices]


def _saved_value(choice: Choice) -> object:
    if isinstance(choice.value, Play):
        return choice.value.moves
    return choice.value.name if isinstance(choice.value, CubeAction) else choice.value


def _puzzle(xgid: str, kind: str, topic: str, saved: list[list[Any]]) -> Puzzle:
    position = Position.from_xgid(xgid)
    choices = []
    for place, (label, loss, right, *later_fields) in enumerate(saved):
        value = later_fields[0] if later_fields else _old_value(position, Kind(kind), place, label)
        if isinstance(value, str):
            value = CubeAction[value]
        elif isinstance(value, list):
            value = play_of(position, value)
        choices.append(Choice(label, loss, right, value))
    return Puzzle(position, Kind(kind), Kind(topic), tuple(choices))


def _old_value(position: Position, kind: Kind, place: int, label: str) -> Play | CubeAction | int | None:
    """Before version 6 of the database, a choice was stored with only its label and its place."""
    if kind.is_counting:
        return int(label) if kind is Kind.PIPS and label.isdigit() else None
    if position.dice:
        return read_play(label, position, position.dice)
    return list(CubeAction)[place + 1 if position.offer else place]


@dataclass(frozen=True, slots=True)
class Answer:
    choice: int
    answered_at: float
    typed: int | None = None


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
    set_id: int | None = None

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "ServedPuzzle":
        return cls(
            mode=Mode(row["mode"]),
            puzzle=_puzzle(row["xgid"], row["kind"], row["topic"], json.loads(row["choices"])),
            show_pips=bool(row["show_pips"]),
            spoilered=bool(row["spoilered"]),
            explained=Explained(row["solution"], row["working"]),
            stage=Stage(row["stage"]),
            **{name: row[name] for name in ("id", *_PLAIN_COLUMNS)},
        )

    def again_for(self, member: int, now: float) -> "ServedPuzzle":
        """A private copy, for a member who missed it."""
        return ServedPuzzle(
            server=self.server,
            mode=Mode.REVIEW,
            member=member,
            puzzle=self.puzzle,
            explained=self.explained,
            show_pips=self.show_pips,
            served_at=now,
        )


_PLAIN_COLUMNS = ("server", "member", "served_at", "channel", "message", "closes_at", "set_id")


async def insert_puzzle(connection: Connection, served: ServedPuzzle) -> ServedPuzzle:
    columns = {
        name: getattr(served, name) for name in (*_PLAIN_COLUMNS, "mode", "show_pips", "spoilered")
    } | {
        "xgid": served.puzzle.position.to_xgid(),
        "solution": served.explained.solution,
        "working": served.explained.working,
        "kind": served.puzzle.kind,
        "topic": served.puzzle.topic,
        "choices": json.dumps(_saved_choices(served.puzzle)),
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
