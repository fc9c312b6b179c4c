import pytest

from pippish.backgammon.score_guide import score_guide
from tests.positions import position

GAME = position("6", "6")


def test_money_has_the_textbook_figures():
    [level] = score_guide(GAME).levels
    assert level.gammon_values == (0.5, 0.5)
    assert level.doubles[0] == pytest.approx((0.5, 0.25, 0.2, 0.22), abs=1e-4)


def test_an_automatic_recube_lowers_the_trailers_take_point_and_delays_the_leaders_double():
    guide = score_guide(GAME.at_score((2, 4)))
    leader, trailer = guide.levels[0].doubles
    # From the table: 2a4a is 66.87%, 1a4a Crawford 81.44%, and 2a3a 59.95%.
    assert guide.match_chance == pytest.approx(0.6687, abs=1e-4)
    assert leader.dead_take_point == pytest.approx(0.1856 / 0.5, abs=1e-3)
    assert leader.live_take_point == pytest.approx(0.1856, abs=1e-3)
    assert leader.window_opens == pytest.approx(0.5995 / (0.5995 + 0.1856), abs=1e-3)
    assert trailer.live_take_point == trailer.dead_take_point
    assert guide.levels[1].gammon_values == pytest.approx((0, 1))


def test_the_crawford_game_has_no_cube():
    guide = score_guide(GAME.at_score((1, 2), crawford=True))
    assert [level.doubles for level in guide.levels] == [(None, None)]
    assert guide.match_chance == pytest.approx(0.6774, abs=1e-4)
