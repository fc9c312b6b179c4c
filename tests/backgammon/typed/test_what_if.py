from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Offer, Owner, Position, PositionError
from pippish.backgammon.typed.follow_up import read_follow_up
from pippish.backgammon.typed.what_if import Change
from tests.positions import OPENING

START = Position.from_xgid(OPENING)


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("what about a 6-5?", Change(dice="6-5")),
        ("And at 3 away 5 away", Change(score="3 away 5 away")),
        ("at 1a4a crawford?", Change(score="1a4a crawford")),
        ("after 61: 13/7 8/7", Change(dice="61", play="61: 13/7 8/7")),
        ("24-23 13-10", Change(play="24-23 13-10", makes_play=False)),
        ("Money", Change(score="money")),
        ("for money?", Change(score="money")),
        ("what if black owns the cube", Change(cube="black owns the cube")),
        ("centred cube", Change(cube="centred cube")),
        ("`13/7 8/7`", Change(play="13/7 8/7", makes_play=False)),
        ("after bar/22*, 6/5?", Change(play="bar/22*, 6/5")),
    ],
)
def test_follow_ups(words, change):
    assert read_follow_up(words) == change


@pytest.mark.parametrize(
    "chat",
    [
        "",
        "white",
        "and?",
        "thanks",
        "I lost money",
        "70",
        "65% seems high",
        "3-7",
        "7-3",
        "50/50",
        "10/10",
        "1/2",
        "white has 15",
    ],
)
def test_chat_is_no_follow_up(chat):
    assert read_follow_up(chat) is None


def test_a_play_shows_its_own_roll_and_passes_the_turn():
    after = Change(play="8/5 6/5").applied_to(START).after
    assert (after.names[0], after.pips, after.dice) == ("Black", (167, 163), None)
    assert Change(play="8/5 6/5", makes_play=False).applied_to(START).after.dice == (3, 1)


def test_a_roll_after_a_double_follows_the_take():
    after = Change(dice="65").applied_to(replace(START, offer=Offer.DOUBLE)).after
    assert (after.cube, after.owner, after.offer) == (2, Owner.OPPONENT, None)


@pytest.mark.parametrize("text", ["6/5, black -13", "White 6 / 5; b remove 13", "w 6-5 and black 13/off"])
def test_each_side_is_edited_by_its_own_points(text):
    assert Change(checkers=text).applied_to(START).after.pips == (166, 154)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (Change(checkers="+6"), "more than 15"),
        (Change(checkers="black 24/5(3)"), "only 2 on its 24"),
        (Change(checkers="13/12"), "same point"),
        (Change(checkers="13/40"), "no 40 point"),
        (Change(cube="white 3"), "power of 2"),
        (Change(dice="7 1"), "two dice"),
        (Change(play="13/6"), "More than one roll"),
    ],
)
def test_a_bad_change_names_its_fault(change, says):
    with pytest.raises(PositionError, match=says):
        change.applied_to(START)


@given(
    st.sampled_from(["checkers", "score", "cube", "dice", "play"]),
    st.text("white black/+-(2)1350²*", max_size=14),
)
def test_any_typing_gives_a_position_or_a_sentence(field, text):
    try:
        sentence = f"{Change(**{field: text}).applied_to(START).after.to_xgid()}."
    except PositionError as fault:
        sentence = str(fault)
    assert sentence.endswith(".")
