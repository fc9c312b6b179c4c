"""Contact positions, as the bgsage neural network estimates them.

bgsage is native code that can crash or hang, so call this only in a process that can be lost. It accepts
illegal boards without complaint; a Position cannot be illegal.
"""

from functools import cache
from typing import Any

from .analysis import Analysis, as_solved, complete
from .cube import why_no_double
from .cube_limit import within_limit
from .plays import Play, legal_plays
from .position import BAR, Dice, Owner, Position, Side, side
from .solution import MOST_RANKED, Basis, Chances, RankedPlay, Ranking, Solution

# bgsage counts a bare evaluation as 1-ply, as XG does. Plays at 3-ply can take five seconds.
CUBE_PLIES = 3
PLAY_PLIES = 2
ENGINE_ERROR = 0.02
_OWNERS = {Owner.CENTRE: "centered", Owner.ROLLER: "player", Owner.OPPONENT: "opponent"}


@cache
def _analyzer(plies: int) -> Any:
    import bgsage

    return bgsage.BgBotAnalyzer(eval_level=f"{plies}ply", parallel_threads=1)


def load_engine() -> None:
    """Evaluates once, since that is when a processor without AVX2 fails."""
    _solve(Position(side([13]), side([13])))


def engine_analysis(position: Position, including: Play | None = None) -> Analysis:
    """The ranked plays if the dice are rolled, and otherwise the cube decision."""
    solved_as = as_solved(position)
    if position.dice:
        return complete(position, _rank(solved_as, position.dice, including), including)
    return complete(position, _solve(solved_as))


def _solve(position: Position) -> Solution:
    found = _analyzer(CUBE_PLIES).cube_action(
        _board(position.roller, position.opponent), **_conditions(position)
    )
    chances = _chances(found.probs)
    taken = 2 * within_limit(found.equity_dt / 2, chances, position, 2 * position.cube, Owner.OPPONENT)
    return Solution(
        basis=Basis.ENGINE,
        chances=chances,
        no_double=within_limit(found.equity_nd, chances, position, position.cube, position.owner),
        double_take=None if why_no_double(position) else taken,
        beavers=position.beavers,
        error=ENGINE_ERROR,
        plies=CUBE_PLIES,
    )


def _rank(position: Position, roll: Dice, including: Play | None) -> Ranking:
    plays = {tuple(_board(play.roller, play.opponent)): play for play in legal_plays(position, roll)}
    found = _analyzer(PLAY_PLIES).checker_play(
        _board(position.roller, position.opponent),
        *roll,
        force_boards=[_board(including.roller, including.opponent)] if including else None,
        **_conditions(position),
    )
    # Plays that the engine dismissed at a lower depth are left out, as their equities are not comparable.
    searched = (
        move for move in found.moves if move.eval_level == found.eval_level and tuple(move.board) in plays
    )
    ranked = []
    for move in searched:
        chances = _chances(move.probs)
        equity = within_limit(move.equity, chances, position, position.cube, position.owner)
        ranked.append(RankedPlay(plays[tuple(move.board)], equity, chances))
    ranked.sort(key=lambda each: -each.equity)
    kept = (each for index, each in enumerate(ranked) if index < MOST_RANKED or each.play == including)
    return Ranking(Basis.ENGINE, tuple(kept), ENGINE_ERROR, PLAY_PLIES)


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
        "beaver": False,  # So that double/take is always a plain take.
    }


def _chances(probs: Any) -> Chances:
    return Chances(
        probs.win, (probs.gammon_win, probs.gammon_loss), (probs.backgammon_win, probs.backgammon_loss)
    )
