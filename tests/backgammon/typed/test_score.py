import pytest

from pippish.backgammon import Position, PositionError
from pippish.backgammon.position import Owner
from pippish.backgammon.typed.score import with_cube, with_score
from tests.positions import RACE

GAME = Position.from_xgid(RACE)


@pytest.mark.parametrize(
    "text",
    [
        "3a5a",
        "3A 5A",
        "3a-5a",
        "3-away 5-away",
        "3 away vs 5 away",
        "-3 -5",
        "-3,-5",
        "−3:−5",
        "3-5 away",
        "4-2 to 7",
        "4–2/7",
    ],
)
def test_ways_to_type_a_score(text):
    assert with_score(GAME, text).away == (3, 5)


def test_special_scores():
    assert with_score(GAME, "4-2 to 7").score == (4, 2)
    assert with_score(GAME, "4a1a Crawford").crawford
    assert not with_score(GAME, "4a 1a post-Crawford").crawford
    assert with_score(GAME, "DMP").away == (1, 1)
    assert with_score(with_score(GAME, "2a2a"), "money").away is None


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("3-5", "could be"),
        ("1a4a", "post-crawford"),
        ("3a5a crawford", "1-away"),
        ("0a3a", "already won"),
        ("0a0a", "already won"),
        ("9-2 to 7", "already won"),
        ("soon", "3a5a"),
    ],
)
def test_a_doubtful_score_is_named(text, fault):
    with pytest.raises(PositionError, match=fault):
        with_score(GAME, text)


def test_a_held_cube_is_at_least_two():
    held = with_cube(GAME, Owner.ROLLER, None)
    assert (held.cube, with_cube(held, None, 8).owner, with_cube(held, Owner.CENTRE, None).cube) == (
        2,
        Owner.ROLLER,
        1,
    )
