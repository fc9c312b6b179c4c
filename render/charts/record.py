"""A player's matches as a chart: their PR for checkers and cube, over each match's luck and result."""

from collections.abc import Sequence
from datetime import date
from math import ceil

from pippish.backgammon.matches.record import Performance, totals_of

from ..colours import COLD, DARK, FAINT, HOT, INK, PAPER
from ..pen import Pen
from ..png import png
from .progress import mark_days

MOST_CHARTED = 60
_WINDOW = 10  # Each PR covers up to this many matches.
_WIDTH, _HEIGHT = 1000, 960
_LEFT, _RIGHT = 110, 970
_PR_TOP, _PR_BOTTOM = 150, 480
_LUCK_TOP, _LUCK_BOTTOM = 630, 860
_RESULT_INKS = {True: COLD, False: HOT, None: "#aab2bd"}


def record_png(performances: Sequence[Performance]) -> bytes:
    """Draws the latest of two or more matches, which come oldest first."""
    charted = range(max(len(performances) - MOST_CHARTED, 0), len(performances))
    pitch = (_RIGHT - _LEFT) / len(charted)
    places = [_LEFT + pitch * (number + 0.5) for number in range(len(charted))]
    totals = [totals_of(performances[max(last + 1 - _WINDOW, 0) : last + 1]) for last in charted]
    pen = Pen(_WIDTH, _HEIGHT, PAPER, scale=2)
    pen.text((_WIDTH / 2, 44), f"PR over the last {_WINDOW} matches: lower is better", 40, INK, bold=True)
    _draw_ratings(pen, places, [each.checkers.pr for each in totals], [each.cube.pr for each in totals])
    _draw_luck(pen, places, performances[charted.start :], min(0.35 * pitch, 30))
    mark_days(
        pen, places, [date.fromisoformat(performances[number].day) for number in charted], _LUCK_BOTTOM + 8
    )
    return png(pen.finish())


def _draw_ratings(
    pen: Pen, places: list[float], checkers: list[float | None], cube: list[float | None]
) -> None:
    step = ceil(max([1, *filter(None, checkers + cube)]) / 4)

    def y_of(rating: float) -> float:
        return _PR_BOTTOM - (_PR_BOTTOM - _PR_TOP) * rating / (4 * step)

    for rating in range(0, 5 * step, step):
        pen.line([(_LEFT, y_of(rating)), (_RIGHT, y_of(rating))], FAINT, 3)
        pen.text((_LEFT - 20, y_of(rating)), str(rating), 38, INK, align="r")
    for label, ratings, ink, width, left in (
        ("Cube", cube, "#d99000", 5, 580),
        ("Checkers", checkers, DARK, 9, 240),
    ):
        points = [(x, y_of(rating)) for x, rating in zip(places, ratings, strict=True) if rating is not None]
        if points:
            pen.line(points, ink, width)
            pen.disc(points[-1], 12, ink)
        pen.line([(left, 105), (left + 60, 105)], ink, width)
        pen.text((left + 76, 105), label, 38, INK, align="l")


def _draw_luck(pen: Pen, places: list[float], performances: Sequence[Performance], half_width: float) -> None:
    pen.text((_LEFT, 570), "Net luck by match", 40, INK, align="l", bold=True)
    for label, won, left in (("Won", True, 620), ("Lost", False, 810)):
        pen.box((left, 552, left + 36, 588), _RESULT_INKS[won])
        pen.text((left + 50, 570), label, 38, INK, align="l")
    reach, level = (
        ceil(max(1, *(abs(each.luck or 0) for each in performances))),
        (_LUCK_TOP + _LUCK_BOTTOM) / 2,
    )
    for y, label in ((_LUCK_TOP, f"+{reach}"), (level, "0"), (_LUCK_BOTTOM, f"-{reach}")):
        pen.line([(_LEFT, y), (_RIGHT, y)], FAINT, 3)
        pen.text((_LEFT - 20, y), label, 38, INK, align="r")
    for x, performance in zip(places, performances, strict=True):
        end = level - (level - _LUCK_TOP) * (performance.luck or 0) / reach
        pen.box(
            (x - half_width, min(level, end) - 2, x + half_width, max(level, end) + 2),
            _RESULT_INKS[performance.won],
        )
