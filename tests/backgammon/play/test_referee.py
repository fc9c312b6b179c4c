import hashlib
import hmac
import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.backgammon import PositionError
from pippish.backgammon.files.mat_writer import write_mat
from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.game import Game
from pippish.backgammon.match import OPENING
from pippish.backgammon.play.acts import Act, Verb
from pippish.backgammon.play.by_checker import part_play
from pippish.backgammon.play.fair_dice import FairDice
from pippish.backgammon.play.opponent import Strength, choose
from pippish.backgammon.play.referee import Referee
from pippish.backgammon.play.typed import is_a_turn, read_act
from pippish.backgammon.plays import legal_plays, play_of
from pippish.backgammon.position import Colour, Offer, Owner
from tests.positions import boards, position

DICE = FairDice(bytes(range(32)), 1234)


def at_random(seed, length, start=None):
    """Plays a whole match, with doubles, passes and resignations."""
    chance, dice = random.Random(seed), FairDice(b"seed", seed)
    referee = Referee.of(length, start).then(None, dice)
    while not referee.winner:
        choices = referee.choices
        assert len(choices) > 1
        act = choices[chance.random() < 0.1] if choices[0].verb is not Verb.PLAY else chance.choice(choices)
        if (
            choices[0].verb is Verb.PLAY
            and referee.events[-1:]
            and referee.events[-1].act.verb is Verb.ROLL
            and chance.random() < 0.02
        ):
            act = Act(Verb.RESIGN, (chance.randint(1, 3),))
        referee = referee.then(act, dice)
    return referee, dice


@given(st.integers(0, 10**6), st.sampled_from([0, 1, 3, 5]))
@settings(max_examples=15)
def test_any_match_keeps_the_rules_and_replays_from_its_codes_and_its_file(seed, length):
    referee, dice = at_random(seed, length)
    assert Referee.of(length, codes=referee.codes) == referee
    assert referee.rolls == [dice.roll(number + 1) for number in range(len(referee.rolls))]
    games, score = referee.match.games, referee.match.score
    assert score == tuple(
        sum(game.result.points for game in games if game.result.winner is each) for each in Colour
    )
    assert min(score) < length <= max(score) or len(games) == 1
    crawford = [game for game in games if game.position.crawford]
    assert len(crawford) <= 1
    assert all(game.position.cube == 1 for game in crawford)
    if any(game.turns for game in games):
        read = read_match_file(
            "a.mat", write_mat(referee.match, ("A: 1", "B"), "2026-12-31", []).encode("utf-8")
        )[0]
        assert read.heading.score == score
        assert [turn.play for turn in read.turns if turn.play] == [
            turn.play for game in games for turn in game.turns if turn.play
        ]


@pytest.mark.parametrize("colour", list(Colour))
def test_a_game_from_a_position_ends_with_that_game_and_its_file_has_the_position(colour):
    start = replace(
        position("66554", "65443", away=(5, 7), cube=2, owner=Owner.ROLLER), colour=colour, offer=Offer.DOUBLE
    )
    referee, _ = at_random(1, start.match_length, start)
    assert len(referee.match.games) == 1
    first = read_match_file("a.mat", write_mat(referee.match, ("A", "B"), "2026-12-31", []).encode("utf-8"))[
        0
    ].turns[0]
    assert first.position == replace(start, offer=None)


def test_the_dice_follow_the_manuals_recipe_and_are_even():
    digest = hmac.digest(DICE.seed, b"7:1234", "sha256")
    assert DICE.roll(7) == tuple(byte % 6 + 1 for byte in digest if byte < 252)[:2]
    assert DICE.commitment == hashlib.sha256(DICE.seed).hexdigest()
    counts = Counter(map(DICE.roll, range(36_000)))
    assert (
        sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 67
    )  # Chi-squared, at one in a thousand.


@given(boards(), st.tuples(st.integers(1, 6), st.integers(1, 6)))
@settings(max_examples=40)
def test_one_checker_at_a_time_reaches_every_legal_play_and_no_other(board, dice):
    game = replace(board, dice=dice)
    assert part_play(game, play_of(game, [])).endings == set(legal_plays(game, dice))


def test_a_refused_resignation_cannot_be_offered_again_to_stop_the_clock():
    referee = Referee.of(3).then(None, DICE).then(Act(Verb.RESIGN, (1,)), DICE).then(Act(Verb.REFUSE), DICE)
    with pytest.raises(PositionError, match="just been refused"):
        referee.then(Act(Verb.RESIGN, (1,)), DICE)
    assert referee.then(Act(Verb.RESIGN, (2,)), DICE).then(Act(Verb.ACCEPT), DICE).match.score in (
        (0, 2),
        (2, 0),
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("13/7 9/8", "no checker to move from the 9"),
        ("13/12 13/7", "holds the 12 point"),
        ("13/7", "only part of 6-1"),
        ("13/8 6/4", "cannot move a checker 5"),
        ("6/off 6/5", "only once all your checkers are home"),
        ("7/13 8/7", "high numbers to low"),
        ("13/7(2)", "more than 6-1 allows"),
    ],
)
def test_an_illegal_play_is_told_its_cause(typed, cause):
    with pytest.raises(PositionError, match=cause):
        read_act(typed, Game(replace(OPENING, dice=(6, 1))))


def test_talk_is_not_taken_for_a_turn():
    assert all(
        map(
            is_a_turn,
            ["13/7 8/7", "Bar/22* 6/5", "6/off(2)", "13-7, 8-7", "Take!", "double", "24 to 18 and 13 to 11"],
        )
    )
    assert not any(map(is_a_turn, ["13/7?", "6-1", "I would take that", "nice 13/7", "lol"]))


@pytest.mark.parametrize(
    ("roller", "offered", "answer"),
    [([8] * 15, 1, Verb.REFUSE), ([8] * 15, 2, Verb.ACCEPT), ("66", 1, Verb.ACCEPT)],
)
def test_the_bot_accepts_only_a_resignation_that_is_enough(roller, offered, answer):
    game = Game(position(roller, "11")).resigned(Colour.WHITE, offered)
    assert choose(game, Strength.CASUAL, b"").verb is answer


@pytest.mark.parametrize(
    ("seed", "length", "line"), [(92, 5, r"Drops +Wins 4 points"), (184, 3, r"1\) 63: \?\?\? +Wins 3 points")]
)
def test_a_pass_and_an_early_resignation_are_written_as_gnubg_needs_them(seed, length, line):
    match = at_random(seed, length)[0].match
    assert re.search(line, write_mat(match, ("A", "B"), "2026-12-31", []))
