"""A member's progress as a chart."""

from collections.abc import Sequence
from math import ceil

from ..pen import Pen
from ..png import png
from .colours import DARK, FAINT, INK, PAPER

_WIDTH, _HEIGHT = 1000, 620
_LEFT, _RIGHT, _TOP, _BOTTOM = 110, 960, 130, 520


def progress_png(ratings: Sequence[float], window: int) -> bytes:
    """Draws two or more running PRs, oldest first, each of which covers the last `window` answers or fewer."""
    step = 5 * ceil(max(*ratings, 1) / 20)
    pen = Pen(_WIDTH, _HEIGHT, PAPER, scale=2)
    pen.text((_WIDTH / 2, 50), f"PR over the last {window} answers: lower is better", 42, INK, bold=True)

    def y_of(rating: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * rating / (4 * step)

    for rating in range(0, 5 * step, step):
        pen.line([(_LEFT, y_of(rating)), (_RIGHT, y_of(rating))], FAINT, 3)
        pen.text((_LEFT - 20, y_of(rating)), str(rating), 38, INK, align="r")
    points = [
        (_LEFT + (_RIGHT - _LEFT) * n / (len(ratings) - 1), y_of(each)) for n, each in enumerate(ratings)
    ]
    pen.line(points, DARK, 8)
    pen.disc(points[-1], 14, DARK)
    pen.text((_LEFT, _BOTTOM + 55), f"{len(ratings) - 1} answers ago", 38, INK, align="l")
    pen.text((_RIGHT, _BOTTOM + 55), f"now {ratings[-1]:.1f}", 38, INK, align="r", bold=True)
    return png(pen.finish())
