"""Legal plays, shots, typed plays and GNU Backgammon IDs."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from pippish.backgammon import Position, PositionError, find_positions
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import BAR, Colour, Offer, points_of
from pippish.backgammon.shots import closed_points, entering_rolls, open_board_shots, shots
from pippish.backgammon.typed import read_checkers, read_play
from tests.outside import gnubg, needs_data, needs_gnubg, table
from tests.positions import OPENING, boards, dice, games, position

START = Position.from_xgid(OPENING)
THROWS = [(a, b) for a in range(1, 7) for b in range(1, 7)]


def notations(game, roll):
    return {str(play) for play in legal_plays(game, roll)}


def test_the_rules_of_play():
    assert len(legal_plays(START, (3, 1))) == 16
    assert notations(position([13], [13 + 5, 18, 23, 23]), (6, 5)) == {"13/8"}, "only the 5 can be played"
    assert notations(position([13], [23, 23]), (6, 5)) == {"13/7"}, "either can be played, so the higher must"
    assert notations(position([BAR, 6], [6, 6, 5, 5]), (6, 5)) == {"no move"}
    assert notations(position([BAR], [2, 4]), (2, 2)) == {"bar/23*/21*/17"}
    assert notations(position("6622", "1"), (6, 6)) == {"6/off(2) 2/off(2)"}
    assert notations(position([5], [21]), (6, 1)) == {"5/off", "5/4*/off"}, (
        "the last checker needs only one die"
    )
    assert notations(position("72", "1"), (6, 2)) == {"7/1 2/off", "7/off"}


def random_board(chance, furthest):
    ours = chance.choices(chance.sample(range(1, furthest + 1), 5), k=chance.randint(2, 15))
    free = [point for point in range(1, BAR) if BAR - point not in ours]
    return position(ours, chance.choices(chance.sample(free, 7), k=15))


@needs_gnubg
def test_legal_plays_are_those_of_gnubg():
    chance = random.Random(1)
    rolled = [
        replace(random_board(chance, furthest), dice=chance.choice(THROWS)) for furthest in (6, 8, 25) * 40
    ]
    commands = [line for game in rolled for line in (f"set xgid {game.to_xgid()}", "hint 9999", "show seed")]
    printed = gnubg(["set evaluation chequerplay evaluation plies 0", *commands]).split("seed")[:-1]
    for game, text in zip(rolled, printed, strict=True):
        listed = re.findall(r"-ply\s+(.+?)\s+(?:Eq\.|MWC)", text)
        ours = legal_plays(game, game.dice)
        assert len(listed) == len([play for play in ours if play.moves]), game.to_xgid()
        assert {read_play(each, game, game.dice) for each in listed} <= set(ours)
        assert len({read_play(each, game, game.dice) for each in listed}) == len(listed)


def brute_force_hits(game, throw):
    """Every order of every die, with no shortcut and none of the product's code."""

    def sequences(ours, theirs, dice):
        found = []
        for start in ({BAR} if BAR in ours else set(ours)) if dice else ():
            end = start - dice[0]
            if theirs.count(end) < 2 if end > 0 else max(ours) <= 6 and (end == 0 or start == max(ours)):
                left = list(ours)
                left.remove(start)
                for used, hits in sequences(
                    left + [end] * (end > 0), [each for each in theirs if each != end], dice[1:]
                ):
                    found.append((used + dice[0], hits | {end} if end > 0 and end in theirs else hits))
        return found or [(0, set())]

    theirs = [BAR - point for point in points_of(game.opponent) if point != BAR]
    orders = [throw * 2] if throw[0] == throw[1] else [throw, throw[::-1]]
    every = [each for order in orders for each in sequences(points_of(game.roller), theirs, order)]
    most = max(used for used, _ in every)
    return set().union(*(hits for used, hits in every if used == most))


@given(boards())
@settings(max_examples=80)
def test_shots_agree_with_brute_force(game):
    hits, found = [brute_force_hits(game, throw) for throw in THROWS], shots(game)
    assert found.at_any == sum(map(bool, hits))
    assert all(found.at(blot) == sum(blot in each for each in hits) for blot in found.by_blot)


def test_a_hit_that_would_leave_the_other_die_unplayable_is_no_shot():
    """With 6-1, bar/24* leaves no 6 to play, while bar/19 3/2 plays both."""
    blocked = position([BAR], [1, 7, 7, 6, 6, 8, 8])
    assert (6, 1) in shots(blocked).by_blot[24], "here the 1 is all that can be played"
    assert (6, 1) not in shots(position([BAR, 3], [1, 7, 7])).by_blot[24]


def test_the_articles_tables():
    expected = dict(enumerate([11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3], start=1)) | dict.fromkeys(
        [15, 16, 18, 20, 24], 1
    )
    assert [open_board_shots(away).at_any for away in range(1, 25)] == [
        expected.get(away, 0) for away in range(1, 25)
    ]
    assert [entering_rolls(closed, 1) for closed in range(7)] == [36, 35, 32, 27, 20, 11, 0]
    assert START.pips == (167, 167)


@pytest.mark.parametrize("on_bar", range(1, 6))
@pytest.mark.parametrize("closed", [0, 2, 5, 6])
def test_entering_agrees_with_the_move_generator(on_bar, closed):
    game = position([BAR] * on_bar, [*range(1, closed + 1)] * 2 + [9])
    entered = [on_bar - legal_plays(game, throw)[0].roller[BAR] for throw in THROWS]
    assert sum(map(bool, entered)) == entering_rolls(closed_points(game), 1)
    assert entered.count(on_bar) == entering_rolls(closed, on_bar)


@given(boards(), dice)
def test_a_play_is_read_back_from_its_notation(game, roll):
    for play in legal_plays(game, roll)[:10]:
        assert not play.moves or read_play(str(play), game, roll) == play


@pytest.mark.parametrize(
    "text", ["13/7 8/7", "8/7, 13/7.", "13-7 8-7", "`13 / 7  8 / 7`", "13→7 8→7", "13/7* 8/7"]
)
def test_ways_to_type_a_play(text):
    assert str(read_play(text, START, (6, 1))) == "13/7 8/7"


@pytest.mark.parametrize(
    ("text", "says"), [("13/7", "not a legal play of 6-1"), ("run", "Write the play"), ("99/93", "Write")]
)
def test_a_bad_play_is_named(text, says):
    with pytest.raises(PositionError, match=says):
        read_play(text, START, (6, 1))


def test_a_play_that_must_hit_somewhere_must_say_where():
    with pytest.raises(PositionError, match="say where it hits"):
        read_play("13/6", position([13], [13, 18]), (6, 1))


def test_ways_to_type_checkers():
    assert (
        len({read_checkers(text) for text in ("6654", "6 6 5 4", "6,6,5,4", "4-5-6-6", " [6, 6, 5, 4] ")})
        == 1
    )
    for text, says in (
        ("6 10", "no 0 point"),
        ("6x3", "one digit"),
        ("", "one digit"),
        ("1" * 16, "16 checkers"),
    ):
        with pytest.raises(PositionError, match=says):
            read_checkers(text)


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
    ],
)
def test_a_bad_gnubg_id_is_named(text, says):
    assert [says in found.fault for found in find_positions(text)] == [True] * bool(says)


@needs_data
def test_real_ids_are_the_same_in_both_formats():
    for row in table("real-xgids"):
        game = replace(Position.from_xgid(row["xgid"]), colour=Colour.WHITE)  # gnubg seats the roller so.
        assert row["gnubg_id"] in ("", game.to_gnubg_id())
