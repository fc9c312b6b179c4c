"""How likely a side's checkers are to stand as they do in a real game, before any picture is seen."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..backgammon.position import BAR, CHECKERS, HOME
from .grid import Coordinates
from .networks import WEIGHTS
from .outputs import COUNTS

CheckerCounts = NDArray[np.int_]

# These weigh a side's number of checkers against the 15 that it has before it bears off.
_BEARING_OFF = 0.5
_HIT_WHILE_BEARING_OFF = 0.03
_MOST_HIT = 3
_SHORT_FOR_NO_REASON = 0.001


def odds_of_the_total(sides: CheckerCounts) -> Coordinates:
    """Weighs the number of checkers on the board. Each row of `sides` runs from the 1 point to the bar."""
    totals, outside = sides.sum(axis=1), sides[:, HOME:].sum(axis=1)
    return np.select(
        [(totals > CHECKERS) | (totals == 0), totals == CHECKERS, outside == 0, outside <= _MOST_HIT],
        [0, 1, _BEARING_OFF, _HIT_WHILE_BEARING_OFF],
        _SHORT_FOR_NO_REASON,
    )


def log_odds_of_the_places(sides: CheckerCounts) -> Coordinates:
    """Says how usual each side's points are, as if each point were filled without regard to the others."""
    by_stage = _log_odds_of_each_count()[:, np.arange(BAR), sides.clip(max=CHECKERS)].sum(axis=2)
    log_odds: Coordinates = np.logaddexp(*by_stage)
    return log_odds


@cache
def _log_odds_of_each_count() -> Coordinates:
    tally = np.loadtxt(WEIGHTS / "habits.tsv").reshape(2, BAR, COUNTS) + 0.5
    log_odds: Coordinates = np.log(tally / tally.sum(axis=2, keepdims=True))
    return log_odds
