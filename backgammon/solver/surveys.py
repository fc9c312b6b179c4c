"""One race solved after every roll, or at many match scores."""

from itertools import chain

import numpy as np

from ..cube import why_no_double
from ..dice import ROLLS
from ..plays import legal_plays
from ..position import Dice, Position, Side, in_play
from ..solution import Basis, RollOutcome, Solution, is_a_take
from .core.moves import ROLL_CHANCES
from .graphs import FINE, MEDIUM
from .one_sided import quickest_plays
from .race import solve_closely, solve_exactly, solve_grid
from .ranking import by_promise, place_of_best

_PLAYS_A_ROLL = 4
_PIPS_WORTH_FULL_DETAIL = 150  # This counts both sides' pips together, in a chart of scores.


def solve_each_roll(position: Position) -> tuple[Basis, dict[Dice, RollOutcome]]:
    """Solves a race before the roll, and returns the outcome of each roll's best play."""
    results = [[play.roller for play in legal_plays(position, roll)] for roll in ROLLS]
    games, opponents = [position.turned()], [position.opponent]
    grid = solve_exactly(games, opponents, list(chain(*results)))
    if not grid:
        results = [
            [each[place] for place in by_promise(each, position.opponent)[:_PLAYS_A_ROLL]] for each in results
        ]
        grid = solve_closely(games, opponents, list(chain(*results)), FINE)
    replies = {after: grid.solution(0, index) for index, after in enumerate(chain(*results))}
    chosen = [each[place_of_best([-replies[after].equity for after in each], grid.basis)] for each in results]
    outcomes = {}
    for roll, after, passes in zip(ROLLS, chosen, _passes_next_turn(position, chosen), strict=True):
        reply = replies[after]
        outcomes[roll] = RollOutcome(1 - reply.chances.win, reply.chances.gammon[0], -reply.equity, passes)
    return grid.basis, outcomes


def _passes_next_turn(position: Position, chosen: list[Side]) -> list[float | None]:
    if why_no_double(position):
        return [None for _ in chosen]
    shares = {}
    if playing := [after for after in chosen if in_play(after)]:
        replies = quickest_plays([position.opponent for _ in ROLLS], range(len(ROLLS)))
        grid = solve_grid([position], playing, replies)
        double = grid.stakes.doubles[0][grid.stakes.starts[0]]
        passes = ~np.vectorize(is_a_take)(double.scale * grid.hold[:, double.taken])
        shares = dict(zip(playing, np.dot(passes, ROLL_CHANCES).tolist(), strict=True))
    # A roll that ends the game has lost the market too: the cube was never turned.
    return [shares.get(after, 1.0) for after in chosen]


def solve_at_scores(position: Position, scores: list[tuple[int, int]]) -> list[Solution]:
    """Solves the cube decision at each score. A score is the points that each side needs, the roller's first."""
    detail = FINE if sum(position.pips) <= _PIPS_WORTH_FULL_DETAIL else MEDIUM
    grid = solve_grid(
        [position.at_score(away) for away in scores], [position.roller], [position.opponent], detail
    )
    return [grid.solution(game=index) for index in range(len(scores))]
