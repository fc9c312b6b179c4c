"""Makes every call to bgsage. It would accept an illegal board without complaint, but a Position is always legal.

bgsage picks one of its networks from the position at the root of a search. Figures from two networks do not
compare, so whatever follows a play is searched with the position before that play as its `root`.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ..position import BAR, OFF, Dice, Owner, Position, Side
from ..solution import Chances

TRIALS_IN_A_BATCH = 36  # A batch has every first roll once.

_TURNS_ROLLED_OUT = 7
_NEVER = 9999
_OWNERS = {Owner.CENTRE: "CENTERED", Owner.ROLLER: "PLAYER", Owner.OPPONENT: "OPPONENT"}

Board = tuple[int, ...]


class Value(NamedTuple):
    """The roller's chances and equity. The equity takes no account of a cube limit."""

    chances: Chances
    equity: float


class CubeValues(NamedTuple):
    chances: Chances
    no_double: float
    double_take: float


def board_of(roller: Side, opponent: Side) -> Board:
    return (opponent[BAR], *(roller[point] - opponent[BAR - point] for point in range(1, BAR)), roller[BAR])


def search(position: Position, plies: int, *, root: Position) -> Value:
    """Values a position before its roll, with the roller making the best cube decision."""
    import bgbot_cpp

    found = bgbot_cpp.cubeful_probs_and_equity_nply(
        board_of(*position.sides),
        strategy=_networks(),
        n_plies=plies,
        bearoff_db=_bear_offs(),
        root_board=board_of(*root.sides),
        **_conditions(position),
    )
    return Value(chances_of(found["probs"], *position.sides), found["equity"])


def search_cube(position: Position, plies: int) -> CubeValues:
    """Only this call gives both of the cube's equities. It loads the networks again, which doubles its time."""
    return _cube_values(position, _cube_decision(position, plies, with_rolls=False))


def search_each_roll(position: Position, plies: int) -> list[dict[str, Any]]:
    """Returns bgsage's branch for each roll of a roller who does not double."""
    return list(_cube_decision(position, plies, with_rolls=True)["details"]["nd"])


def glance_at_plays(position: Position, rolls: Sequence[Dice]) -> list[list[dict[str, Any]]]:
    """Returns each roll's plays at 1-ply, best first. A roll that cannot be played has none."""
    import bgbot_cpp

    asked = {**_conditions(position), "board": board_of(*position.sides)}
    asked["cube_owner"] = asked.pop("owner")
    found = bgbot_cpp.batch_checker_play(
        [{**asked, "die1": first, "die2": second} for first, second in rolls],
        _networks(),
        n_threads=1,
        jacoby=position.jacoby,
        beaver=False,
    )
    return [each["moves"] for each in found]


def roll_out(position: Position, seed: int) -> CubeValues:
    """Plays one batch of truncated games, starting before the roll."""
    _roller_out().set_seed(seed)
    found = _roller_out().cube_decision(board_of(*position.sides), **_conditions(position))
    return _cube_values(position, found)


def chances_of(figures: Sequence[float], roller: Side, opponent: Side) -> Chances:
    """The network can see a small gammon chance against a side that has borne a checker off, where there is none."""
    win, gammon, backgammon, gammon_lost, backgammon_lost = figures
    if opponent[OFF]:
        gammon = backgammon = 0.0
    if roller[OFF]:
        gammon_lost = backgammon_lost = 0.0
    return Chances(win, (gammon, gammon_lost), (backgammon, backgammon_lost))


def _cube_decision(position: Position, plies: int, *, with_rolls: bool) -> Any:
    import bgbot_cpp

    return bgbot_cpp.cube_decision_nply_unified(
        board_of(*position.sides),
        n_plies=plies,
        bearoff_db=_bear_offs(),
        incl_2ply_details=with_rolls,
        **_weights(),
        **_conditions(position),
    )


def _cube_values(position: Position, found: Any) -> CubeValues:
    return CubeValues(chances_of(found["probs"], *position.sides), found["equity_nd"], found["equity_dt"])


def _conditions(position: Position) -> dict[str, Any]:
    import bgbot_cpp

    ours, theirs = position.away or (0, 0)
    return {
        "cube_value": position.cube,
        "owner": getattr(bgbot_cpp.CubeOwner, _OWNERS[position.owner]),
        "away1": ours,
        "away2": theirs,
        "is_crawford": position.crawford,
        "jacoby": position.jacoby,
        "beaver": False,  # This makes double/take always a plain take.
    }


@cache
def _weights() -> dict[str, Any]:
    from bgsage.weights import default_weights

    weights = default_weights()
    return {
        "strategy_type": weights.strategy_type,
        "weight_paths": weights.weight_paths_list,
        "hidden_sizes": weights.hidden_sizes_list,
    }


@cache
def _bear_offs() -> Any:
    import bgbot_cpp
    from bgsage.weights import bearoff_db_path

    table = bgbot_cpp.BearoffDB()
    table.load(bearoff_db_path())
    return table


@cache
def _networks() -> Any:
    """Keeps what bgsage's own analyzer would load again at every call."""
    import bgbot_cpp

    return bgbot_cpp.BearoffStrategy(bgbot_cpp.create_strategy(**_weights()), _bear_offs())


@cache
def _roller_out() -> Any:
    """Has the settings of bgsage's `truncated2`, which cannot itself be run in batches."""
    import bgbot_cpp

    roller_out = bgbot_cpp.create_rollout(
        **_weights(),
        n_trials=TRIALS_IN_A_BATCH,
        truncation_depth=_TURNS_ROLLED_OUT,
        truncation_ply=2,
        decision_ply=2,
        late_threshold=1,  # Only the first play is made at `decision_ply`.
        late_ply=1,
        ultra_late_threshold=_NEVER,
        cube=bgbot_cpp.TrialEvalConfig(ply=2),
        cube_late=bgbot_cpp.TrialEvalConfig(ply=2),
    )
    bgbot_cpp.rollout_set_bearoff_db(roller_out, _bear_offs())
    return roller_out
