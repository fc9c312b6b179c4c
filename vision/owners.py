"""Splits the piles between the two sides by colour alone, since no two styles agree on colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from .counting import Pile
from .grid import Floats

# Shadows and glints change a checker's brightness more than its hue, so hue is given more weight.
_TO_BRIGHTNESS_AND_HUE = np.array([(0.3, 0.59, 0.11), (0.8, -0.8, 0), (0.35, 0.35, -0.7)]).T
_LEAST_DIFFERENCE = 14


@dataclass(frozen=True, slots=True)
class Owners:
    """The two sides' colours, as brightness and hue. The lighter side is called White."""

    black: Floats
    white: Floats

    @classmethod
    def of(cls, piles: list[Pile]) -> Self | None:
        """Returns None unless the piles have two colours."""
        seen = np.array([pile.colour @ _TO_BRIGHTNESS_AND_HUE for pile in piles if pile.odds[0] < 0.5])
        if len(seen) < 2:
            return None
        pair = min(combinations(seen, 2), key=lambda two: _distances(seen, two).min(axis=1).sum())
        if np.linalg.norm(pair[0] - pair[1]) < _LEAST_DIFFERENCE:
            return None
        return cls(*sorted(pair, key=lambda colour: colour[0]))

    def white_odds(self, colours: Sequence[Floats]) -> Floats:
        """Returns the odds that each of these RGB colours is White's."""
        to_black, to_white = _distances(
            np.array(colours) @ _TO_BRIGHTNESS_AND_HUE, (self.black, self.white)
        ).T
        odds: Floats = (1 + np.tanh(5 * (to_black - to_white) / np.linalg.norm(self.white - self.black))) / 2
        return odds


def _distances(colours: Floats, others: Sequence[Floats]) -> Floats:
    distances: Floats = np.linalg.norm(colours[:, None] - np.array(others), axis=2)
    return distances
