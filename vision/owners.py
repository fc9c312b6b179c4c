"""Splits the piles between the two sides by colour alone, since no two styles agree on colours."""

from itertools import combinations

import numpy as np

from .counting import Pile
from .grid import Floats

# Shadows and glints change a checker's brightness more than its hue, so hue is given more weight.
_TO_BRIGHTNESS_AND_HUE = np.array([(0.3, 0.59, 0.11), (0.8, -0.8, 0), (0.35, 0.35, -0.7)]).T
_LEAST_DIFFERENCE = 14


def lighter_side_odds(piles: list[Pile]) -> Floats | None:
    """Returns the odds that each pile is the lighter side's, or None if the piles have only one colour."""
    colours = np.array([pile.colour for pile in piles]) @ _TO_BRIGHTNESS_AND_HUE
    seen = colours[[pile.odds[0] < 0.5 for pile in piles]]
    if len(seen) < 2:
        return None
    pair = min(combinations(seen, 2), key=lambda two: _distances(seen, np.array(two)).min(axis=1).sum())
    darker, lighter = sorted(pair, key=lambda colour: colour[0])
    difference = np.linalg.norm(lighter - darker)
    if difference < _LEAST_DIFFERENCE:
        return None
    to_darker, to_lighter = _distances(colours, np.array([darker, lighter])).T
    odds: Floats = (1 + np.tanh(5 * (to_darker - to_lighter) / difference)) / 2
    return odds


def _distances(colours: Floats, others: Floats) -> Floats:
    distances: Floats = np.linalg.norm(colours[:, None] - others, axis=2)
    return distances
