"""Turns the engine's searches into solutions, rated plays and outcomes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..cube import after_take, risks_nothing, why_no_double
from ..dice import ROLLS, ways
from ..match_table import worth
from ..plays import Play, legal_plays, legal_plays_leaving
from ..position import Dice, Owner, Position, signed_sides
from ..solution import Basis, Chances, Outcomes, RankedPlay, RollOutcome, Solution, is_a_take
from . import sage
from .cube_limit import within_limit

DEEPEST = 3  # Plies. bgsage counts a bare evaluation as 1-ply, as XG does.
# In close decisions, nine in ten of the engine's gaps to GNU Backgammon's 4-ply figures are within these margins.
CUBE_ERROR, PLAY_ERROR = 0.030, 0.022


def solve(position: Position, plies: int) -> Solution:
    if position.finished or why_no_double(position):
        chances, equity = value_of(position, plies)
        return Solution(
            basis=Basis.ENGINE,
            chances=chances,
            no_double=equity,
            double_take=None,
            beavers=position.beavers,
            error=CUBE_ERROR,
            plies=plies,
        )
    return replace(_solution(position, sage.search_cube(position, plies)), plies=plies)


def value_of(position: Position, plies: int, *, root: Position | None = None) -> sage.Value:
    """Returns the roller's chances, and their equity with the best cube decision, before they roll.

    Give figures that are to be compared the same `root`.
    """
    if position.finished:
        return _lost(position)
    chances, equity = sage.search(position, plies, root=root or position)
    return sage.Value(chances, _limited(equity, chances, position))


def equity_if_taken(position: Position, plies: int) -> float:
    """Returns the roller's equity after a double and a take, on the scale of the cube before it."""
    taken = after_take(position)
    lost, won = worth(position, -taken.cube), worth(position, taken.cube)
    return lost + (won - lost) * (value_of(taken, plies).equity + 1) / 2


def rate(position: Position, play: Play, plies: int) -> RankedPlay:
    chances, equity = value_of(play.applied_to(position), plies, root=position)
    return RankedPlay(play, -equity, chances.turned(), plies)


def at_a_glance(position: Position, roll: Dice) -> list[RankedPlay]:
    """Ranks every legal play at 1-ply, best first."""
    plays = {sage.board_of(play.roller, play.opponent): play for play in legal_plays(position, roll)}
    if len(plays) == 1:  # bgsage lists no play where nothing can move.
        return [rate(position, play, 1) for play in plays.values()]
    [moves] = sage.glance_at_plays(position, [roll])
    ranked = []
    for move in moves:
        if play := plays.get(tuple(move["board"])):
            chances = sage.chances_of(move["probs"], play.roller, play.opponent)
            ranked.append(RankedPlay(play, _limited(move["equity"], chances, position), chances, plies=1))
    return sorted(ranked, key=lambda each: -each.equity)


def best_at_a_glance(position: Position, roll: Dice) -> Play:
    return at_a_glance(position, roll)[0].play


def each_roll_at_a_glance(position: Position) -> dict[Dice, float]:
    """Returns the roller's equity after the best play of each roll, at 1-ply."""
    unmoved = Play((), *position.sides)
    return {
        roll: moves[0]["equity"] if moves else rate(position, unmoved, 1).equity
        for roll, moves in zip(ROLLS, sage.glance_at_plays(position, ROLLS), strict=True)
    }


def roll_out(position: Position, seed: int) -> Solution:
    """Rolls out one batch of truncated games, starting before the roll."""
    if position.finished:
        return solve(position, DEEPEST)
    return _solution(position, sage.roll_out(position, seed))


def at_scores(position: Position, scores: list[tuple[int, int]]) -> list[Solution]:
    return [solve(position.at_score(away), DEEPEST) for away in scores]


def each_roll(position: Position) -> Outcomes:
    """Returns each roll's outcome, from the branches of the deepest search in which the roller does not double."""
    branches = {_roll_of(branch): branch for branch in sage.search_each_roll(position, DEEPEST)}
    outcomes = {}
    for roll in ROLLS:
        branch = branches[roll]
        play = _play_leaving(position, roll, branch["checkers"])
        chances = sage.chances_of(branch["probs"], play.roller, play.opponent)
        outcomes[roll] = RollOutcome(
            play,
            _limited(branch["cubeful_equity"], chances, position),
            None if why_no_double(position) else _share_passed(branch),
        )
    return outcomes


def each_reply(positions: Sequence[Position]) -> list[Outcomes]:
    """Returns each roll's outcome in each position. All are searched from one root, so that they compare."""
    return [_outcomes_from(positions[0], position) for position in positions]


def _outcomes_from(root: Position, position: Position) -> Outcomes:
    outcomes = {}
    for roll, moves in zip(ROLLS, sage.glance_at_plays(position, ROLLS), strict=True):
        play = _play_leaving(position, roll, moves[0]["board"]) if moves else Play((), *position.sides)
        reply = value_of(play.applied_to(position), DEEPEST - 1, root=root)
        outcomes[roll] = RollOutcome(play, -reply.equity)
    return outcomes


def _play_leaving(position: Position, roll: Dice, board: list[int]) -> Play:
    roller, _ = signed_sides(board)
    plays = legal_plays_leaving(position, roll, roller)
    return next(play for play in plays if sage.board_of(play.roller, play.opponent) == tuple(board))


def _roll_of(branch: dict[str, Any]) -> Dice:
    dice = branch["die1"], branch["die2"]
    return max(dice), min(dice)


def _share_passed(branch: dict[str, Any]) -> float:
    """Returns the share of replies after which a double is a pass. A branch that ends the game has no replies."""
    if not (replies := branch.get("opponent_rolls")):
        return float(not is_a_take(branch["cubeful_equity"]))
    return sum(ways(_roll_of(reply)) for reply in replies if not is_a_take(reply["cubeful_equity"])) / 36


def _limited(equity: float, chances: Chances, position: Position) -> float:
    return within_limit(equity, chances, position, position.cube, position.owner)


def _solution(position: Position, found: sage.CubeValues) -> Solution:
    chances = found.chances
    taken = 2 * within_limit(found.double_take / 2, chances, position, 2 * position.cube, Owner.OPPONENT)
    held = _limited(found.no_double, chances, position)
    if risks_nothing(position) and is_a_take(taken):
        held = min(held, taken)  # Anything more is the search's own noise.
    return Solution(
        basis=Basis.ENGINE,
        chances=chances,
        no_double=held,
        double_take=None if why_no_double(position) else taken,
        beavers=position.beavers,
        jacoby=position.gammons_wait_for_the_cube,
        error=CUBE_ERROR,
    )


def _lost(position: Position) -> sage.Value:
    points = replace(position, jacoby=False).points_lost
    chances = Chances(0.0, (0.0, float(points > 1)), (0.0, float(points > 2)))
    return sage.Value(chances, worth(position, -position.points_lost * position.cube))
