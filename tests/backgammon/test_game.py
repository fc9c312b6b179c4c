import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.backgammon import PositionError
from pippish.backgammon.game import Action, Game, Result, Win
from pippish.backgammon.match import OPENING, Match
from pippish.backgammon.position import Colour, Owner, side

WHITE, BLACK = Colour.WHITE, Colour.BLACK


def won(match, winner, points):
    return match.after(match.next_game().awarded(Result(winner, points)))


def test_the_higher_die_starts_and_nobody_doubles_first():
    game = Match.to(5).next_game()
    assert (game.to_act, game.legal_actions) == (None, {Action.ROLL})
    assert (game.rolled((5, 2)).to_act, game.rolled((2, 5)).to_act) == (WHITE, BLACK)
    with pytest.raises(PositionError):
        game.rolled((3, 3))


def test_a_take_gives_the_cube_away_and_a_pass_loses_its_old_value():
    doubled = Game(OPENING).doubled()
    assert (doubled.to_act, doubled.legal_actions) == (BLACK, {Action.TAKE, Action.PASS})
    assert doubled.passed().result == Result(WHITE, 1)
    taken = doubled.taken()
    assert (taken.to_act, taken.position.cube, taken.position.owner) == (WHITE, 2, Owner.OPPONENT)
    with pytest.raises(PositionError):
        taken.doubled()


def test_a_play_must_be_of_the_dice():
    game = Game(OPENING).rolled((3, 1))
    with pytest.raises(PositionError):
        game.played(Game(OPENING).rolled((6, 5)).legal_plays[0])


@pytest.mark.parametrize(("losers_points", "points"), [([6] * 14, 2), ([6] * 15, 4), ([6] * 14 + [24], 6)])
def test_the_last_checker_wins_the_cube_times_the_kind_of_win(losers_points, points):
    position = replace(OPENING, roller=side([2]), opponent=side(losers_points), cube=2, owner=Owner.ROLLER)
    game = Game(position).rolled((6, 5))
    assert game.played(game.legal_plays[0]).result == Result(WHITE, points)


def test_a_resignation_waits_for_its_answer():
    game = Game(OPENING).doubled().taken()
    offered = game.resigned(WHITE, Win.GAMMON)
    assert (offered.to_act, offered.legal_actions) == (BLACK, frozenset())
    assert offered.resignation_answered(accepts=False) == game
    assert offered.resignation_answered(accepts=True).result == Result(BLACK, 4)


def test_jacoby_makes_an_undoubled_gammon_one_point():
    offered = Game(replace(OPENING, jacoby=True)).resigned(WHITE, Win.GAMMON)
    assert offered.resignation_answered(accepts=True).result == Result(BLACK, 1)


def test_the_crawford_game_comes_once():
    at_match_point = won(Match.to(5), BLACK, 4)
    assert Action.DOUBLE not in at_match_point.next_game(WHITE).legal_actions
    afterwards = won(at_match_point, WHITE, 1)
    assert Action.DOUBLE in afterwards.next_game(WHITE).legal_actions
    assert not won(afterwards, WHITE, 2).next_game().position.crawford
    assert won(afterwards, BLACK, 2).winner is BLACK
    with pytest.raises(PositionError, match="over"):
        won(afterwards, BLACK, 2).next_game()


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_any_legal_actions_end_a_match_with_the_sum_of_its_games(seed):
    chance, match = random.Random(seed), Match.to(3)
    while not match.winner:
        game = match.next_game().rolled(tuple(chance.sample(range(1, 7), 2)))
        while not game.result:
            game = after_any_action(game, chance)
        match = match.after(game)
    results = [game.result for game in match.games]
    assert match.score == tuple(
        sum(points for winner, points in results if winner is each) for each in (WHITE, BLACK)
    )
    assert sum(game.position.crawford for game in match.games) <= 1


def after_any_action(game, chance):
    action = chance.choice(sorted(game.legal_actions))
    if action is Action.ROLL:
        return game.rolled((chance.randint(1, 6), chance.randint(1, 6)))
    if action is Action.PLAY:
        return game.played(chance.choice(game.legal_plays))
    return {Action.DOUBLE: game.doubled, Action.TAKE: game.taken, Action.PASS: game.passed}[action]()
