from dataclasses import replace

import pytest
from hypothesis import given

from pippish.backgammon import Position, find_positions
from pippish.backgammon.position import Colour, Offer
from tests.outside import needs_data, table
from tests.positions import OPENING, RACE, boards, games

START = Position.from_xgid(OPENING)


@given(games(boards()))
def test_a_gnubg_id_survives_a_round_trip(game):
    sorted_dice = game.dice and (max(game.dice), min(game.dice))
    expected = replace(
        game, beavers=False, cube_limit=1024, dice=sorted_dice, offer=game.offer and Offer.DOUBLE
    )
    assert [found.position for found in find_positions(f"see {game.to_gnubg_id()}.")] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "4HPwATDgc/ABMA:cAkAAAAAAAAE",
        "GNUbg ID: `4HPwATDgc/ABMA:cAkAAAAAAAAE`",
        "4HPwATDgc/ABMA cAkAAAAAAAAE",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\r\n                 Match ID   : cAkAAAAAAAAE\r\n +13-14-15",
        "**Position ID:** 4HPwATDgc/ABMA **Match ID:** cAkAAAAAAAAE",
        "ID de position: 4HPwATDgc/ABMA\nID de match   : cAkAAAAAAAAE",
        "ポジション ID\N{FULLWIDTH COLON}4HPwATDgc/ABMA\nマッチ ID\N{FULLWIDTH COLON}cAkAAAAAAAAE",
        "Position-ID: 4HPwATDgc/ABMA\nSpiel-ID: cAkAAAAAAAAE",
        "Position ID: <tt>4HPwATDgc/ABMA</tt> Match ID: <tt>cAkAAAAAAAAE</tt><br />",
        "Match ID: cAkAAAAAAAAE\nPosition ID: 4HPwATDgc/ABMA",
        "4HPwATDgc/ABMA\r\ncAkAAAAAAAAE",
        "`4HPwATDgc/ABMA` : `cAkAAAAAAAAE`",
        "INDEPENDENCE 4HPwATDgc/ABMA:cAkAAAAAAAAE",
        "https://example.org/4HPwATDgc%2FABMA%3AcAkAAAAAAAAE/",
    ],
)
def test_ways_to_post_a_gnubg_id(text):
    assert [found.position for found in find_positions(text)] == [START]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Position ID: 4HPwATDgc/ABMA", "needs its Match ID"),
        ("Position ID: 4HPwATDgc/ABM Match ID: cAkAAAAAAAAE", "14"),
        ("/////////////w:cAkAAAAAAAAE", "15 checkers"),
        ("8A4AAN8bAAAAAA:cAwAAAAAAAAE", "game is over"),
        ("the position id: unfortunately missing", None),
        ("recapitulating INDEPENDENCE", None),
        ("recapitulating\nAAAAAAAAAAAH", None),
    ],
)
def test_a_bad_gnubg_id_is_named(text, says):
    assert [says in found.fault for found in find_positions(text)] == ([True] if says else [])


@needs_data
def test_real_ids_are_the_same_in_both_formats():
    for row in table("real-xgids"):
        game = replace(Position.from_xgid(row["xgid"]), colour=Colour.WHITE)  # gnubg seats the roller so.
        assert row["gnubg_id"] in ("", game.to_gnubg_id())


@pytest.mark.parametrize("form", ["{0}\n{1}\n", "Match ID: {1}\nPosition ID: {0}\n", "ID: {0} ID: {1} "])
def test_in_a_list_each_id_keeps_its_own_partner(form):
    games = [START, replace(START.turned(), dice=(3, 1)), Position.from_xgid(RACE).at_score((3, 5))]
    text = "".join(form.format(*game.to_gnubg_id().split(":")) for game in games)
    assert [found.position for found in find_positions(text)] == games
