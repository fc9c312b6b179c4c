"""A match's review: each player's PR, their errors, and how the match swung."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..match_table import chance_after, covers
from ..position import Position
from .grades import Grade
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
    errors: tuple[Grade, ...]  # Worst first.
    course: tuple[Moment, ...]
    in_points: bool  # Whether the course is.

    def errors_of(self, player: int) -> list[Grade]:
        return [error for error in self.errors if error.turn.player == player]


def review_of(match: Match, grades: Sequence[Grade], judge: Judge, notes: Iterable[str] = ()) -> Review:
    """The grades are in the order of play."""
    in_points = not all(turn.position.away and covers(turn.position) for turn in match.turns)
    course = (
        Moment(
            grade.turn.game,
            grade.turn.move,
            _standing(grade.turn.position, equity, grade.turn.roller, in_points),
        )
        for grade in grades
        if (equity := grade.equity) is not None
    )
    return Review(
        heading=replace(
            match.heading, notes=(*notes, *_doubt_of_a_cube(match, grades), *match.heading.notes)
        ),
        judge=judge,
        records=(_record(grades, 0), _record(grades, 1)),
        errors=tuple(
            sorted((grade for grade in grades if grade.loss >= ERROR), key=lambda grade: -grade.loss)
        ),
        course=tuple(course),
        in_points=in_points,
    )


def _doubt_of_a_cube(match: Match, grades: Sequence[Grade]) -> list[str]:
    """Some programs do not say that a match had no cube."""
    missed = sum(grade.turn.action is Action.NO_DOUBLE and grade.loss >= ERROR for grade in grades)
    if missed >= _MISSED_DOUBLES_THAT_RAISE_DOUBT and all(
        turn.action is not Action.DOUBLE for turn in match.turns
    ):
        return ["Nobody ever doubled. If there was no cube, go by the PRs for checkers."]
    return []


def _record(grades: Sequence[Grade], player: int) -> Record:
    """A decision that does not count can still lose, as it does in XG."""

    def tally(*, plays: bool) -> Tally:
        own = [grade for grade in grades if grade.turn.player == player and bool(grade.turn.play) == plays]
        return Tally(sum(grade.loss for grade in own), sum(grade.counts for grade in own))

    return Record(tally(plays=True), tally(plays=False))


def _standing(position: Position, equity: float, roller: int, in_points: bool) -> float:
    if in_points or not position.away:
        lead = position.score[0] - position.score[1] + equity * position.cube
        return -lead if roller else lead
    won, lost = chance_after(position.away, position.cube), chance_after(position.away, -position.cube)
    chance = min(max(lost + (won - lost) * (equity + 1) / 2, 0), 1)
    return 1 - chance if roller else chance
