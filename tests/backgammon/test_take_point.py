from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Owner, Position, analyse
from tests.positions import position, races


@pytest.mark.parametrize(("away", "point"), [((2, 2), 0.3226), ((4, 2), 0.1989), ((3, 3), 0.3017)])
def test_on_the_last_roll_it_is_the_dead_cube_take_point(away, point):
    assert analyse(position("6", "1", away=away)).take_point == pytest.approx(point, abs=1e-4)


@pytest.mark.parametrize("opponent", ["6655", "666666666"])
def test_an_automatic_redouble_is_counted_however_few_the_wins(opponent):
    assert analyse(position("5544", opponent, away=(2, 4))).take_point == pytest.approx(0.1856, abs=0.002)


def test_recubes_make_a_take_of_what_a_dead_cube_would_pass():
    analysis = analyse(Position.from_xgid("XGID=---BDCB------------bceb---:0:0:1:00:3:0:0:6:10"))
    assert analysis.solution.action.takes
    assert analysis.take_point < 1 - analysis.solution.chances.win < 0.278


@given(races(8, 15), st.tuples(st.integers(3, 9), st.integers(1, 9)), st.booleans())
def test_it_never_contradicts_the_verdict(race, away, redouble):
    game = replace(race, cube=2, owner=Owner.ROLLER) if redouble else race
    analysis = analyse(game.at_score(away))
    solution = analysis.solution
    assert 0 <= analysis.take_point <= 1
    if not solution.taking_is_close:
        assert solution.action.takes == (1 - solution.chances.win >= analysis.take_point)
