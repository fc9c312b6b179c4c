"""The route at a match score: the wins from the count, against that score's take point and doubling window."""

from typing import NamedTuple

from ..cube import risks_nothing, why_no_double
from ..match_table import covers
from ..position import HOME, Position, in_play, rearmost
from ..score_guide import gammonless_double
from . import koca
from .verdict import MethodName, Verdict

WINS_AT_THE_LAST_TAKE, WINS_FOR_A_PIP = 23, 2  # Percent.
FEW_CHECKERS = 8  # With no more than this, all home, a pip is worth twice as much.
_PIPS_FOR_TWO_ROLLS, _WINS_FOR_A_SECOND_MISS = 8, 3  # Each pip over the first adds the second, in percent.


class Points(NamedTuple):
    """These are in whole percent, as a player would remember them."""

    take: int  # The taker needs this many wins.
    window_opens: int  # The doubler's wins must be at least this, even on the last roll.
    double: int  # The doubler should have this many wins, if there are more turns to come.


USUAL = Points(take=22, window_opens=50, double=70)
FIRST_DOUBLES = range(2, 8)  # The lesson covers a centred cube with both players this far away.
_TAKE_POINT_THAT_MATTERS, _DOUBLING_POINT_THAT_MATTERS = (
    4,
    6,
)  # Smaller gaps are worth under two or three pips.


def remembered_points(position: Position) -> Points:
    """A player remembers the few first doubles that differ from the usual, and looks up every other score."""
    points = points_at(position)
    if position.cube > 1 or any(away not in FIRST_DOUBLES for away in position.away or ()):
        return points
    is_different = (
        abs(points.take - USUAL.take) >= _TAKE_POINT_THAT_MATTERS
        or abs(points.double - USUAL.double) >= _DOUBLING_POINT_THAT_MATTERS
    )
    return points if is_different else USUAL


def points_at(position: Position) -> Points:
    """Returns the points for the roller's double, which must be allowed."""
    double = gammonless_double(position, position.cube)
    assert double
    take, opens = round(100 * double.take_point), round(100 * double.window_opens)
    is_for_the_match = position.away is not None and max(position.away) <= 2 * position.cube
    if is_for_the_match or risks_nothing(position):  # Waiting gains nothing, as the cube ends there for both.
        return Points(take, opens, opens)
    closes = 100 - take
    return Points(take, opens, closes - (closes - opens) // 3)


def applies(position: Position) -> bool:
    return position.away is not None and covers(position) and not why_no_double(position)


def judge(position: Position, for_money: Verdict) -> Verdict:
    """Takes the route's verdict for money, and judges the cube as it stands at the position's score."""
    (roller, taker), points = position.names, remembered_points(position)
    if for_money.room is None:
        (wins, how), doubling_point = _takers_wins_by_koca(position), points.window_opens
    else:
        (wins, how), doubling_point = _takers_wins(position, for_money.room), points.double
    doubles = 100 - wins >= doubling_point
    window = f"{roller}'s doubling window is {points.window_opens}% to {100 - points.take}%"
    where = "All of it counts here" if doubling_point == points.window_opens else "Use its top third"
    score = "This score is close to money, so " if points is USUAL else "At this score "
    return Verdict(
        name=MethodName.AT_A_SCORE,
        title=for_money.title,
        count=f"{taker} has about {wins}% and needs {points.take}%; {roller} doubles from {doubling_point}%",
        working=(
            how,
            f"{score}{taker} needs {points.take}% to take.",
            f"{window}. {where}, from {doubling_point}%. {roller} has {100 - wins}%.",
        ),
        double=doubles,
        redouble=doubles,
        take=wins >= points.take,
        takers_wins=wins / 100,
    )


def _takers_wins(position: Position, room: int) -> tuple[int, str]:
    taker, roller = position.names[1], position.roller
    is_short = rearmost(roller) <= HOME and in_play(roller) <= FEW_CHECKERS
    for_a_pip = WINS_FOR_A_PIP * (2 if is_short else 1)
    wins = min(max(WINS_AT_THE_LAST_TAKE + for_a_pip * room, 0), 100)
    if not room:
        return wins, f"{taker} is at the last take, so wins about {wins}%."
    where = f"{abs(room)} {'over' if room < 0 else 'under'}"
    arithmetic = f"{WINS_AT_THE_LAST_TAKE} {'−' if room < 0 else '+'} {for_a_pip} × {abs(room)}"
    return wins, f"{taker} is {where} the last take, so wins about {arithmetic}, or {wins}%."


def _takers_wins_by_koca(position: Position) -> tuple[int, str]:
    roller, taker = position.names
    ours, theirs = (koca.WINNING_ROLLS[koca.written(each)] for each in position.sides)
    at_once = round(100 * (36 - ours) * theirs / 36**2)
    how = (
        f"{roller} misses and {taker} then finishes {36 - ours}/36 × {theirs}/36 of the time, or {at_once}%."
    )
    if position.pips[0] <= _PIPS_FOR_TWO_ROLLS or theirs == 36:
        return at_once, how
    later = _WINS_FOR_A_SECOND_MISS * (position.pips[0] - _PIPS_FOR_TWO_ROLLS)
    wins = min(at_once + later, 100)
    return wins, f"{how} Add {later} since {roller} may miss twice, for {wins}%."
