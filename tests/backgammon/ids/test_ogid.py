from dataclasses import replace

import pytest
from hypothesis import given

from pippish.backgammon import Offer, Position, find_positions
from tests.backgammon.ids.test_finder import positions_in
from tests.outside import needs_data, table
from tests.positions import RACE, boards, games

OGID = "jjjkkkk:11111222233:N0N::W:C:0:0:0:0"
POSITION = replace(Position.from_xgid(RACE), jacoby=False, beavers=False)


def test_the_colour_is_who_acted_last():
    assert (Position.from_ogid(OGID), POSITION.to_ogid()) == (POSITION, OGID)
    assert Position.from_ogid("jjjkkkk:11111222233:N0O::B:D:0:0:0:0") == replace(POSITION, offer=Offer.DOUBLE)


@given(games(boards()))
def test_what_is_written_is_found_again(game):
    dice = game.dice and (max(game.dice), min(game.dice))
    kept = replace(
        game, jacoby=False, beavers=False, cube_limit=1024, dice=dice, offer=game.offer and Offer.DOUBLE
    )
    assert positions_in(f"Is {game.to_ogid()} right?") == [kept]


@pytest.mark.parametrize(
    "text",
    [
        f"OGID={OGID}",
        f"ogid: `{OGID}`.",
        f"OGID:{OGID}",
        f"{OGID}: take?",
        f"https://example.org/board/{OGID.replace(':', '%3A')}/",
        "kjkjkjk:32121212131:N0N::W:C",
        "jjjkkkk:11111222233:?0N::W:C:0:0:0:0:15",
    ],
)
def test_as_it_is_pasted(text):
    assert positions_in(text) == [POSITION]


def test_a_colour_that_became_an_emoji():
    assert positions_in("jjjkkkk:11111222233:N0N:\N{NEGATIVE SQUARED LATIN CAPITAL LETTER B}C:0:0:0:0") == [
        POSITION.turned()
    ]


@pytest.mark.parametrize(
    ("ogid", "says"),
    [
        ("jjjkkkk:11111222233:N0N:71:W:R:0:0:0:0", "dice"),
        ("jjjkkkz:11111222233:N0N::W:C:0:0:0:0", "from a to p"),
        ("jjjkkkp:11111222233:N0N::W:C:0:0:0:0", "other player's bar"),
        ("jjjkkkk:1111111111111111:N0N::W:C:0:0:0:0", "16 checkers"),
        ("jjjkkkk:11111222233:N0N::W:C:7:0:7:0", "already won"),
        ("jjj:111:N0N::W:C:0:0:0:0:3", "variant"),
        ("OGID=jjjkkkk:11111222233", "cut short"),
        ("OGID=jjjkkkk:11111222233:X0N::W:C:0:0:0:0", "cube"),
    ],
)
def test_a_fault_is_named(ogid, says):
    [found] = find_positions(ogid)
    assert says in found.fault


@needs_data
def test_the_real_pairs():
    for row in table("ogids"):
        assert Position.from_ogid(row["ogid"]).to_xgid().split(":")[:9] == row["xgid"].split(":")[:9]
