"""One race seen across every roll, or across match scores."""

import numpy as np

from ..cube import why_no_double
from ..dice import ROLLS
from ..plays import legal_plays
from ..position import OFF, Dice, Position, Side, in_play
from ..solution import Basis, RollOutcome, Solution
from .one_sided import ROLL_CHANCES
from .race import is_small, solve_grid
from .race_play import Aim, keys_of, play_rolls, side_of

# In a longer race, market losers come from a rough grid, to keep the chart quick.
_PIPS_WORTH_FULL_DETAIL = 55


def solve_each_roll(position: Position) -> tuple[Basis, dict[Dice, RollOutcome]]:
    candidates = _candidates(position)
    sides = list(dict.fromkeys(after for each in candidates for after in each))
    grid = solve_grid([position.turned()], [position.opponent], sides)
    replies = {after: grid.solution(0, index) for index, after in enumerate(sides)}
    chosen = [min(each, key=lambda after: round(replies[after].equity, 4)) for each in candidates]
    outcomes = (
        RollOutcome(
            1 - replies[after].chances.win, replies[after].chances.gammon[0], -replies[after].equity, passes
        )
        for after, passes in zip(chosen, _passes_next_turn(position, chosen), strict=True)
    )
    return grid.basis, dict(zip(ROLLS, outcomes, strict=True))


def _candidates(position: Position) -> list[list[Side]]:
    """For each roll, the positions that it might best leave."""
    if is_small(position.sides, position):
        return [[play.roller for play in legal_plays(position, roll)] for roll in ROLLS]
    aims = [Aim.FINISH] if position.roller[OFF] else list(Aim)
    return [
        list(each) for each in zip(*(_after_each_roll(position.roller, aim) for aim in aims), strict=True)
    ]


def _after_each_roll(checkers: Side, aim: Aim) -> list[Side]:
    return [side_of(key) for key in play_rolls(keys_of([checkers]), aim)[0].tolist()]


def _passes_next_turn(position: Position, chosen: list[Side]) -> list[float | None]:
    if why_no_double(position):
        return [None] * len(chosen)
    playing = [after for after in chosen if in_play(after)]
    shares = {}
    if playing:
        replies = _after_each_roll(position.opponent, Aim.FINISH)
        grid = solve_grid([position], playing, replies, rough=sum(position.pips) > _PIPS_WORTH_FULL_DETAIL)
        double = grid.stakes.doubles[0][grid.stakes.starts[0]]
        passes = double.scale * grid.hold[double.taken] > double.cash + 1e-4
        shares = dict(zip(playing, np.dot(passes, ROLL_CHANCES).tolist(), strict=True))
    # A roll that ends the game has lost the market too: the cube was never turned.
    return [shares.get(after, 1.0) for after in chosen]


def solve_at_scores(position: Position, scores: list[tuple[int, int]]) -> list[Solution]:
    """The cube decision at each pair of points needed, the roller's first."""
    grid = solve_grid([position.at_score(away) for away in scores], [position.roller], [position.opponent])
    return [grid.solution(game=index) for index in range(len(scores))]
