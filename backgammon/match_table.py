"""Match winning chances from Neil Kazaross's XG2 table."""

from functools import cache
from importlib.resources import files

from .position import Position

FURTHEST = 25


@cache
def _rows() -> dict[str, list[float]]:
    lines = files(__package__).joinpath("kazaross-xg2.tsv").read_text(encoding="utf-8").splitlines()
    cells = (line.split("\t") for line in lines if not line.startswith("#"))
    return {label: [float(cell) for cell in row] for label, *row in cells}


def covers(position: Position) -> bool:
    return max(position.away or (0,)) <= FURTHEST


def chance_now(away: tuple[int, int], *, crawford: bool) -> float:
    """Returns the first player's chance of winning the match, at the start of this game."""
    if 1 in away and not crawford:
        return chance_after(away, 0)
    return _rows()[str(away[0])][away[1] - 1]


def chance_after(away: tuple[int, int], points: int) -> float:
    """Returns the first player's match winning chance after they win `points`, or lose them if negative."""
    ours, theirs = away[0] - max(points, 0), away[1] + min(points, 0)
    if ours <= 0 or theirs <= 0:
        return float(ours <= 0)
    if 1 in away:  # This game is the Crawford game or a later one, so the next has a cube.
        return _rows()["PC"][ours - 1] if theirs == 1 else 1 - _rows()["PC"][theirs - 1]
    return _rows()[str(ours)][theirs - 1]


def worth(position: Position, points: int) -> float:
    """Returns the roller's equity after winning `points` (negative for a loss). A single game at this cube is ±1."""
    if not position.away:
        return points / position.cube
    won, lost = chance_after(position.away, position.cube), chance_after(position.away, -position.cube)
    return (2 * chance_after(position.away, points) - won - lost) / (won - lost)
