"""A match's review: each player's PR, their errors, and how the match swung."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..game import Action
from ..match_table import chance_after, covers
from ..position import Position
from ..pr import Tally, total
from .grades import Grade
from .luck import Roll
from .transcript import Heading, Transcript

ERROR, BLUNDER = 0.02, 0.08
"""An error and a blunder each lose at least this much, as in XG."""

_MISSED_DOUBLES_THAT_RAISE_DOUBT = 3
_SWINGS_NAMED = 3
_FEWEST_TO_HIDE_ONE = 12  # Among fewer decisions, the totals would show what any one of them lost.
_PAGE_LEFT_OUT = (
    "A position in this match is an open puzzle, so its page is left out for now. The totals are whole."
)
_LEFT_OUT = (
    "A position in this short file is an open puzzle, so it is left out, totals included, until that closes."
)


class Judge(StrEnum):
    ENGINE = "engine"  # The solver still grades the races.
    XG = "xg"
    SOLVER = "solver"  # Only races are graded, because the engine cannot run.


class Totals(NamedTuple):
    checkers: Tally
    cube: Tally

    @property
    def overall(self) -> Tally:
        return total(self)

    def less(self, part: "Totals") -> "Totals":
        pairs = zip(self, part, strict=True)
        return Totals(*(Tally(max(a.loss - b.loss, 0), a.decisions - b.decisions) for a, b in pairs))


class Moment(NamedTuple):
    game: int
    move: int
    standing: float  # This is player 0's match winning chance or, with no match table, their lead in points.


@dataclass(frozen=True, slots=True)
class Review:
    heading: Heading
    judge: Judge
    totals: tuple[Totals, Totals]
    errors: tuple[Grade, ...]  # The worst error comes first.
    course: tuple[Moment, ...]
    in_points: bool  # The course is measured in points, and not in match chances.
    sound: tuple[Grade, ...] = ()  # These are the decisions that are not errors.
    has_gaps: bool = False  # The engine failed on some of it, so the review should be made again.
    rolls: tuple[Roll, ...] = ()  # There are none where luck was not measured.

    withheld: tuple[
        Grade, ...
    ] = ()  # These errors count in the totals, but may not be shown. They are never stored.

    def errors_of(self, player: int) -> list[Grade]:
        return [error for error in self.errors if error.turn.player == player]

    @property
    def luck(self) -> tuple[float, float] | None:
        if not self.rolls:
            return None
        first, second = (sum(roll.luck for roll in self.rolls if roll.player == player) for player in (0, 1))
        return first, second

    @property
    def swings(self) -> list[Roll]:
        """Returns the rolls that changed the match most, the greatest first."""
        return sorted(self.rolls, key=lambda roll: -abs(roll.swing))[:_SWINGS_NAMED]

    @property
    def is_fragment(self) -> bool:
        return sum(totals.overall.decisions for totals in self.totals) < _FEWEST_TO_HIDE_ONE

    def without(self, is_withheld: Callable[[Position], object]) -> "Review":
        """Returns the review without the grades of some positions, and with a note that says so.

        A whole match keeps its true totals. A fragment keeps no trace of how those positions were played.
        """
        hidden = [grade for grade in (*self.errors, *self.sound) if is_withheld(grade.turn.position)]
        if not hidden:
            return self
        note = _LEFT_OUT if self.is_fragment else _PAGE_LEFT_OUT
        moves = {(grade.turn.game, grade.turn.move) for grade in hidden}
        shown = replace(
            self,
            heading=replace(self.heading, notes=(note, *self.heading.notes)),
            errors=tuple(error for error in self.errors if error not in hidden),
            sound=tuple(grade for grade in self.sound if grade not in hidden),
            course=tuple(moment for moment in self.course if (moment.game, moment.move) not in moves),
        )
        if not self.is_fragment:
            return replace(shown, withheld=tuple(error for error in self.errors if error in hidden))
        return replace(
            shown,
            totals=(self.totals[0].less(_totals_of(hidden, 0)), self.totals[1].less(_totals_of(hidden, 1))),
            rolls=tuple(roll for roll in self.rolls if (roll.game, roll.move) not in moves),
        )


def review_of(
    match: Transcript,
    grades: Sequence[Grade],
    judge: Judge,
    notes: Iterable[str] = (),
    rolls: Iterable[Roll] = (),
) -> Review:
    """Builds a review from a match's grades, which must be in the order of play."""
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
        totals=(_totals_of(grades, 0), _totals_of(grades, 1)),
        errors=tuple(
            sorted((grade for grade in grades if grade.loss >= ERROR), key=lambda grade: -grade.loss)
        ),
        course=tuple(course),
        in_points=in_points,
        sound=tuple(grade for grade in grades if grade.loss < ERROR),
        has_gaps=judge is not Judge.XG and len(grades) < len(list(match.decisions())),
        rolls=tuple(rolls),
    )


def _doubt_of_a_cube(match: Transcript, grades: Sequence[Grade]) -> list[str]:
    """Returns a note if the match seems to have had no cube, since some programs do not say so."""
    missed = sum(grade.turn.action is Action.NO_DOUBLE and grade.loss >= ERROR for grade in grades)
    if missed >= _MISSED_DOUBLES_THAT_RAISE_DOUBT and all(
        turn.action is not Action.DOUBLE for turn in match.turns
    ):
        return ["Nobody ever doubled. If there was no cube, go by the PRs for checkers."]
    return []


def tally_of(grades: Iterable[Grade]) -> Tally:
    """As in XG, a decision that does not count can still add to the loss."""
    return total(Tally(grade.loss, grade.counts) for grade in grades)


def _totals_of(grades: Sequence[Grade], player: int) -> Totals:
    def tally(*, plays: bool) -> Tally:
        own = [grade for grade in grades if grade.turn.player == player and bool(grade.turn.play) == plays]
        return tally_of(own)

    return Totals(tally(plays=True), tally(plays=False))


def _standing(position: Position, equity: float, roller: int, in_points: bool) -> float:
    if in_points or not position.away:
        lead = position.score[0] - position.score[1] + equity * position.cube
        return -lead if roller else lead
    won, lost = chance_after(position.away, position.cube), chance_after(position.away, -position.cube)
    chance = min(max(lost + (won - lost) * (equity + 1) / 2, 0), 1)
    return 1 - chance if roller else chance
