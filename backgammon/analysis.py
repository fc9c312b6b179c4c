"""Everything that Pippish works out about one position."""

from dataclasses import dataclass, replace

from . import match_table
from .methods import epc, keith
from .methods.choice import choose_method
from .methods.estimates import Estimate, estimate_epc
from .methods.pippish import PippishCheck, check_pippish
from .methods.verdict import Verdict
from .plays import Play
from .position import Offer, Position, Side, pips
from .solution import Ranking, Solution
from .solver import effective_pips, rank_plays, solve


@dataclass(frozen=True, slots=True)
class SideCount:
    checkers: Side

    @property
    def pips(self) -> int:
        return pips(self.checkers)

    @property
    def pippish(self) -> PippishCheck:
        return check_pippish(self.checkers)

    @property
    def epc(self) -> float:
        return effective_pips(self.checkers)

    @property
    def wastage(self) -> float:
        return self.epc - self.pips

    @property
    def estimate(self) -> Estimate | None:
        return estimate_epc(self.checkers)


@dataclass(frozen=True, slots=True)
class Counts:
    """A race as a player would count it. Each figure is worked out when it is asked for, as an EPC can be slow."""

    position: Position

    @property
    def sides(self) -> tuple[SideCount, SideCount]:
        return SideCount(self.position.roller), SideCount(self.position.opponent)

    @property
    def verdict(self) -> Verdict:
        method, _ = choose_method(self.position)
        return method(self.position)

    @property
    def at_the_board(self) -> Verdict:
        """The EPC rule on a player's estimates or, where a side has none, the Keith count."""
        ours, theirs = (side.estimate for side in self.sides)
        if ours and theirs:
            return epc.judge_counts((ours.pips, theirs.pips), self.position.names)
        return keith.judge(self.position)

    @property
    def why_this_method(self) -> str:
        return choose_method(self.position)[1]


@dataclass(frozen=True, slots=True)
class Analysis:
    """A finished game has only its position, and so has contact until the engine is asked."""

    position: Position
    counts: Counts | None = None  # In a race.
    solution: Solution | None = None  # Without dice.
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
    if game.dice:
        return Analysis(position, Counts(position), ranking=rank_plays(game, game.dice, including=including))
    return Analysis(position, Counts(position), solution=solve(game))


def as_solved(position: Position) -> Position:
    """The game whose equities are given: this one or, beyond the match table, its money twin."""
    game = position if match_table.covers(position) else position.at_score(None)
    beavered = not position.away and position.offer in (Offer.BEAVER, Offer.RACCOON)
    return replace(game, beavers=True) if beavered else game  # Whatever the ID's rules field says.
