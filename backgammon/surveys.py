"""One position seen across every roll, or across match scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from .analysis import as_solved
from .cube import risks_nothing
from .dice import ways
from .evaluator import evaluator_for
from .position import Away, Dice, Owner, Position
from .solution import Basis, Outcomes, Solution

CHART_SCORES = range(2, 8)
EVERY_CHARTED_SCORE = list(product(CHART_SCORES, CHART_SCORES))


@dataclass(frozen=True, slots=True)
class RollSurvey:
    """Where each roll leaves a player who does not double."""

    position: Position
    solution: Solution  # This is before the roll.
    outcomes: Outcomes  # The best roll comes first.
    beyond_table: bool  # If it is set, the figures are for money.

    @property
    def has_market(self) -> bool:
        """Says whether a double would be taken now. A position that is already a pass has no market to lose."""
        return self.solution.double_take is not None and self.solution.action.takes

    @property
    def pass_next_turn(self) -> float:
        """Returns the chance that a double would be a pass after a roll by each side."""
        return sum(ways(roll) * (each.pass_next_turn or 0) for roll, each in self.outcomes.items()) / 36

    @property
    def market_losers(self) -> list[Dice]:
        """Lists the rolls that lose the market to some reply, the surest first."""
        shares = {roll: outcome.pass_next_turn or 0 for roll, outcome in self.outcomes.items()}
        return sorted(
            (roll for roll in shares if shares[roll] and self.has_market), key=lambda roll: -shares[roll]
        )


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
    before_the_roll, evaluator = replace(solved_as, dice=None, offer=None), evaluator_for(position)
    best_first = sorted(evaluator.each_roll(before_the_roll).items(), key=lambda each: -each[1].equity)
    return RollSurvey(
        solved_as,
        evaluator.solve(before_the_roll),
        dict(best_first),
        beyond_table=solved_as.away != position.away,
    )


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
