"""The rules of the standings."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from pippish.backgammon.pr import Tally
from pippish.backgammon.puzzles import Kind

PAGE = 10
# This is a little under a day, to catch someone who plays at the same time daily.
SECOND_TRY_AFTER = 20 * 60 * 60
RUNNING_PR_WINDOW = 20
_FEWEST_FOR_A_RUNNING_PR = 5
# Each kind starts with this many right answers, so that one miss does not make it the weakest.
_BENEFIT_OF_THE_DOUBT = 3


class Leaderboard(StrEnum):
    PRACTICE = "practice"
    DAILIES = "dailies"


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


def answers_to_rank(board: Leaderboard, period: Period, dailies_closed: int) -> int:
    """Skipping a hard daily costs nothing, so that board asks for most of the dailies that there have been."""
    if board is Leaderboard.PRACTICE:
        return {Period.WEEK: 10, Period.MONTH: 20, Period.ALL: 30}[period]
    return max(1, min(ceil(2 * dailies_closed / 3), 60))


def running_pr(losses: Sequence[float]) -> list[float]:
    """Gives the PR over the latest few answers, after each one. It starts once there are enough to mean something."""
    ends = range(_FEWEST_FOR_A_RUNNING_PR, len(losses) + 1)
    windows = (losses[max(end - RUNNING_PR_WINDOW, 0) : end] for end in ends)
    return [Tally(sum(window), len(window)).pr or 0 for window in windows]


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
