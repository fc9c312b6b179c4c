"""Everything that Pippish works out about one position."""

from dataclasses import dataclass

from .methods.choice import choose_method
from .methods.estimates import Estimate, estimate_epc
from .methods.pippish import PippishCheck, check_pippish
from .methods.verdict import Verdict
from .plays import Play
from .position import Position
from .solution import Ranking, Solution
from .solver import effective_pips, match_table, rank_plays, solve


@dataclass(frozen=True, slots=True)
class SideCount:
    pips: int
    pippish: PippishCheck
    epc: float
    estimate: Estimate | None

    @property
    def wastage(self) -> float:
        return self.epc - self.pips


@dataclass(frozen=True, slots=True)
class Counts:
    """A race as a player would count it."""

    sides: tuple[SideCount, SideCount]
    verdict: Verdict
    why_this_method: str


@dataclass(frozen=True, slots=True)
class Analysis:
    """A finished game has only its position, and so has contact until the engine is asked."""

    position: Position
    counts: Counts | None = None  # In a race.
    solution: Solution | None = None  # Before the roll. A race has one even with dice.
    ranking: Ranking | None = None  # With dice.

    @property
    def beyond_table(self) -> bool:
        """Whether the score is past the match table, so that the equities are for money."""
        return not match_table.covers(self.position)


def analyse(position: Position, *, including: Play | None = None) -> Analysis:
    """Count and solve a race. The same position gives the same figures whichever seat is on roll.

    `including` is a play to rank however poor it is.
    """
    if not position.is_race:
        return Analysis(position)
    game = as_solved(position)
    ranking = rank_plays(game, game.dice, including=including) if game.dice else None
    return Analysis(position, count_race(position), solve(game), ranking)


def as_solved(position: Position) -> Position:
    """The game whose equities are given: this one or, beyond the match table, its money twin."""
    return position if match_table.covers(position) else position.at_score(None)


def count_race(position: Position) -> Counts:
    ours, theirs = (
        SideCount(pips, check_pippish(checkers), effective_pips(checkers), estimate_epc(checkers))
        for pips, checkers in zip(position.pips, position.sides, strict=True)
    )
    method, reason = choose_method(position)
    return Counts((ours, theirs), method(position), reason)
