"""The score guide: a match score's take points, doubling windows and gammon values, whatever the checkers."""

from dataclasses import dataclass
from typing import NamedTuple

from .match_table import FURTHEST, chance_now, covers, worth
from .position import Position, PositionError

_MONEY_RECUBES_END_AT = 2**12  # By then the live take point has settled.
_RECUBE_EFFICIENCY = 0.6  # This is usual in a race, and makes the take point 22% for money.


class Window(NamedTuple):
    """One player's double, with no gammons. The window is in their own winning chances."""

    window_opens: float
    dead_take_point: float  # The taker needs this with no recube.
    live_take_point: float  # They need this if their recube always comes at the perfect moment.
    take_point: float  # They need this in a real race, where the recube is seldom perfect.

    @property
    def window_closes(self) -> float:
        return 1 - self.take_point


class CubeLevel(NamedTuple):
    """The cube at one value, and each player's double to the next value. Pairs are for the two players."""

    cube: int
    gammon_values: tuple[float, float]
    doubles: tuple[Window | None, Window | None]  # A player for whom the cube is dead has None.


@dataclass(frozen=True, slots=True)
class ScoreGuide:
    position: Position  # Only its score counts.
    match_chance: float | None  # This is the first player's, or None for money.
    levels: tuple[CubeLevel, ...]


def score_guide(position: Position) -> ScoreGuide:
    """Builds the guide, up to the first cube that neither player can turn. Raises PositionError beyond the table."""
    if not covers(position):
        raise PositionError(f"The match table stops at {FURTHEST}-away.")
    if not position.away:
        return ScoreGuide(position, None, (_level(position, 1),))
    levels = [_level(position, 1)]
    while any(levels[-1].doubles) and 2 * levels[-1].cube < max(position.away):
        levels.append(_level(position, 2 * levels[-1].cube))
    return ScoreGuide(position, chance_now(position.away, crawford=position.crawford), tuple(levels))


def _level(position: Position, cube: int) -> CubeLevel:
    other = position.turned()
    gammon_values = _gammon_value(position, cube), _gammon_value(other, cube)
    return CubeLevel(cube, gammon_values, (gammonless_double(position, cube), gammonless_double(other, cube)))


def _gammon_value(winner: Position, cube: int) -> float:
    """Returns what a gammon adds, as a share of the swing from losing to winning."""
    return (worth(winner, 2 * cube) - worth(winner, cube)) / (worth(winner, cube) - worth(winner, -cube))


def _can_double(doubler: Position, cube: int) -> bool:
    if not doubler.away:
        return cube < _MONEY_RECUBES_END_AT
    return doubler.away[0] > cube and not doubler.crawford


def gammonless_double(doubler: Position, cube: int) -> Window | None:
    """Describes the roller's double from this value of the cube, or returns None if the cube is dead for them."""
    if not _can_double(doubler, cube):
        return None
    cash, won, lost = worth(doubler, cube), worth(doubler, 2 * cube), worth(doubler, -2 * cube)
    dead = (won - cash) / (won - lost)
    recube = gammonless_double(doubler.turned(), 2 * cube)
    live = dead * (1 - recube.live_take_point) if recube else dead
    take_point = dead - _RECUBE_EFFICIENCY * (dead - live)
    if recube and not _can_double(doubler, 2 * cube):
        # The taker has nothing to lose, and sends the cube back at once.
        lost = worth(doubler, -4 * cube)
        take_point = live
    risk = worth(doubler, -cube) - lost
    return Window(risk / (risk + won - cash), dead, live, take_point)
