"""Choosing a board from what was seen on each point."""

import numpy as np

from pippish.backgammon import Colour
from pippish.vision.counting import Pile
from pippish.vision.decoding import Direction, decode

# These run from left to right, the top row first. White's are positive.
OPENING = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]
BEAR_OFF = [*[0] * 6, -1, 0, -2, -2, 0, -3, *[0] * 6, 2, 0, 1, 1, 4, 0]


def decoded(counts, doubts=None):
    """`doubts` gives the odds of each count for some of the piles."""
    odds = np.eye(16)[np.abs(counts)]
    for pile, by_count in (doubts or {}).items():
        odds[pile] = [by_count.get(count, 0) for count in range(16)]
    return decode([Pile(each, np.zeros(3)) for each in odds], np.greater(counts, 0).astype(float))


def test_a_plain_board_has_no_doubts():
    board = decoded(OPENING)
    assert board.direction == Direction(Colour.WHITE, home_on_left=False)
    assert (board.counts[6], board.counts[1], board.doubtful) == (5, -2, [])
    assert board.confidence > 0.99


def test_the_rule_of_fifteen_mends_a_count_and_still_marks_it():
    board = decoded(OPENING, {18: {4: 0.7, 5: 0.3}})
    assert (board.counts[6], board.doubtful) == (5, [6])


def test_nothing_checks_a_count_in_a_bear_off_so_it_stays_in_doubt():
    board = decoded(BEAR_OFF, {22: {4: 0.7, 5: 0.3}})
    assert (board.counts[2], board.doubtful) == (4, [2])
    assert board.confidence < 0.75


def test_too_many_checkers_and_long_nardi_are_no_position():
    assert decoded([8, *OPENING[1:]]) is None
    assert decoded([*[0] * 10, -3, -12, 13, 2, *[0] * 10]) is None
