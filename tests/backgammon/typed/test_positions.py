from dataclasses import replace

import pytest

from pippish.backgammon import Colour, Position, PositionError
from pippish.backgammon.typed.positions import read_typed
from tests.positions import OPENING, position

AFTER_31 = Position.from_xgid("XGID=-b---BD-B---eE---c-e----B-:0:0:-1:62:0:0:0:0:10")


@pytest.mark.parametrize(
    "text",
    [
        "start 31: 8/5 6/5, 62",
        "Opening 3-1: 8-5, 6-5; 6-2",
        "start 31 8/5 6/5 62",
        "`start: 31: 8/5 6/5\n62`",
    ],
)
def test_an_opening_leaves_its_last_roll_to_play(text):
    assert read_typed(text) == AFTER_31


def test_an_opening_goes_on_turn_by_turn():
    assert read_typed("start") == Position.from_xgid(OPENING)
    game = read_typed("start 21: 13/11 6/5, 43: 24/20* 13/10, 11: bar/24 8/7(2) 6/5*")
    assert (game.names[0], game.dice, game.roller[25], game.pips) == ("Black", None, 1, (165, 180))


@pytest.mark.parametrize(
    "text",
    [
        "white 24(2) 13(5) 8(3) 6(5), black 24(2) 13(5) 8(3) 6(5)",
        "24x2 13x5 8x3 6x5 v 24×2, 13×5, 8×3, 6×5",
        "White: 2 on 24, 5 on the 13, 3 on 8 and 5 on 6\nBlack: 24 24 13(5) 8 8 8 6(5)",
    ],
)
def test_checkers_with_contact(text):
    assert read_typed(text) == Position.from_xgid(OPENING)


def test_the_first_side_is_on_roll_unless_the_other_has_the_dice():
    assert read_typed("black 6654, white bar 3") == position("6654", [25, 3], colour=Colour.BLACK)
    assert read_typed("black 66 white 55, white to play 21") == replace(position("55", "66"), dice=(2, 1))


@pytest.mark.parametrize("text", ["79 v 86", "79-86", "79 86 pips", "pips: 79 vs. 86"])
def test_pip_counts(text):
    assert read_typed(text) == (79, 86)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("start 31: 8/5 6/5, 62: 24/18 13/10", "In turn 2, Black's 6-2: that is not a legal play"),
        ("start 13/7 8/7", "dice before each play"),
        ("66 v 55", "could be pips or checkers"),
        ("10 v 12 pips", "start at 19"),
        ("white 6(16), black 6", "White has 16 checkers"),
        ("white 26(2), black 6", "no 26 point"),
        ("white 19(2), black 6(2)", "same point"),
    ],
)
def test_a_mistake_is_named(text, says):
    with pytest.raises(PositionError, match=says):
        read_typed(text)


@pytest.mark.parametrize("text", ["", "hello", "start the match", "white wins, black loses", "me v you", "7"])
def test_other_text_is_no_position(text):
    assert read_typed(text) is None
