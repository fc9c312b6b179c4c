"""One race solved after every roll, or at many match scores."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np

from ..cube import why_no_double
from ..dice import ROLLS
from ..plays import Play, legal_plays
from ..position import Position, Side, in_play
from ..solution import Outcomes, RollOutcome, Solution, is_a_take
from .core.moves import ROLL_CHANCES
from .graphs import FINE, MEDIUM
from .grid import Grid
from .one_sided import quickest_plays
from .race import solve_closely, solve_exactly, solve_grid
from .ranking import by_promise, place_of_best

_PLAYS_A_ROLL = 4
_PIPS_WORTH_FULL_DETAIL = 150  # This counts both sides' pips together, in a chart of scores.


def solve_each_roll(position: Position) -> Outcomes:
    """Solves a race before the roll, and returns the outcome of each roll's best play."""
    [outcomes] = solve_each_reply([position])
    passes = _passes_next_turn(position, [outcome.play.roller for outcome in outcomes.values()])
    return {
        roll: outcomes[roll]._replace(pass_next_turn=share) for roll, share in zip(ROLLS, passes, strict=True)
    }


def solve_each_reply(positions: Sequence[Position]) -> list[Outcomes]:
    """Returns each roll's best play in races that differ only in the opponent's checkers and the cube.

    They are solved together, so that most of the solver's error is common to them all.
    """
    plays = [legal_plays(positions[0], roll) for roll in ROLLS]
    games, opponents = [each.turned() for each in positions], [each.opponent for each in positions]
    grid = solve_exactly(games, opponents, _results(chain(*plays)))
    if not grid:
        plays = [
            [each[place] for place in by_promise(_results(each), opponents[0])[:_PLAYS_A_ROLL]]
            for each in plays
        ]
        grid = solve_closely(games, opponents, _results(chain(*plays)), FINE)
    return [_best_of_each_roll(plays, grid, game) for game in range(len(games))]


def _results(plays: Iterable[Play]) -> list[Side]:
    return [play.roller for play in plays]


def _best_of_each_roll(plays: list[list[Play]], grid: Grid, game: int) -> Outcomes:
    columns, outcomes = count(), {}
    for roll, choices in zip(ROLLS, plays, strict=True):
        equities = [-grid.solution(game, next(columns), game=game).equity for _ in choices]
        best = place_of_best(equities, grid.basis)
        outcomes[roll] = RollOutcome(choices[best], equities[best])
    return outcomes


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
