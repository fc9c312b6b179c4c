"""Splits the gap between two plays into wins, gammons either way, and the cube's value."""

from enum import Enum, auto
from typing import NamedTuple

from ..cube import why_no_double
from ..match_table import worth
from ..position import Position
from ..solution import RankedPlay


class Stake(Enum):
    WINS = auto()
    GAMMONS_WON = auto()
    GAMMONS_LOST = auto()
    CUBE = auto()


class Part(NamedTuple):
    stake: Stake
    worth: float  # The better play gains this much equity here. It is negative where the worse play gains.
    more_often: float = 0.0  # The worse play has this much more chance of that result. It is 0 for the cube.


def trade(position: Position, better: RankedPlay, worse: RankedPlay, *, cube: int) -> list[Part]:
    """Returns the parts of the gap, the better play's largest gain first. Results are valued at this `cube`.

    The cube's value is whatever the cubeless results leave over. It is left out if neither player can double.
    """
    ours, theirs = better.chances, worse.chances
    swing = worth(position, cube) - worth(position, -cube)
    parts = [Part(Stake.WINS, swing * (ours.win - theirs.win), theirs.win - ours.win)]
    for stake, side, sign in ((Stake.GAMMONS_WON, 0, 1), (Stake.GAMMONS_LOST, 1, -1)):
        single, gammon, backgammon = (worth(position, sign * points * cube) for points in (1, 2, 3))
        more_gammons = theirs.gammon[side] - ours.gammon[side]
        more_backgammons = theirs.backgammon[side] - ours.backgammon[side]
        gain = more_gammons * (single - gammon) + more_backgammons * (gammon - backgammon)
        parts.append(Part(stake, gain, more_gammons))
    if not why_no_double(position) or not why_no_double(position.turned()):
        parts.append(Part(Stake.CUBE, better.equity - worse.equity - sum(part.worth for part in parts)))
    return sorted(parts, key=lambda part: -part.worth)
