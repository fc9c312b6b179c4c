"""A puzzle as it is stored."""

import json
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from pippish.backgammon import Colour, CubeAction, Play, Position
from pippish.backgammon.plays import play_of
from pippish.backgammon.puzzles import Choice, Kind, Puzzle
from pippish.backgammon.typed.notation import read_play

from ..place import Place


class Mode(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"
    SECOND_TRY = "review"  # Releases have stored and exported this word.
    PUBLIC = "public"
    DAILY = "daily"


class Explained(NamedTuple):
    """A puzzle's Markdown is kept as it was written when the puzzle was graded, so the two always agree."""

    solution: str
    working: str


class Graded(NamedTuple):
    """A puzzle that is ready to be served."""

    puzzle: Puzzle
    explained: Explained

    def served(self, place: Place, mode: Mode, now: float, **more: Any) -> "ServedPuzzle":
        """Puts the puzzle to the place's channel if it has a `closes_at`, and otherwise to its member."""
        to: dict[str, Any] = {"channel": place.channel} if "closes_at" in more else {"member": place.member}
        return ServedPuzzle(server=place.server, mode=mode, served_at=now, **self._asdict(), **to, **more)

    def recoloured(self) -> "Graded":
        """Returns the same puzzle with White and Black changing places."""
        position = self.puzzle.position
        puzzle = replace(self.puzzle, position=replace(position, colour=position.colour.other))
        texts = (
            re.sub("White|Black", lambda name: Colour(name[0]).other.value, each) for each in self.explained
        )
        return Graded(puzzle, Explained(*texts))

    def to_json(self) -> str:
        puzzle = self.puzzle
        choices = saved_choices(puzzle)
        return json.dumps([puzzle.position.to_xgid(), puzzle.kind, puzzle.topic, choices, *self.explained])

    @classmethod
    def from_json(cls, text: str) -> "Graded":
        xgid, kind, topic, choices, solution, working = json.loads(text)
        return cls(saved_puzzle(xgid, kind, topic, choices), Explained(solution, working))


def saved_choices(puzzle: Puzzle) -> list[list[object]]:
    return [[each.label, each.loss, each.right, _saved_value(each)] for each in puzzle.choices]


def _saved_value(choice: Choice) -> object:
    if isinstance(choice.value, Play):
        return choice.value.moves
    return choice.value.name if isinstance(choice.value, CubeAction) else choice.value


def saved_puzzle(xgid: str, kind: str, topic: str, saved: list[list[Any]]) -> Puzzle:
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

    id: int = 0  # The store sets this.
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
    is_open: bool = True  # A private puzzle stays open.
    set_id: int | None = None
    repeats: int | None = None  # This is the missed puzzle that it is a second try at.
    blunder: int | None = None  # It asks this blunder from the member's own matches.
    played: str | None = None  # A vote on a match's error keeps what was played, as Markdown.
    number: int | None = None  # A daily has one, and so does a later try at it.
    marks_at_once: bool = False
    is_discussion: bool = (
        False  # This daily is too close to call, so its answers are counted and never marked.
    )
    caption: str | None = None  # An admin wrote these two for a daily, as plain text.
    comment: str | None = None

    @property
    def is_unmarked(self) -> bool:
        """Says whether it is a daily that keeps its marks until the close."""
        return self.mode is Mode.DAILY and self.is_open and not self.marks_at_once

    def again_for(self, member: int, now: float, varied: Graded) -> "ServedPuzzle":
        """Returns a private variation, for a member who missed it."""
        place = Place(self.server, 0, member=member)
        return varied.served(place, Mode.SECOND_TRY, now, show_pips=self.show_pips, repeats=self.id)
