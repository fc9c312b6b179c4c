"""The rules of the standings."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from math import ceil
from statistics import fmean
from typing import NamedTuple

from pippish.backgammon.puzzles import Kind

PAGE = 10
# Seconds: a little under a day, to catch someone who plays at the same time daily.
REVIEW_AFTER = 20 * 60 * 60
RUNNING_PR_WINDOW = 20
_FEWEST_FOR_A_RUNNING_PR = 5
# Right answers, so that one miss in a kind seldom tried does not make it the weakest.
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
    mean_loss: float


def answers_to_rank(board: Leaderboard, period: Period, dailies_closed: int) -> int:
    """A daily can be skipped unseen by the scores, so its board asks for most of those that there have been."""
    if board is Leaderboard.PRACTICE:
        return {Period.WEEK: 10, Period.MONTH: 20, Period.ALL: 30}[period]
    return max(1, min(ceil(2 * dailies_closed / 3), 60))


def pr(mean_loss: float) -> float:
    return 500 * mean_loss


def running_pr(losses: Sequence[float]) -> list[float]:
    """After each answer, the PR over the latest few. It starts once there are enough to mean something."""
    ends = range(_FEWEST_FOR_A_RUNNING_PR, len(losses) + 1)
    return [pr(fmean(losses[max(end - RUNNING_PR_WINDOW, 0) : end])) for end in ends]


def overall_pr(by_topic: Sequence[Accuracy]) -> float | None:
    """Of cubes and plays. None where there have been only counts."""
    rated = [each for each in by_topic if not each.topic.is_counting]
    return pr(fmean([each.mean_loss for each in rated], [each.answers for each in rated])) if rated else None


def weakest(by_topic: Sequence[Accuracy]) -> Kind | None:
    """The kind that is missed most often. None if none ever is."""

    def miss_rate(accuracy: Accuracy) -> float:
        return (accuracy.answers - accuracy.correct) / (accuracy.answers + _BENEFIT_OF_THE_DOUBT)

    worst = max(by_topic, key=miss_rate)
    return worst.topic if miss_rate(worst) else None
