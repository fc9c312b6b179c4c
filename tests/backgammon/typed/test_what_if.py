from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Offer, Owner, Position, PositionError
from pippish.backgammon.ids.play_code import read_play_code, write_play_code
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.typed.named_plays import UnsettledPlayError
from pippish.backgammon.typed.notation import written
from pippish.backgammon.typed.what_if import Change
from tests.positions import OPENING, boards, dice

START = Position.from_xgid(OPENING)


def typed(play="", *, is_made=True, **fields):
    change = Change.typed(START, **fields)
    return change.with_play(play, START, is_made=is_made) if play else change


def test_a_play_shows_its_own_roll_and_passes_the_turn():
    after = typed(play="8/5 6/5").applied_to(START).after
    assert (after.names[0], after.pips, after.dice) == ("Black", (167, 163), None)
    assert typed(play="8/5 6/5", is_made=False).applied_to(START).after.dice == (3, 1)


def test_half_a_play_is_completed_by_a_judge_who_sees_only_plays_that_leave_it_standing():
    change, offered = typed(dice="43", play="13/10", is_made=False), []
    with pytest.raises(UnsettledPlayError):
        change.applied_to(START)
    [named] = change.applied_to(START, lambda _, plays: offered.extend(plays) or plays[-1]).named
    assert set(map(str, offered)) == {"24/20 13/10", "13/10 13/9", "13/10 8/4", "13/10 6/2"}
    assert (named.play, written(named.part.legs)) == (offered[-1], "13/10")


@given(boards(), dice)
def test_a_play_survives_its_code(board, roll):
    game = replace(board, dice=roll)
    for play in legal_plays(game, roll)[:30]:
        read = read_play_code(game, write_play_code(game, play))
        assert (read, read.moves) == (play, play.moves)


def test_a_roll_after_a_double_follows_the_take():
    after = typed(dice="65").applied_to(replace(START, offer=Offer.DOUBLE)).after
    assert (after.cube, after.owner, after.offer) == (2, Owner.OPPONENT, None)


@pytest.mark.parametrize("text", ["6/5, black -13", "White 6 / 5; b remove 13", "w 6-5 and black 13/off"])
def test_each_side_is_edited_by_its_own_points(text):
    assert typed(checkers=text).applied_to(START).after.pips == (166, 154)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"checkers": "+6"}, "more than 15"),
        ({"checkers": "black 24/5(3)"}, "only 2 on its 24"),
        ({"checkers": "13/12"}, "same point"),
        ({"checkers": "13/40"}, "no 40 point"),
        ({"cube": "white 3"}, "power of 2"),
        ({"dice": "7 1"}, "two dice"),
        ({"play": "13/6"}, "More than one roll"),
    ],
)
def test_a_bad_change_names_its_fault(change, says):
    with pytest.raises(PositionError, match=says):
        typed(**change).applied_to(START)


@given(
    st.sampled_from(["checkers", "score", "cube", "dice", "play"]),
    st.text("white black/+-(2)1350²*", max_size=14),
)
def test_any_typing_gives_a_position_or_a_sentence(field, text):
    try:
        sentence = f"{typed(**{field: text}).applied_to(START).after.to_xgid()}."
    except PositionError as fault:
        sentence = str(fault)
    assert sentence.endswith(".")
