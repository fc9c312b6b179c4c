"""One pairing in a competition, and who has won it."""

from enum import StrEnum, auto
from typing import NamedTuple

from .results import ClubResult

_DRAWN_PRS = 0.5  # Our PRs are about this far from XG's, so a smaller gap proves nothing.


class Ruling(StrEnum):
    FIRST = auto()
    SECOND = auto()
    NEITHER = auto()  # For a PR point, this shares it.


class Fixture(NamedTuple):
    round: int
    division: int
    first: int | None  # In a knock-out, None is a bye or a place that is still to be won.
    second: int | None
    first_is_ready: bool = False
    second_is_ready: bool = False
    by_default: Ruling | None = None  # A deadline or a withdrawal decided this. A result replaces it.
    by_admin: Ruling | None = None  # Nothing replaces this.
    pr_by_admin: Ruling | None = None
    id: int = 0
    result: ClubResult | None = None  # These two are read from the results and the tables.
    is_being_played: bool = False

    @property
    def players(self) -> tuple[int | None, int | None]:
        return self.first, self.second

    @property
    def is_decided(self) -> bool:
        return bool(self.by_admin or self.result or self.by_default)

    @property
    def is_to_play(self) -> bool:
        return not self.is_decided and None not in self.players

    @property
    def winner(self) -> int | None:
        if self.result and not self.by_admin:
            return self.result.winner
        return {Ruling.FIRST: self.first, Ruling.SECOND: self.second}.get(
            self.by_admin or self.by_default or Ruling.NEITHER
        )

    @property
    def pr_points(self) -> tuple[float, float] | None:
        """A walkover takes this point too. It is None while it waits for the engine or an admin."""
        result, ruling = self.result, self.pr_by_admin
        if not ruling and (not result or self.by_admin):
            return float(self.winner == self.first), float(self.winner == self.second)
        if not ruling and result and result.winners_pr is not None and result.losers_pr is not None:
            lower = result.winner if result.winners_pr < result.losers_pr else result.loser
            is_drawn = abs(result.winners_pr - result.losers_pr) < _DRAWN_PRS
            ruling = Ruling.NEITHER if is_drawn else self.ruling_for(lower)
        return (
            {Ruling.FIRST: (1, 0), Ruling.SECOND: (0, 1), Ruling.NEITHER: (0.5, 0.5)}[ruling]
            if ruling
            else None
        )

    def ruling_for(self, player: int | None) -> Ruling:
        return Ruling.FIRST if player == self.first else Ruling.SECOND

    def opponent_of(self, player: int) -> int | None:
        return self.second if player == self.first else self.first
