"""What a member's record keeps of a match."""

from typing import NamedTuple

from pippish.backgammon.matches.career import Showing
from pippish.backgammon.matches.stages import CubeSlip, Stage

MOST_MATCHES_KEPT = 1000
MOST_ERRORS_KEPT = 40
MOST_NAMES = 10


class NewBlunder(NamedTuple):
    page: int  # This is its place among the member's errors in the match, worst first.
    stage: Stage
    slip: CubeSlip | None
    loss: float


class KeptMatch(NamedTuple):
    fingerprint: bytes
    player: int
    showing: Showing
    match: str  # These two are JSON, cut down to the heading, the figures and the member's errors.
    review: str
    blunders: list[NewBlunder]
    moved_first: bool


class RecordedMatch(NamedTuple):
    review: int  # This is the cut-down review, which lasts.
    whole: int | None  # This is the whole review, until it expires.
    player: int
    showing: Showing


class Blunder(NamedTuple):
    id: int
    review: str
    page: int
    graded: str | None  # This is its puzzle, once it has been asked.
