"""The rules of the standings."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from pippish.backgammon import Position
from pippish.backgammon.pr import Tally
from pippish.backgammon.puzzles import Kind
from pippish.backgammon.puzzles.leanings import Phase, phase_of

PAGE = 10
GUESSES, GUESSERS_PR = 5, 40
"""A practice rating counts this many guesses with a member's answers, so that a low one needs evidence."""
RUNNING_PR_WINDOW = 20
_FEWEST_FOR_A_RUNNING_PR = 5
# Each kind starts with this many right answers, so that one miss does not make it the weakest.
_BENEFIT_OF_THE_DOUBT = 3


class Leaderboard(StrEnum):
    PRACTICE = "practice"
    DAILIES = "dailies"

    @property
    def guesses(self) -> int:
        """Everyone gets the same dailies and must answer most of them, so that board needs no guesses."""
        return GUESSES if self is Leaderboard.PRACTICE else 0


class Period(StrEnum):
    """Calendar weeks and months, in UTC. A week starts on Monday."""

    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, now: float) -> str:
        return datetime.fromtimestamp(now, UTC).strftime(
            {"week": "%G-W%V", "month": "%Y-%m", "all": "all"}[self]
        )

    def start(self, now: float) -> float:
        if self is Period.ALL:
            return 0.0
        today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        days_in = today.weekday() if self is Period.WEEK else today.day - 1
        return (today - timedelta(days=days_in)).timestamp()


class Accuracy(NamedTuple):
    topic: Kind
    answers: int
    correct: int
    loss: float

    @property
    def tally(self) -> Tally:
        return Tally(self.loss, self.answers)


class Marked(NamedTuple):
    """A first answer to a cube or a play."""

    at: float
    loss: float
    xgid: str


def answers_to_rank(board: Leaderboard, period: Period, dailies_closed: int) -> int:
    """Skipping a hard daily costs nothing, so that board asks for most of the dailies that there have been."""
    if board is Leaderboard.PRACTICE:
        return {Period.WEEK: 10, Period.MONTH: 20, Period.ALL: 30}[period]
    return max(1, min(ceil(2 * dailies_closed / 3), 60))


def running_pr(marks: Sequence[Marked]) -> list[tuple[float, float]]:
    """Gives the time of each answer and the PR over the latest few, once there are enough to mean something."""
    ends = range(_FEWEST_FOR_A_RUNNING_PR, len(marks) + 1)
    windows = (marks[max(end - RUNNING_PR_WINDOW, 0) : end] for end in ends)
    return [(window[-1].at, _tally(window).pr or 0) for window in windows]


def by_phase(marks: Sequence[Marked]) -> dict[Phase, Tally]:
    """Reads every position, so call it on a thread."""
    found = defaultdict(list)
    for mark in marks:
        found[phase_of(Position.from_xgid(mark.xgid))].append(mark)
    return {phase: _tally(found[phase]) for phase in Phase if phase in found}


def _tally(marks: Sequence[Marked]) -> Tally:
    return Tally(sum(mark.loss for mark in marks), len(marks))


def overall_pr(by_topic: Sequence[Accuracy]) -> float | None:
    """Only cubes and plays have a PR, so this is None where there have been only counts."""
    rated = [each for each in by_topic if not each.topic.is_counting]
    return Tally(sum(each.loss for each in rated), sum(each.answers for each in rated)).pr


def weakest(by_topic: Sequence[Accuracy]) -> Kind | None:
    """Returns the kind that is missed most often, or None if none ever is."""

    def miss_rate(accuracy: Accuracy) -> float:
        return (accuracy.answers - accuracy.correct) / (accuracy.answers + _BENEFIT_OF_THE_DOUBT)

    worst = max(by_topic, key=miss_rate, default=None)
    return worst.topic if worst and miss_rate(worst) else None
