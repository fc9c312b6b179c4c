"""PR, the performance rating by which matches, sets and leaderboards are all measured."""

from typing import NamedTuple

PR_SCALE = 500
"""A PR is the mean equity lost in a decision, times this."""


class Tally(NamedTuple):
    loss: float
    decisions: int

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.loss / self.decisions if self.decisions else None
