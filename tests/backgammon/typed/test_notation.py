import pytest
from hypothesis import given

from pippish.backgammon import Position, PositionError
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import points_of
from pippish.backgammon.typed.notation import read_checkers, read_play
from tests.positions import OPENING, boards, dice, position

START = Position.from_xgid(OPENING)


@given(boards(), dice)
def test_a_play_is_read_back_from_its_notation(game, roll):
    for play in legal_plays(game, roll)[:10]:
        assert not play.moves or read_play(str(play), game, roll) == play


def test_a_play_that_must_hit_somewhere_must_say_where():
    with pytest.raises(PositionError, match="say where it hits"):
        read_play("13/6", position([13], [13, 18]), (6, 1))


@pytest.mark.parametrize(
    "text",
    [
        "13/7 8/7",
        "8/7, 13/7.",
        "13-7 8-7",
        "`13 / 7  8 / 7`",
        "13→7 8→7",
        "13/7* 8/7",
        "61: 13/7 8/7",
        "1-6 13/7 8/7",
        "6-1: 13—7; 8−7",
        "||13/7 8/7||",
        "**13/7 8/7!?**",
        "13 to 7 and 8 to 7",
        "13->7 & 8->7",
    ],
)
def test_ways_to_type_a_play(text):
    assert str(read_play(text, START, (6, 1))) == "13/7 8/7"


def test_ways_to_type_checkers():
    assert (
        len({read_checkers(text) for text in ("6654", "6 6 5 4", "6,6,5,4", "4-5-6-6", " [6, 6, 5, 4] ")})
        == 1
    )
    assert [points_of(read_checkers(text)) for text in ("6 12", "10", "12", "66 55")] == [
        [6, 12], [10], [1, 2], [5, 5, 6, 6],
    ]  # fmt: skip
    for text, says in (
        ("6 0", "no 0 point"),
        ("22 11", "2 checkers or 4"),
        ("6654 10", "separate them all"),
        ("6x3", "each checker"),
        ("", "each checker"),
        ("1" * 16, "16 checkers"),
    ):
        with pytest.raises(PositionError, match=says):
            read_checkers(text)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("13/7", "not a legal play of 6-1"),
        ("run", "Write the play"),
        ("99/93", "Write"),
        ("42: 8/4 6/4", "is of 4-2, but the dice are 6-1"),
        ("no move", "not a legal play"),
    ],
)
def test_a_bad_play_is_named(text, says):
    with pytest.raises(PositionError, match=says):
        read_play(text, START, (6, 1))


def test_a_first_move_that_looks_like_the_dice_is_a_move():
    assert str(read_play("6-3 8-2", START, (6, 3))) == "8/2 6/3"


@pytest.mark.parametrize("text", ["no move", "Can't move.", "65: cannot move", "No legal play!"])
def test_no_move(text):
    assert not read_play(text, position([25], [6, 6, 5, 5]), (6, 5)).moves


@pytest.mark.parametrize(
    ("text", "blots", "play"),
    [
        ("13/5", [18], "13/5"),
        ("13/5*", [18], "13/7*/5"),
        ("13/5*", [18, 20], "13/5*"),
        ("13/7*/5*", [18, 20], "13/7*/5*"),
    ],
)
def test_a_star_is_honoured(text, blots, play):
    assert str(read_play(text, position([13], blots), (6, 2))) == play


def test_checkers_that_go_the_same_way_are_counted_although_only_one_hits():
    game = position([8, 8, 6, 6], [20])
    assert str(read_play("8/5* 8/5 6/3(2)", game, (3, 3))) == "8/5*(2) 6/3(2)"
