from dataclasses import replace

import pytest
from hypothesis import given

from pippish.backgammon import Position, PositionError
from pippish.backgammon.position import BAR, Colour, Offer, Owner
from tests.positions import RACE, boards, games, position

BOARD = "-----DC---------------bde-"


@given(games(boards()))
def test_an_id_survives_a_round_trip(game):
    assert Position.from_xgid(game.to_xgid()) == game


def test_every_field_is_turned_to_the_roller():
    text = "XGID=aa----E-C---eE---c-d----AA:2:1:-1:36:4:2:0:7:8"
    game = Position.from_xgid(text)
    assert (game.colour, game.owner, game.cube, game.dice) == (Colour.BLACK, Owner.OPPONENT, 4, (3, 6))
    assert (game.away, game.off, game.pips) == ((5, 3), (1, 0), (162, 168))
    assert game.roller[BAR] == game.opponent[BAR] == 1
    assert game.to_xgid() == text


@pytest.mark.parametrize(
    ("rules", "jacoby", "beavers"), [(0, False, False), (1, True, False), (2, False, True)]
)
def test_money_rules(rules, jacoby, beavers):
    game = Position.from_xgid(f"{BOARD}:0:0:1:00:9:0:{rules}:0:10")
    assert (game.away, game.jacoby, game.beavers) == (None, jacoby, beavers)


def test_crawford_is_only_where_someone_is_one_away():
    assert Position.from_xgid(f"{BOARD}:0:0:1:00:6:0:1:7:10").crawford
    assert not Position.from_xgid(f"{BOARD}:0:0:1:00:6:0:0:7:10").crawford
    assert not Position.from_xgid(f"{BOARD}:0:0:1:00:2:0:1:7:10").crawford


def test_a_double_that_names_the_taker_is_read_as_the_owners():
    game = Position.from_xgid(f"{BOARD}:1:-1:1:D:0:0:0:0:10")
    assert (game.colour, game.owner, game.offer, game.named_taker) == (
        Colour.BLACK,
        Owner.ROLLER,
        Offer.DOUBLE,
        True,
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{BOARD}:0:0:1", "cut short"),
        (f"{BOARD}:0:0:0:00:0:0:0:0:10", "turn"),
        (f"{BOARD}:0:0:1:07:0:0:0:0:10", "dice"),
        (f"{BOARD}:{'9' * 5000}:0:1:00:0:0:0:0:10", "cube"),
        (f"{BOARD}:0:0:1:00:-1:0:0:0:10", "score"),
        (f"{BOARD}:0:0:1:00:7:0:0:7:10", "already won"),
        (f"{BOARD}:0:0:1:00:6:0:3:7:10", "Crawford"),
        (f"A{BOARD[1:]}:0:0:1:00:0:0:0:0:10", "other player's bar"),
        (f"-7{BOARD[2:]}:0:0:1:00:0:0:0:0:10", "Character 2"),
        (f"-Z{BOARD[2:]}:0:0:1:00:0:0:0:0:10", "White has 33 checkers"),
        (f"{'-' * 26}:0:0:1:00:0:0:0:0:10", "empty"),
    ],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(PositionError, match=fault):
        Position.from_xgid(text)


def test_an_illegal_position_cannot_be_built():
    with pytest.raises(PositionError, match="same point"):
        position([20], [5])
    with pytest.raises(PositionError, match="power of 2"):
        replace(Position.from_xgid(RACE), cube=3)


@pytest.mark.parametrize(
    ("ours", "theirs", "contact"), [(12, 12, False), (13, 13, True), (25, 1, True), (23, 1, False)]
)
def test_contact(ours, theirs, contact):
    assert position([ours], [theirs]).contact == contact
