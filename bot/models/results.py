"""A club's players, and the results from which every rating and table is worked out."""

from enum import StrEnum, auto
from typing import NamedTuple

from .tables import HOUR

ANSWER_WITHIN, LOOKING_LASTS = 72 * HOUR, 24 * HOUR
MOST_UNANSWERED = 10


class ClubPlayer(NamedTuple):
    """A player outlives their member's data, with no name, so that others' ratings stand."""

    id: int
    member: int | None
    name: str
    shows_pr: bool = False


class ResultState(StrEnum):
    REPORTED = auto()
    DISPUTED = auto()
    UNANSWERED = auto()
    CONFIRMED = auto()
    VOID = auto()

    @property
    def needs_an_admin(self) -> bool:
        return self in (ResultState.DISPUTED, ResultState.UNANSWERED)


class ClubResult(NamedTuple):
    server: int
    winner: int  # These two and the reporter are players' IDs.
    loser: int
    length: int
    winners_points: int
    losers_points: int
    played_at: float
    state: ResultState = ResultState.REPORTED
    reporter: int | None = None  # A match that was played here has none.
    channel: int | None = None
    message: int | None = None
    shown: ResultState | None = None  # Its message was last made in this state.
    by_admin: bool = False
    fixture: int | None = None
    fingerprint: bytes | None = None
    review: int | None = None  # This holds its file, for as long as reviews are kept.
    winners_seat: int = 0  # The winner is this player in the file.
    winners_pr: float | None = None
    losers_pr: float | None = None
    replaces: int | None = None  # This typed result is the same match.
    game_table: int | None = None
    reported_at: float = 0
    id: int = 0

    @property
    def players(self) -> tuple[int, int]:
        return self.winner, self.loser

    @property
    def must_answer(self) -> int:
        return self.loser if self.reporter == self.winner else self.winner

    def turned_round(self) -> "ClubResult":
        """Gives the match to the other player. Each keeps their own PR, and their seat in the file."""
        return self._replace(
            winner=self.loser,
            loser=self.winner,
            winners_pr=self.losers_pr,
            losers_pr=self.winners_pr,
            winners_seat=1 - self.winners_seat,
        )
