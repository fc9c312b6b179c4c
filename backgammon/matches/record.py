"""One player's matches taken together: their PR, their results against their luck, and what can be claimed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple

from ..pr import Tally, total
from .review import Review, Totals, tally_of
from .stages import CubeSlip, Stage, Weakness, cube_slip_in, stage_of

FEWEST_MATCHES = 10
FEWEST_FOR_A_TREND = 1000  # Decisions.
_FEWEST_IN_A_STAGE = 100
_FEWEST_SLIPS = 8
_MOST_IN_A_TREND = 100  # Matches.
# A gap must be this many standard errors. It is over the usual 2, since a record is looked at often and in many ways.
_CLEAR = 2.5


class Performance(NamedTuple):
    """How one player did in one match."""

    day: str  # This is as in a match's heading.
    opponent: str
    length: int
    score: tuple[int, int]  # The player's own points come first.
    totals: Totals
    luck: float | None  # This is the player's luck less the opponent's.
    stages: dict[Stage, Tally]
    slips: dict[CubeSlip, Tally]  # These count errors, and not decisions.

    @classmethod
    def of(cls, review: Review, player: int) -> "Performance":
        heading, errors = review.heading, review.errors_of(player)
        # Early reviews kept only their errors, which would give every stage a dreadful PR.
        grades = (
            [*errors, *(each for each in review.sound if each.turn.player == player)] if review.sound else []
        )
        staged = [(stage_of(each.turn), each) for each in grades]
        return cls(
            heading.day,
            heading.players[1 - player],
            heading.length,
            (heading.score[player], heading.score[1 - player]),
            review.totals[player],
            review.luck[player] - review.luck[1 - player] if review.luck else None,
            {stage: tally_of(each for its_stage, each in staged if its_stage is stage) for stage in Stage},
            {
                slip: total(Tally(each.loss, 1) for each in errors if cube_slip_in(each) is slip)
                for slip in CubeSlip
            },
        )

    @property
    def won(self) -> bool | None:
        """It is None for a match that the file does not finish, and for a level money session."""
        ours, theirs = self.score
        return None if ours == theirs or max(self.score) < self.length else ours > theirs


class Trend(NamedTuple):
    earlier: Tally
    later: Tally
    matches: int  # The later half has this many.
    is_clear: bool

    @property
    def is_better(self) -> bool:
        return (self.later.pr or 0) < (self.earlier.pr or 0)


@dataclass(frozen=True)
class Record:
    performances: Sequence[Performance]  # The oldest comes first.

    @cached_property
    def totals(self) -> Totals:
        return totals_of(self.performances)

    @cached_property
    def stages(self) -> dict[Stage, Tally]:
        return {
            stage: total(performance.stages[stage] for performance in self.performances) for stage in Stage
        }

    @cached_property
    def slips(self) -> dict[CubeSlip, Tally]:
        return {
            slip: total(performance.slips[slip] for performance in self.performances) for slip in CubeSlip
        }

    def results(self, *, luckier: bool) -> list[bool]:
        """Says whether each finished match was won, among those in which the player was luckier, or was not."""
        measured = (
            each for each in self.performances if each.luck is not None and (each.luck > 0) == luckier
        )
        return [each.won for each in measured if each.won is not None]

    @cached_property
    def trend(self) -> Trend | None:
        """Sets the later half of the latest matches against the earlier. Returns None if there are too few."""
        overall = [performance.totals.overall for performance in self.performances[-_MOST_IN_A_TREND:]]
        half = len(overall) // 2
        earlier, later = overall[:-half], overall[-half:]
        if len(overall) < FEWEST_MATCHES or total(overall).decisions < FEWEST_FOR_A_TREND:
            return None
        if not total(earlier).decisions or not total(later).decisions:
            return None
        return Trend(total(earlier), total(later), half, abs(_standard_errors_above(later, earlier)) > _CLEAR)

    @cached_property
    def weaknesses(self) -> list[Weakness]:
        """Lists only what chance is unlikely to explain."""
        return [
            *filter(self._costs_more_than_the_rest, Stage),
            *filter(self._outnumbers_its_opposite, CubeSlip),
        ]

    def apart_from(self, stage: Stage) -> list[Tally]:
        return [
            total(tally for other, tally in each.stages.items() if other is not stage)
            for each in self.performances
        ]

    def _costs_more_than_the_rest(self, stage: Stage) -> bool:
        inside, outside = (
            [performance.stages[stage] for performance in self.performances],
            self.apart_from(stage),
        )
        if sum(tally.decisions > 0 for tally in inside) < FEWEST_MATCHES:
            return False
        has_enough = min(total(inside).decisions, total(outside).decisions) >= _FEWEST_IN_A_STAGE
        return has_enough and _standard_errors_above(inside, outside) > _CLEAR

    def _outnumbers_its_opposite(self, slip: CubeSlip) -> bool:
        """One game can hold several missed doubles, so the evidence is weighed by the match."""
        gaps = [
            each.slips[slip].decisions - each.slips[slip.opposite].decisions for each in self.performances
        ]
        return self.slips[slip].decisions >= _FEWEST_SLIPS and sum(gaps) > _CLEAR * hypot(*gaps)


def totals_of(performances: Sequence[Performance]) -> Totals:
    return Totals(
        total(each.totals.checkers for each in performances), total(each.totals.cube for each in performances)
    )


def _standard_errors_above(first: list[Tally], second: list[Tally]) -> float:
    """Errors come in runs, so the noise is measured between matches and not between decisions."""
    (first_mean, first_noise), (second_mean, second_noise) = _mean_and_noise(first), _mean_and_noise(second)
    return (first_mean - second_mean) / max(hypot(first_noise, second_noise), 1e-9)


def _mean_and_noise(tallies: list[Tally]) -> tuple[float, float]:
    loss, decisions = total(tallies)
    mean, matches = loss / decisions, len(tallies)
    scatter = hypot(*(tally.loss - mean * tally.decisions for tally in tallies))
    return mean, scatter * sqrt(matches / (matches - 1)) / decisions
