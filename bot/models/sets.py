"""A set of puzzles that one member plays through."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from pippish.backgammon.pr import Tally
from pippish.backgammon.puzzles import Choice, Kind, Level
from pippish.backgammon.puzzles.misses import is_the_methods_miss

from .puzzles import Answer, Mode, ServedPuzzle

SET_SIZE = 10
PASS_MARK = 7
_PLACES_FOR_BLUNDERS = (4, 8)  # A long record has hundreds, which must not crowd out the ranked puzzles.
_WALKED_AWAY = 60 * 60  # Seconds.


class Drill(NamedTuple):
    """What a member has asked to practise. With nothing chosen, it is the one fixed mix that is ranked."""

    kind: Kind = Kind.CUBE
    level: Level | None = None
    show_pips: bool = False
    unranked: bool = False  # They chose the ranked mix by name, as a drill.

    @classmethod
    def chosen(cls, kind: Kind | None, level: Level | None = None, *, show_pips: bool) -> Self:
        """The pips stay hidden where they would be the answer."""
        unranked = kind is Kind.CUBE and not level and not show_pips
        return cls(kind or Kind.CUBE, level, show_pips and kind is not Kind.PIPS, unranked)

    @classmethod
    def after_lesson(cls, kind: Kind) -> Self:
        """It shows the pips where a formula starts from them, to practise that and not the counting."""
        return cls(kind, show_pips=kind is Kind.WINS or not kind.is_counting)

    @property
    def is_ranked_mix(self) -> bool:
        return self == Drill()


class Source(StrEnum):
    DRILL = "drill"  # Each puzzle is found as it is needed. The other sources list theirs at the start.
    MISTAKES = "mistakes"
    MATCH = "match"
    BLUNDERS = "blunders"
    DAILIES = "dailies"


class Entry(NamedTuple):
    served: ServedPuzzle
    answer: Answer

    @property
    def chosen(self) -> Choice:
        return self.served.puzzle.choices[self.answer.choice]

    @property
    def is_the_methods_miss(self) -> bool:
        return is_the_methods_miss(self.served.puzzle, self.chosen)

    @property
    def seconds(self) -> float:
        return max(self.answer.answered_at - self.served.served_at, 0)


@dataclass(frozen=True, slots=True)
class PuzzleSet:
    id: int
    server: int
    member: int
    source: Source
    drill: Drill
    size: int
    answered: tuple[Entry, ...]
    waiting: ServedPuzzle | None  # This is the first puzzle that has no answer.

    @property
    def finished(self) -> bool:
        return len(self.answered) >= self.size

    @property
    def may_ask_again(self) -> bool:
        """Second tries never come twice in a row, so that new puzzles keep coming."""
        return not self.answered or self.answered[-1].served.mode is not Mode.SECOND_TRY

    @property
    def has_room_for_a_blunder(self) -> bool:
        return (
            self.drill.is_ranked_mix and self.may_ask_again and len(self.answered) + 1 in _PLACES_FOR_BLUNDERS
        )

    def clock_starts_afresh(self, now: float) -> bool:
        """The clock restarts for a puzzle that is unseen, or was left long ago. Asking again buys no time."""
        assert self.waiting
        unseen = bool(self.answered) and self.waiting.served_at < self.answered[-1].answer.answered_at
        return unseen or now - self.waiting.served_at > _WALKED_AWAY

    @property
    def right(self) -> int:
        return sum(entry.chosen.right for entry in self.answered)

    @property
    def passes(self) -> bool:
        """Says whether it passes its lesson. To follow a method into its own miss is no fault."""
        if not self.finished or self.source is not Source.DRILL:
            return False
        return sum(entry.chosen.right or entry.is_the_methods_miss for entry in self.answered) >= PASS_MARK

    @property
    def seconds(self) -> float:
        """This counts the time spent on the questions, and not on reading the results."""
        return sum(entry.seconds for entry in self.answered)

    @property
    def pr(self) -> float | None:
        """A set of counts has no PR."""
        losses = [entry.chosen.loss for entry in self.answered if not entry.served.puzzle.kind.is_counting]
        return Tally(sum(losses), len(losses)).pr
