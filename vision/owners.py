"""Splits the piles between the two sides by colour alone, since no two styles agree on colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from .counting import Pile
from .grid import POINTS, Coordinates

# Shadows and glints change a checker's brightness more than its hue, so hue is given more weight.
_TO_BRIGHTNESS_AND_HUE = np.array([(0.3, 0.59, 0.11), (0.8, -0.8, 0), (0.35, 0.35, -0.7)]).T
_LEAST_DIFFERENCE = 14
_USUAL_VARIATION = 0.15  # This is a share of the difference between the two sides.
# A see-through checker takes its colour from its point, so on a point a strange colour says less.
_LEAST_ON_A_POINT, _LEAST_ON_THE_BAR = 0.03, 0.0001


@dataclass(frozen=True, slots=True)
class Owners:
    """The two sides' colours, as brightness and hue. The lighter side is called White."""

    black: Coordinates
    white: Coordinates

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

    def white_odds(self, colours: Sequence[Coordinates]) -> Coordinates:
        """Returns the odds that each of these RGB colours is White's."""
        to_black, to_white = _distances(
            np.array(colours) @ _TO_BRIGHTNESS_AND_HUE, (self.black, self.white)
        ).T
        odds: Coordinates = (
            1 + np.tanh(5 * (to_black - to_white) / np.linalg.norm(self.white - self.black))
        ) / 2
        return odds

    def without_strangers(self, piles: list[Pile]) -> list[Pile]:
        """Doubts a lone checker whose colour is like no stack's, since it may be a hinge or a hint at a play."""
        stacks = [
            pile.colour @ _TO_BRIGHTNESS_AND_HUE for pile in piles[:POINTS] if pile.odds[2:].sum() > 0.9
        ]
        colours = np.array([pile.colour for pile in piles]) @ _TO_BRIGHTNESS_AND_HUE
        nearest = _distances(colours, [self.black, self.white, *stacks]).min(axis=1)
        excess = (nearest / np.linalg.norm(self.white - self.black) - _USUAL_VARIATION).clip(min=0)
        least = np.where(np.arange(len(piles)) < POINTS, _LEAST_ON_A_POINT, _LEAST_ON_THE_BAR)
        weights = np.exp(-((excess / 0.08) ** 2)).clip(min=least)
        return [
            pile.weighed(weight) if weight < 1 else pile for pile, weight in zip(piles, weights, strict=True)
        ]


def _distances(colours: Coordinates, others: Sequence[Coordinates]) -> Coordinates:
    distances: Coordinates = np.linalg.norm(colours[:, None] - np.array(others), axis=2)
    return distances
