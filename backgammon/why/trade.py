"""Splits the gap between two plays into wins and gammons either way."""

from enum import Enum, auto
from typing import NamedTuple

from ..match_table import worth
from ..position import Position
from ..solution import RankedPlay


class Stake(Enum):
    WINS = auto()
    GAMMONS_WON = auto()
    GAMMONS_LOST = auto()


class Part(NamedTuple):
    stake: Stake
    worth: float  # The better play gains this much equity here. It is negative where the worse play gains.
    more_often: float = 0.0  # The worse play has this much more chance of that result.


def trade(position: Position, better: RankedPlay, worse: RankedPlay, *, cube: int) -> list[Part]:
    """Returns the parts of the gap, the better play's largest gain first. Results are valued at this `cube`.

    What they leave over is the cube's doing, and is never given as a reason.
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
    return sorted(parts, key=lambda part: -part.worth)
