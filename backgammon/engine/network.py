"""Makes every call to bgsage. It would accept an illegal board without complaint, but a Position is always legal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from ..cube import after_take, risks_nothing, why_no_double
from ..dice import ROLLS, ways
from ..match_table import worth
from ..plays import Play, legal_plays, legal_plays_leaving
from ..position import BAR, CHECKERS, OFF, Dice, Owner, Position, Side, signed_sides
from ..solution import Basis, Chances, Outcomes, RankedPlay, RollOutcome, Solution, is_a_take
from .cube_limit import within_limit

DEEPEST = 3  # Plies. bgsage counts a bare evaluation as 1-ply, as XG does.
# In close decisions, nine in ten of the engine's gaps to GNU Backgammon's 4-ply figures are within these margins.
CUBE_ERROR, PLAY_ERROR = 0.030, 0.022
TRIALS_IN_A_BATCH = 36  # A batch has every first roll once.
_TURNS_ROLLED_OUT = 7
_OWNERS = {Owner.CENTRE: "centered", Owner.ROLLER: "player", Owner.OPPONENT: "opponent"}


@cache
def _analyzer(plies: int) -> Any:
    import bgsage

    return bgsage.BgBotAnalyzer(eval_level=f"{plies}ply", parallel_threads=1)


@cache
def _loaded_networks() -> Any:
    """Keeps what bgsage's own batch and luck functions would load again at every call."""
    import bgbot_cpp
    from bgsage.weights import bearoff_db_path, default_weights

    weights, bear_offs = default_weights(), bgbot_cpp.BearoffDB()
    bear_offs.load(bearoff_db_path())
    networks = bgbot_cpp.create_strategy(
        weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
    )
    return bgbot_cpp.BearoffStrategy(networks, bear_offs), bear_offs  # The strategy only borrows the table.


@cache
def _roller_out() -> Any:
    """Has the settings of bgsage's `truncated2`, which cannot itself be run in batches."""
    import bgbot_cpp
    import bgsage

    return bgsage.BgBotAnalyzer(
        eval_level="rollout",
        n_trials=TRIALS_IN_A_BATCH,
        truncation_depth=_TURNS_ROLLED_OUT,
        truncation_ply=2,
        decision_ply=2,
        late_threshold=1,  # Only the first play is made at `decision_ply`.
        late_ply=1,
        cube=bgbot_cpp.TrialEvalConfig(ply=2),
        cube_late=bgbot_cpp.TrialEvalConfig(ply=2),
        prefilter_threshold=0.15,
        parallel_threads=1,
    )


def solve(position: Position, plies: int) -> Solution:
    if position.finished:
        return _lost(position)
    found = _analyzer(plies).cube_action(_board(*position.sides), **_conditions(position))
    return replace(_solution(position, found), plies=plies)


def solve_quickly(position: Position, plies: int) -> Solution:
    """Judges the cube by Janowski's formula, in a sixth of the time, as `cube_action` reloads its networks."""
    taken = after_take(position)
    lost, won = worth(position, -taken.cube), worth(position, taken.cube)
    return replace(
        before_the_roll(position, plies),
        double_take=lost + (won - lost) * (before_the_roll(taken, plies).no_double + 1) / 2,
        beavers=position.beavers,
        jacoby=position.gammons_wait_for_the_cube,
    )


def before_the_roll(position: Position, plies: int) -> Solution:
    """Returns the roller's chances and equity, without judging the cube."""
    standing_still = Play((), position.opponent, position.roller)
    seen = rate(position.turned(), standing_still, plies, quickly=True)
    return Solution(
        basis=Basis.ENGINE,
        chances=seen.chances.turned(),
        no_double=-seen.equity,
        double_take=None,
        error=CUBE_ERROR,
        plies=plies,
    )


def roll_out(position: Position, seed: int) -> Solution:
    """Rolls out one batch of truncated games, starting before the roll."""
    if position.finished:
        return _lost(position)
    _roller_out().set_seed(seed)
    found = _roller_out().cube_action(_board(*position.sides), **_conditions(position))
    return _solution(position, found)


def at_a_glance(position: Position, roll: Dice) -> list[RankedPlay]:
    """Ranks every legal play at 1-ply, best first."""
    plays = {tuple(_board(play.roller, play.opponent)): play for play in legal_plays(position, roll)}
    if len(plays) == 1:  # bgsage lists no play where nothing can move.
        return [rate(position, play, 1, quickly=True) for play in plays.values()]
    found = _analyzer(1).checker_play(_board(*position.sides), *roll, **_conditions(position))
    ranked = []
    for move in (move for move in found.moves if tuple(move.board) in plays):
        play = plays[tuple(move.board)]
        chances = _chances(move.probs, play.roller, play.opponent)
        equity = within_limit(move.equity, chances, position, position.cube, position.owner)
        ranked.append(RankedPlay(play, equity, chances, plies=1))
    return sorted(ranked, key=lambda each: -each.equity)


def rate(position: Position, play: Play, plies: int, *, quickly: bool = False) -> RankedPlay:
    """Evaluates a play. With `quickly`, it values the cube by Janowski's formula, which is far faster."""
    reply = play.applied_to(position)
    if not quickly or reply.finished:
        return rated(play, solve(reply, plies))
    conditions = _conditions(position)
    del conditions["beaver"]
    found = _analyzer(plies).post_move_analytics(_board(play.roller, play.opponent), **conditions)
    chances = _chances(found.probs, play.roller, play.opponent)
    equity = within_limit(found.cubeful_equity, chances, position, position.cube, position.owner)
    return RankedPlay(play, equity, chances, plies)


def each_roll_at_a_glance(position: Position) -> dict[Dice, float]:
    """Returns the roller's equity after the best play of each roll, at 1-ply."""
    import bgbot_cpp

    asked = {**_conditions(position), "board": _board(*position.sides)}
    asked["cube_owner"] = getattr(bgbot_cpp.CubeOwner, _OWNERS[position.owner].upper())
    rolls = [{**asked, "die1": high, "die2": low} for high, low in ROLLS]
    found = bgbot_cpp.batch_checker_play(
        rolls, _loaded_networks()[0], n_threads=1, jacoby=position.jacoby, beaver=False
    )
    unmoved = Play((), *position.sides)
    return {
        roll: each["moves"][0]["equity"] if each["moves"] else rate(position, unmoved, 1, quickly=True).equity
        for roll, each in zip(ROLLS, found, strict=True)
    }


def at_scores(position: Position, scores: list[tuple[int, int]]) -> list[Solution]:
    return [solve(position.at_score(away), DEEPEST) for away in scores]


def each_roll(position: Position) -> Outcomes:
    """Returns each roll's outcome, from the branches of the deepest search in which the roller does not double."""
    found = _analyzer(DEEPEST).cube_action(
        _board(*position.sides), incl_2ply_details=True, **_conditions(position)
    )
    held = {_roll_of(branch): branch for branch in found.details["nd"]}
    outcomes = {}
    for roll in ROLLS:
        play = _play_leaving(position, roll, held[roll]["checkers"])
        win, gammon, backgammon, gammon_lost, backgammon_lost = held[roll]["probs"]
        chances = Chances(win, (gammon, gammon_lost), (backgammon, backgammon_lost))
        equity = within_limit(held[roll]["cubeful_equity"], chances, position, position.cube, position.owner)
        outcomes[roll] = RollOutcome(
            play, equity, None if why_no_double(position) else _share_passed(held[roll])
        )
    return outcomes


def each_reply(positions: Sequence[Position]) -> list[Outcomes]:
    return [each_roll(position) for position in positions]


def _play_leaving(position: Position, roll: Dice, board: list[int]) -> Play:
    roller, _ = signed_sides(board)
    plays = legal_plays_leaving(position, roll, roller)
    return next(play for play in plays if _board(play.roller, play.opponent) == list(board))


def _roll_of(branch: dict[str, Any]) -> Dice:
    dice = branch["die1"], branch["die2"]
    return max(dice), min(dice)


def _share_passed(branch: dict[str, Any]) -> float:
    """Returns the share of replies after which a double is a pass. A branch that ends the game has no replies."""
    if not (replies := branch.get("opponent_rolls")):
        return float(not is_a_take(branch["cubeful_equity"]))
    return sum(ways(_roll_of(reply)) for reply in replies if not is_a_take(reply["cubeful_equity"])) / 36


def rated(play: Play, reply: Solution) -> RankedPlay:
    """Rates a play from the prospects of the player who must answer it."""
    return RankedPlay(play, -reply.equity, reply.chances.turned(), reply.plies)


def _solution(position: Position, found: Any) -> Solution:
    chances = _chances(found.probs, *position.sides)
    taken = 2 * within_limit(found.equity_dt / 2, chances, position, 2 * position.cube, Owner.OPPONENT)
    held = within_limit(found.equity_nd, chances, position, position.cube, position.owner)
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


def _lost(position: Position) -> Solution:
    assert position.opponent[OFF] == CHECKERS
    points = replace(position, jacoby=False).points_lost
    return Solution(
        basis=Basis.ENGINE,
        chances=Chances(0.0, (0.0, float(points > 1)), (0.0, float(points > 2))),
        no_double=worth(position, -position.points_lost * position.cube),
        double_take=None,
        plies=DEEPEST,
    )


def _board(roller: Side, opponent: Side) -> list[int]:
    return [opponent[BAR], *(roller[point] - opponent[BAR - point] for point in range(1, BAR)), roller[BAR]]


def _conditions(position: Position) -> dict[str, Any]:
    ours, theirs = position.away or (0, 0)
    return {
        "cube_value": position.cube,
        "cube_owner": _OWNERS[position.owner],
        "away1": ours,
        "away2": theirs,
        "is_crawford": position.crawford,
        "jacoby": position.jacoby,
        "beaver": False,  # This makes double/take always a plain take.
    }


def _chances(probs: Any, roller: Side, opponent: Side) -> Chances:
    """The network can see a small gammon chance against a side that has borne a checker off, where there is none."""
    won = (0.0, 0.0) if opponent[OFF] else (probs.gammon_win, probs.backgammon_win)
    lost = (0.0, 0.0) if roller[OFF] else (probs.gammon_loss, probs.backgammon_loss)
    return Chances(probs.win, (won[0], lost[0]), (won[1], lost[1]))
