"""One contact position after every roll, or at many match scores."""

from ..position import Dice, Position
from ..solution import Basis, RollOutcome, Solution
from .network import each_roll, solve

_PLIES_AT_EACH_SCORE = 2  # One more can take a quarter of a minute for a chart.


def estimate_each_roll(position: Position) -> tuple[Basis, dict[Dice, RollOutcome]]:
    return Basis.ENGINE, each_roll(position)


def estimate_at_scores(position: Position, scores: list[tuple[int, int]]) -> list[Solution]:
    return [solve(position.at_score(away), _PLIES_AT_EACH_SCORE) for away in scores]
