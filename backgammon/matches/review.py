"""A match's review: each player's PR, their errors, and how the match swung."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..match_table import chance_after, covers
from ..position import Position
from .marks import Mark
from .match import Action, Heading, Match

ERROR, BLUNDER = 0.02, 0.08
"""The least that each loses, as XG has them."""

_MISSED_DOUBLES_THAT_RAISE_DOUBT = 3


class Judge(StrEnum):
    ENGINE = "engine"  # With the solver in races.
    XG = "xg"
    SOLVER = "solver"  # Races alone, where the engine cannot run.


class Tally(NamedTuple):
    loss: float
    decisions: int

    @property
    def pr(self) -> float | None:
        return 500 * self.loss / self.decisions if self.decisions else None


class Record(NamedTuple):
    """One player's."""

    checkers: Tally
    cube: Tally

    @property
    def overall(self) -> Tally:
        return Tally(self.checkers.loss + self.cube.loss, self.checkers.decisions + self.cube.decisions)


class Moment(NamedTuple):
    game: int
    move: int
    standing: float  # Player 0's chance in the match or, with no match table, their lead in points.


@dataclass(frozen=True, slots=True)
class Review:
    heading: Heading
    judge: Judge
    records: tuple[Record, Record]
    errors: tuple[Mark, ...]  # Worst first.
    course: tuple[Moment, ...]
    in_points: bool  # Whether the course is.

    def errors_of(self, player: int) -> list[Mark]:
        return [error for error in self.errors if error.turn.player == player]


def review_of(match: Match, marks: Sequence[Mark], judge: Judge, notes: Iterable[str] = ()) -> Review:
    """The marks are in the order of play."""
    in_points = not all(turn.position.away and covers(turn.position) for turn in match.turns)
    course = (
        Moment(
            mark.turn.game, mark.turn.move, _standing(mark.turn.position, equity, mark.turn.roller, in_points)
        )
        for mark in marks
        if (equity := mark.equity) is not None
    )
    return Review(
        heading=replace(match.heading, notes=(*notes, *_doubt_of_a_cube(match, marks), *match.heading.notes)),
        judge=judge,
        records=(_record(marks, 0), _record(marks, 1)),
        errors=tuple(sorted((mark for mark in marks if mark.loss >= ERROR), key=lambda mark: -mark.loss)),
        course=tuple(course),
        in_points=in_points,
    )


def _doubt_of_a_cube(match: Match, marks: Sequence[Mark]) -> list[str]:
    """Some programs do not say that a match had no cube."""
    missed = sum(mark.turn.action is Action.NO_DOUBLE and mark.loss >= ERROR for mark in marks)
    if missed >= _MISSED_DOUBLES_THAT_RAISE_DOUBT and all(
        turn.action is not Action.DOUBLE for turn in match.turns
    ):
        return ["Nobody ever doubled. If there was no cube, go by the PRs for checkers."]
    return []


def _record(marks: Sequence[Mark], player: int) -> Record:
    """A decision that does not count can still lose, as it does in XG."""

    def tally(*, plays: bool) -> Tally:
        own = [mark for mark in marks if mark.turn.player == player and bool(mark.turn.play) == plays]
        return Tally(sum(mark.loss for mark in own), sum(mark.counts for mark in own))

    return Record(tally(plays=True), tally(plays=False))


def _standing(position: Position, equity: float, roller: int, in_points: bool) -> float:
    if in_points or not position.away:
        lead = position.score[0] - position.score[1] + equity * position.cube
        return -lead if roller else lead
    won, lost = chance_after(position.away, position.cube), chance_after(position.away, -position.cube)
    chance = min(max(lost + (won - lost) * (equity + 1) / 2, 0), 1)
    return 1 - chance if roller else chance
