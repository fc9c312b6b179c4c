"""What a member's record keeps of a match."""

from typing import NamedTuple

from pippish.backgammon.matches.record import Performance
from pippish.backgammon.matches.stages import CubeSlip, Stage

MOST_MATCHES_KEPT = 1000
MOST_ERRORS_KEPT = 40
MOST_NAMES = 10
MOST_SAVED = 200
SAVED = "saved"  # A position that a member has saved is kept among their blunders, with this for its stage.


class NewBlunder(NamedTuple):
    page: int  # This is its place among the member's errors in the match, worst first.
    stage: Stage
    slip: CubeSlip | None
    loss: float


class ReviewSeat(NamedTuple):
    """A member's place in one of their own reviews."""

    review: int
    player: int


class Quality(NamedTuple):
    """What decides between two analyses of one match, the weightiest first."""

    is_xgs: bool
    is_whole: bool
    has_luck: bool
    decisions: int

    def is_better_than(self, other: "Quality") -> bool:
        """A file with much more of the match wins, whoever analysed it."""
        if self._is_much_longer_than(other) or other._is_much_longer_than(self):
            return self.decisions > other.decisions
        return self > other

    def _is_much_longer_than(self, other: "Quality") -> bool:
        """XG and the engine count a few decisions differently."""
        return self.decisions > 1.2 * other.decisions + 4


class KeptMatch(NamedTuple):
    fingerprint: bytes
    player: int
    performance: Performance
    match: str  # These two are JSON, cut down to the heading, the figures and the member's errors.
    review: str
    blunders: list[NewBlunder]
    moved_first: bool
    quality: Quality


class RecordedMatch(NamedTuple):
    review: int  # This is the cut-down review, which lasts.
    whole: int | None  # This is the whole review, until it expires.
    player: int
    performance: Performance


class Blunder(NamedTuple):
    id: int
    review: str | None  # A saved position has none.
    page: int
    graded: str | None  # This is its puzzle, once it has been asked.
