"""A set of puzzles that one member plays through."""

from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from pippish.backgammon.puzzles import Choice

from ..store.records import Answer, Mode, ServedPuzzle
from .drill import Drill
from .scoring import pr

SET_SIZE = 10
_WALKED_AWAY = 60 * 60  # Seconds.


class Source(StrEnum):
    DRILL = "drill"  # Each puzzle is found as it is needed. The other sources list theirs at the start.
    MISTAKES = "mistakes"
    MATCH = "match"


class Entry(NamedTuple):
    served: ServedPuzzle
    answer: Answer

    @property
    def chosen(self) -> Choice:
        return self.served.puzzle.choices[self.answer.choice]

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
    waiting: ServedPuzzle | None  # The first that has no answer.

    @property
    def finished(self) -> bool:
        return len(self.answered) >= self.size

    @property
    def may_review(self) -> bool:
        """Never twice in a row, so that new puzzles keep coming."""
        return not self.answered or self.answered[-1].served.mode is not Mode.REVIEW

    def clock_starts_afresh(self, now: float) -> bool:
        """For a waiting puzzle that has not been seen yet, or was left long ago. Asking again buys no time."""
        assert self.waiting
        unseen = bool(self.answered) and self.waiting.served_at < self.answered[-1].answer.answered_at
        return unseen or now - self.waiting.served_at > _WALKED_AWAY

    @property
    def right(self) -> int:
        return sum(entry.chosen.right for entry in self.answered)

    @property
    def seconds(self) -> float:
        """Spent on the questions, and not on reading the results."""
        return sum(entry.seconds for entry in self.answered)

    @property
    def pr(self) -> float | None:
        """Of the ranked puzzles, if it has any. None where every puzzle was a count."""
        entries = [entry for entry in self.answered if entry.served.mode is Mode.RANKED] or self.answered
        losses = [entry.chosen.loss for entry in entries if not entry.served.puzzle.kind.is_counting]
        return pr(fmean(losses)) if losses else None
