"""What there is to see in one side's checkers. `ours` and `theirs` are each numbered from their own home."""

from itertools import groupby

from ..dice import ROLLS
from ..plays import legal_plays
from ..position import BAR, HOME, MIDPOINT, Dice, Position, Side, rearmost
from ..shots import shots_that_matter

FIRST_BACK_POINT = 18  # This is the opponent's bar point.
THEIR_HOME = BAR - HOME  # This is its first point.
LAST_BUILDER = 11  # From further back, a checker bears on no home point directly.
WORTH_MAKING = (3, 4, 5, 6, 7)


def home_points(ours: Side) -> int:
    return sum(count > 1 for count in ours[1 : HOME + 1])


def home_blots(ours: Side) -> int:
    return ours[1 : HOME + 1].count(1)


def anchors(ours: Side) -> list[int]:
    """Lists them with the most advanced first."""
    return [point for point in range(FIRST_BACK_POINT, BAR) if ours[point] > 1]


def back_checkers(ours: Side) -> int:
    return sum(ours[FIRST_BACK_POINT:])


def in_the_zone(ours: Side) -> int:
    return sum(ours[1 : LAST_BUILDER + 1])


def out_of_play(ours: Side) -> int:
    """Counts the checkers on the 1 point, and the spares on the 2 point."""
    return ours[1] + max(ours[2] - 2, 0)


def prime(ours: Side, theirs: Side) -> range:
    """Returns the longest row of made points that an opposing checker must still get past."""
    rows = groupby(range(BAR - rearmost(theirs) + 1, MIDPOINT), key=lambda point: ours[point] > 1)
    longest = max((list(row) for is_made, row in rows if is_made), key=len, default=[])
    return range(longest[0], longest[-1] + 1) if longest else range(0)


def behind(row: range, theirs: Side) -> int:
    """Counts the opposing checkers that must still get past these points."""
    return sum(theirs[BAR - row.start + 1 :])


def rolls_that_leave_a_shot(ours: Side, theirs: Side) -> list[Dice]:
    """Lists the rolls that cannot be played safely, if the other side's checkers stay where they are."""
    position = Position(ours, theirs)
    return [roll for roll in ROLLS if all(map(shots_that_matter, legal_plays(position, roll)))]


def rolls_that_make_a_point(ours: Side, theirs: Side) -> list[Dice]:
    """Lists the rolls that can make another good point, without giving one up."""

    def good_points(checkers: Side) -> int:
        return sum(checkers[point] > 1 for point in WORTH_MAKING)

    position = Position(ours, theirs)
    return [
        roll
        for roll in ROLLS
        if any(good_points(play.roller) > good_points(ours) for play in legal_plays(position, roll))
    ]


def rolls_that_get_out(ours: Side, theirs: Side) -> list[Dice]:
    """Lists the rolls that can take a back checker into the outfield."""
    position = Position(ours, theirs)
    return [
        roll
        for roll in ROLLS
        if any(back_checkers(play.roller) < back_checkers(ours) for play in legal_plays(position, roll))
    ]
