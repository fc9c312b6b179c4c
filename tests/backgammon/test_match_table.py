import pytest

from pippish.backgammon import match_table


@pytest.mark.parametrize(
    ("away", "point"), [((2, 2), 0.3226), ((2, 4), 0.1856), ((4, 2), 0.1989), ((3, 3), 0.3017)]
)
def test_take_points(away, point):
    assert match_table.take_point(away, 1) == pytest.approx(point, abs=1e-4)
