"""One position seen across every roll, or across match scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from .analysis import as_solved
from .cube import risks_nothing
from .dice import ways
from .evaluator import evaluator_for
from .position import Dice, Owner, Position
from .solution import Basis, RollOutcome, Solution

CHART_SCORES = range(2, 8)
EVERY_CHARTED_SCORE = list(product(CHART_SCORES, CHART_SCORES))
_AS_GOOD_AS_LOST = 0.05

Away = tuple[int, int]


@dataclass(frozen=True, slots=True)
class RollSurvey:
    position: Position
    basis: Basis
    outcomes: dict[Dice, RollOutcome]
    beyond_table: bool  # If it is set, the figures are for money.

    @property
    def has_cube(self) -> bool:
        """Says whether the roller can double, and so has a market to lose."""
        return self.outcomes[1, 1].pass_next_turn is not None

    @property
    def market_losers(self) -> int:
        """Returns how many of the 36 rolls lose the market."""
        return sum(ways(roll) for roll, outcome in self.outcomes.items() if outcome.loses_market)

    @property
    def market_lost(self) -> float:
        """Returns the chance of losing the market, counting every reply to every roll."""
        return sum(ways(roll) * (each.pass_next_turn or 0) for roll, each in self.outcomes.items()) / 36

    @property
    def only_the_gammon_matters(self) -> bool:
        best_win = max(each.win for each in self.outcomes.values())
        worst_gammon = max(each.gammon_lost for each in self.outcomes.values())
        return best_win < _AS_GOOD_AS_LOST < worst_gammon


@dataclass(frozen=True, slots=True)
class ScoreSurvey:
    position: Position  # It has the cube that every score assumes.
    solutions: dict[Away, Solution]  # The keys are the points needed, the roller's first.

    @property
    def basis(self) -> Basis:
        return self.solutions[2, 2].basis


def survey_rolls(position: Position) -> RollSurvey:
    """Finds where each roll's best play leaves the roller. It ignores any dice, and in contact runs the engine."""
    solved_as = as_solved(position)
    basis, outcomes = evaluator_for(position).each_roll(replace(solved_as, dice=None, offer=None))
    return RollSurvey(solved_as, basis, outcomes, beyond_table=solved_as.away != position.away)


def survey_of_scores(position: Position, solutions: Sequence[Solution]) -> ScoreSurvey:
    """Collects a solution for each of the charted scores, in their order."""
    by_score = {
        away: replace(solution, risks_nothing=risks_nothing(position.at_score(away)))
        for away, solution in zip(EVERY_CHARTED_SCORE, solutions, strict=True)
    }
    return ScoreSurvey(position, by_score)


def charted_cube(position: Position) -> Position:
    """Returns what a chart of scores asks about: a redouble if the roller holds a 2-cube, else an initial double."""
    position = replace(position, dice=None, offer=None)
    if (position.owner, position.cube) == (Owner.ROLLER, 2):
        return position
    return replace(position, cube=1, owner=Owner.CENTRE)
