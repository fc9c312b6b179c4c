"""The helpers are plain Python when they are not called from a kernel."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon.dice import ROLLS
from pippish.backgammon.position import points_of, side
from pippish.backgammon.solver.core.moves import list_plays, new_rows
from pippish.backgammon.solver.core.numbering import HOME_SIDES, keys_of, sides_of
from tests.backgammon import plain_solver


def sides(furthest, most=15):
    return st.lists(st.integers(1, furthest), min_size=1, max_size=most).map(side)


@given(sides(24) | sides(7))
def test_a_key_gives_its_side_back_and_home_comes_first(checkers):
    [key] = keys = keys_of([checkers])
    assert sides_of(keys) == [checkers]
    assert (key < HOME_SIDES) == (max(points_of(checkers)) <= 6)


@given(sides(24, 5) | sides(8, 6), st.sampled_from(ROLLS))
def test_every_legal_play_is_listed_and_lowers_the_key(checkers, roll):
    rows = new_rows().astype(np.int64)
    first, end = list_plays(np.array(checkers), ROLLS.index(roll), rows, True)
    listed = {(*row[:25], 0) for row in rows[first:end].tolist()}
    assert listed == set(map(side, plain_solver.plays(tuple(points_of(checkers)), *roll)))
    assert keys_of(list(listed)).max() < keys_of([checkers])[0]
