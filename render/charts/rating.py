"""A player's rating, match by match."""

from collections.abc import Sequence
from math import ceil, floor

from ..colours import DARK, FAINT, INK, PAPER
from ..pen import Pen
from ..png import png

_WIDTH, _HEIGHT = 1000, 560
_LEFT, _RIGHT, _TOP, _BOTTOM = 140, 960, 120, 510


def rating_png(ratings: Sequence[float]) -> bytes:
    """Draws two or more ratings, oldest first."""
    step = 25 * ceil(max(max(ratings) - min(ratings), 1) / 100)
    lowest, highest = step * floor(min(ratings) / step), step * (floor(max(ratings) / step) + 1)
    pen = Pen(_WIDTH, _HEIGHT, PAPER, scale=2)
    pen.text((_WIDTH / 2, 50), f"Rating, match by match: now {ratings[-1]:.0f}", 42, INK, bold=True)

    def y_of(rating: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - lowest) / (highest - lowest)

    for rating in range(lowest, highest + 1, step):
        pen.line([(_LEFT, y_of(rating)), (_RIGHT, y_of(rating))], FAINT, 3)
        pen.text((_LEFT - 20, y_of(rating)), str(rating), 38, INK, align="r")
    points = [
        (_LEFT + (_RIGHT - _LEFT) * place / (len(ratings) - 1), y_of(each))
        for place, each in enumerate(ratings)
    ]
    pen.line(points, DARK, 8)
    pen.disc(points[-1], 14, DARK)
    return png(pen.finish())
