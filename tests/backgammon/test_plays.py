import random
import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Position
from pippish.backgammon.plays import legal_plays, legal_plays_leaving
from pippish.backgammon.position import BAR
from pippish.backgammon.typed.notation import read_play
from tests.outside import gnubg, needs_gnubg
from tests.positions import OPENING, boards, dice, position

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


def test_moves_from_one_point_are_written_with_the_shorter_first():
    assert {"13/10 13/9", "24/21 24/20"} <= notations(START, (4, 3))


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


@given(boards(), dice, st.data())
def test_the_quick_search_for_one_play_agrees_with_the_full_list(game, roll, data):
    plays = legal_plays(game, roll)
    target = data.draw(st.sampled_from(plays)).roller
    assert set(legal_plays_leaving(game, roll, target)) == {play for play in plays if play.roller == target}
