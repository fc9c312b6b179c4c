"""PR, the performance rating by which matches, sets and leaderboards are all measured."""

from collections.abc import Iterable
from typing import NamedTuple

PR_SCALE = 500
"""A PR is the mean equity lost in a decision, times this."""


class Tally(NamedTuple):
    loss: float
    decisions: int

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.loss / self.decisions if self.decisions else None


def total(tallies: Iterable[Tally]) -> Tally:
    listed = list(tallies)
    return Tally(sum(each.loss for each in listed), sum(each.decisions for each in listed))
