"""A chart of how a match swung, with each error shown in the colour of the player who made it."""

from bisect import bisect_left
from itertools import groupby
from math import ceil

from pippish.backgammon.matches.review import BLUNDER, Review

from ..colours import DARK, FAINT, INK, PAPER
from ..pen import Pen, Point
from ..png import png

_WIDTH, _HEIGHT = 1000, 680
_LEFT, _RIGHT, _TOP, _BOTTOM = 130, 975, 110, 520
_KEY = 632
_ROOM_FOR_A_NUMBER = 44
_MOST_ERRORS = 30
_FILLS = (PAPER, INK)


def course_png(review: Review) -> bytes:
    """Draws the course of a match, which must have at least two moments."""
    course = review.course
    reach = ceil(max(1, *(abs(each.standing) for each in course)))
    lowest, highest = (-reach, reach) if review.in_points else (0, 1)
    pen = Pen(_WIDTH, _HEIGHT, PAPER, scale=2)
    title = "White's lead in points" if review.in_points else "White's chance in the match"
    pen.text((_WIDTH / 2, 48), title, 44, INK, bold=True)

    def point(index: int) -> Point:
        height = (course[index].standing - lowest) / (highest - lowest)
        return _LEFT + (_RIGHT - _LEFT) * index / (len(course) - 1), _BOTTOM - (_BOTTOM - _TOP) * height

    points = [point(index) for index in range(len(course))]
    _draw_games(pen, [moment.game for moment in course], points)
    labels = (str(lowest), "0", f"+{highest}") if review.in_points else ("0%", "50%", "100%")
    for y, label in zip((_BOTTOM, (_BOTTOM + _TOP) / 2, _TOP), labels, strict=True):
        pen.line([(_LEFT, y), (_RIGHT, y)], "#aab2bd", 2)
        pen.text((_LEFT - 16, y), label, 38, INK, align="r")
    pen.line(points, DARK, 5)
    for error in review.errors[:_MOST_ERRORS]:
        index = bisect_left(
            course, (error.turn.game, error.turn.move), key=lambda each: (each.game, each.move)
        )
        _draw_error(
            pen, points[min(index, len(points) - 1)], error.turn.player, blunder=error.loss >= BLUNDER
        )
    _draw_key(pen)
    return png(pen.finish())


def _draw_key(pen: Pen) -> None:
    for player, (left, label) in enumerate(((40, "White's error"), (360, "Black's error"))):
        _draw_error(pen, (left, _KEY), player, blunder=False)
        pen.text((left + 24, _KEY), label, 38, INK, align="l")
    for player, left in enumerate((710, 756)):
        _draw_error(pen, (left, _KEY), player, blunder=True)
    pen.text((790, _KEY), "Blunder", 38, INK, align="l")


def _draw_games(pen: Pen, games: list[int], points: list[Point]) -> None:
    pen.text((_LEFT - 16, _BOTTOM + 48), "game", 36, INK, align="r")
    start = 0
    for place, (game, moments) in enumerate(groupby(games)):
        end = start + len(list(moments))
        left, right = points[start][0], points[min(end, len(points) - 1)][0]
        if place % 2:
            pen.box((left, _TOP, right, _BOTTOM), FAINT)
        if right - left >= _ROOM_FOR_A_NUMBER:
            pen.text(((left + right) / 2, _BOTTOM + 48), str(game), 38, INK)
        start = end


def _draw_error(pen: Pen, at: Point, player: int, *, blunder: bool) -> None:
    pen.disc(at, 19 if blunder else 10, _FILLS[player], INK, 4 if blunder else 3)
