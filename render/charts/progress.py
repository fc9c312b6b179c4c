"""A member's progress as a chart."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from math import ceil

from ..colours import DARK, FAINT, INK, PAPER
from ..pen import Pen
from ..png import png

_WIDTH, _HEIGHT = 1000, 620
_LEFT, _RIGHT, _TOP, _BOTTOM = 110, 960, 130, 520
_DATE_WIDTH = 140


def progress_png(course: Sequence[tuple[float, float]], window: int) -> bytes:
    """Draws two or more times with the running PR at each, oldest first. A PR covers up to `window` answers."""
    ratings = [rating for _, rating in course]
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
    mark_days(
        pen, [x for x, _ in points], [datetime.fromtimestamp(at, UTC).date() for at, _ in course], _BOTTOM
    )
    pen.text((_RIGHT, _TOP - 30), f"now {ratings[-1]:.1f}", 38, INK, align="r", bold=True)
    return png(pen.finish())


def mark_days(pen: Pen, places: Sequence[float], days: Sequence[date], y: float) -> None:
    """Labels an axis whose entries are evenly spaced, so that each date marks its first entry."""
    free_from, labelled = 0.0, None
    for x, day in zip(places, days, strict=True):
        if day != labelled and x >= free_from:
            pen.line([(x, y), (x, y + 20)], INK, 3)
            pen.text((min(x, _WIDTH - _DATE_WIDTH / 2), y + 55), f"{day.day} {day:%b}", 38, INK)
            free_from = x + 1.3 * _DATE_WIDTH
        labelled = day
