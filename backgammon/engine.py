"""Contact positions, as the bgsage neural network estimates them.

bgsage is native code that can crash or hang, so call this only in a process that can be lost. It accepts
illegal boards without complaint; a Position cannot be illegal.
"""

from functools import cache
from typing import Any

from .analysis import Analysis, as_solved
from .cube import why_no_double
from .plays import Play, legal_plays
from .position import BAR, Dice, Owner, Position, Side, side
from .solution import Basis, Chances, RankedPlay, Ranking, Solution
from .solver.ranking import SHORTLIST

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
    game = as_solved(position)
    if game.dice:
        return Analysis(position, ranking=_rank(game, game.dice, including))
    return Analysis(position, solution=_solve(game))


def _solve(game: Position) -> Solution:
    found = _analyzer(CUBE_PLIES).cube_action(_board(game.roller, game.opponent), **_conditions(game))
    return Solution(
        basis=Basis.ENGINE,
        chances=_chances(found.probs),
        no_double=found.equity_nd,
        double_take=None if why_no_double(game) else found.equity_dt,
        beavers=game.beavers,
        error=ENGINE_ERROR,
    )


def _rank(game: Position, roll: Dice, including: Play | None) -> Ranking:
    plays = {tuple(_board(play.roller, play.opponent)): play for play in legal_plays(game, roll)}
    found = _analyzer(PLAY_PLIES).checker_play(
        _board(game.roller, game.opponent),
        *roll,
        force_boards=[_board(including.roller, including.opponent)] if including else None,
        **_conditions(game),
    )
    # Plays that the engine dismissed at a lower depth are left out, as their equities are not comparable.
    searched = (
        move for move in found.moves if move.eval_level == found.eval_level and tuple(move.board) in plays
    )
    ranked = [RankedPlay(plays[tuple(move.board)], move.equity, _chances(move.probs)) for move in searched]
    kept = (each for index, each in enumerate(ranked) if index < SHORTLIST or each.play == including)
    return Ranking(Basis.ENGINE, tuple(kept), ENGINE_ERROR)


def _board(roller: Side, opponent: Side) -> list[int]:
    return [opponent[BAR], *(roller[point] - opponent[BAR - point] for point in range(1, BAR)), roller[BAR]]


def _conditions(game: Position) -> dict[str, Any]:
    ours, theirs = game.away or (0, 0)
    return {
        "cube_value": game.cube,
        "cube_owner": _OWNERS[game.owner],
        "away1": ours,
        "away2": theirs,
        "is_crawford": game.crawford,
        "jacoby": game.jacoby,
        "beaver": False,  # So that double/take is always a plain take.
    }


def _chances(probs: Any) -> Chances:
    return Chances(
        probs.win, (probs.gammon_win, probs.gammon_loss), (probs.backgammon_win, probs.backgammon_loss)
    )
