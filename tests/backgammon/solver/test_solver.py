import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.backgammon import Position, analyse, match_table
from pippish.backgammon.cube import CubeAction
from pippish.backgammon.dice import ways
from pippish.backgammon.json import as_json
from pippish.backgammon.position import Owner, points_of, side
from pippish.backgammon.solution import Basis
from pippish.backgammon.solver import (
    effective_pips,
    rank_plays,
    solve,
    solve_at_scores,
)
from pippish.backgammon.surveys import EVERY_CHARTED_SCORE, survey_rolls
from tests.backgammon import plain_solver
from tests.outside import gnubg, needs_gnubg
from tests.positions import RACE, games, position, races

OWNERS = {Owner.CENTRE: 0, Owner.ROLLER: 1, Owner.OPPONENT: -1}


def points(game):
    return [tuple(points_of(each)) for each in game.sides]


@given(races(6, 4), st.sampled_from(Owner))
@settings(max_examples=25)
def test_small_money_bear_offs_match_plain_recursion(game, owner):
    solution = solve(replace(game, owner=owner))
    assert solution.basis is Basis.EXACT
    assert solution.no_double == pytest.approx(
        plain_solver.money_hold(*points(game), OWNERS[owner]), abs=1e-4
    )
    assert 2 * solution.chances.win - 1 == pytest.approx(
        plain_solver.money_hold(*points(game), None), abs=1e-4
    )
    if owner is Owner.OPPONENT:
        assert solution.double_take is solution.double_pass is None
    else:
        assert solution.double_take == pytest.approx(2 * plain_solver.money_hold(*points(game), -1), abs=1e-4)


@pytest.mark.parametrize("away", [(2, 2), (2, 5), (5, 2), (3, 4), (7, 3), (25, 25)])
def test_small_match_bear_offs_match_plain_recursion(away):
    def chance(ours, theirs):
        return (
            float(ours <= 0)
            if min(ours, theirs) <= 0
            else match_table.chance_after((ours + 1, max(theirs, 2)), 1)
        )

    def symmetric(ours, theirs):
        return chance(ours, theirs) if theirs != 1 or ours <= 0 else 1 - chance(theirs, ours)

    game, hold = position("356", "246", away=away), plain_solver.match_hold(symmetric)
    won, lost = symmetric(away[0] - 1, away[1]), symmetric(away[0], away[1] - 1)
    expected = [
        (2 * hold(*points(game), away, *cube) - won - lost) / (won - lost) for cube in ((1, 0), (2, -1))
    ]
    assert (solve(game).no_double, solve(game).double_take) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("rolls", "wins", "initial", "redouble"),
    [
        (2, 86.1, "DOUBLE_PASS", "DOUBLE_PASS"), (3, 78.8, "DOUBLE_PASS", "DOUBLE_PASS"),
        (4, 74.5, "DOUBLE_TAKE", "DOUBLE_TAKE"), (5, 71.7, "DOUBLE_TAKE", "NO_DOUBLE"),
        (6, 69.8, "DOUBLE_TAKE", "NO_DOUBLE"), (7, 68.2, "DOUBLE_TAKE", "NO_DOUBLE"),
        (8, 67.0, "DOUBLE_TAKE", "NO_DOUBLE"),
    ],
)  # fmt: skip
def test_the_n_roll_table(rolls, wins, initial, redouble):
    aces = "1" * min(2 * rolls, 15)
    centred, owned = solve(position(aces, aces)), solve(position(aces, aces, cube=2, owner=Owner.ROLLER))
    assert round(100 * centred.chances.win, 1) == wins
    assert (centred.action.name, owned.action.name) == (initial, redouble)


@pytest.mark.parametrize("far", [(24,), (13, 18), (1, 9, 14), (2, 5, 12, 20), (7, 8, 8, 10)])
def test_the_epc_outside_home_is_within_a_twentieth_of_a_pip(far):
    assert effective_pips(side(far)) == pytest.approx(plain_solver.mean_rolls(far) * 49 / 6, abs=0.05)


def test_a_race_with_stragglers_matches_plain_recursion():
    game = position([3, 14], [2, 6, 9])
    assert solve(game).basis is Basis.SOLVED
    assert solve(game).no_double == pytest.approx(plain_solver.money_hold(*points(game), 0), abs=0.002)


@given(games(races()))
@settings(max_examples=30)
def test_swapping_seats_changes_no_answer(game):
    swapped = Position.from_xgid(replace(game, colour=game.colour.other).to_xgid())
    assert as_json(analyse(swapped)) == as_json(analyse(game))


def test_gammons_make_it_too_good_unless_the_jacoby_rule_stops_them():
    game = position("1111", [6] * 11 + [12] * 4)
    assert solve(game).chances.gammon[0] > 0.99
    assert solve(game).action is CubeAction.TOO_GOOD
    assert solve(replace(game, jacoby=True)).action is CubeAction.DOUBLE_PASS
    assert solve(game.at_score((1, 1))).no_double == pytest.approx(1)


def test_running_off_a_backgammon():
    """From the 23 point it takes 5 pips to leave the winner's home: all but 2-1, 3-1 and 1-1."""
    chances = solve(position([23] + [6] * 14, "1")).chances
    assert chances.gammon == pytest.approx((0, 35 / 36))  # Only 6-6 bears it off.
    assert chances.backgammon == pytest.approx((0, 5 / 36))


def test_a_side_in_danger_plays_to_save_the_gammon():
    game = position("134456666666668", "2")
    assert solve(game).chances.gammon[1] == pytest.approx(0)
    assert str(rank_plays(game, (2, 1)).plays[0].play) == "8/6 1/off"


def test_crawford_and_dead_cubes_have_no_double():
    game = Position.from_xgid(RACE)
    cubeless = 2 * solve(game.at_score((1, 1))).chances.win - 1
    for dead in (
        game.at_score((4, 1), crawford=True),
        replace(game.at_score((2, 2)), cube=2, owner=Owner.ROLLER),
    ):
        assert solve(dead).double_take is None
        assert solve(dead).no_double == pytest.approx(cubeless, abs=1e-4)


def test_after_crawford_the_trailer_doubles_and_the_leader_has_a_free_drop():
    assert solve(position("6655", "6655", away=(2, 1))).action is CubeAction.DOUBLE_PASS
    assert solve(position("6655", "6655", away=(3, 1))).action is CubeAction.DOUBLE_TAKE


def test_a_near_cube_limit_takes_away_the_recube():
    game = position("6655", "6655", cube=4, owner=Owner.ROLLER, cube_limit=8)
    assert solve(game).double_take == pytest.approx(2 * (2 * solve(game).chances.win - 1), abs=1e-4)


@pytest.mark.parametrize(
    "game", [position("2356", "1446"), position("2356", "1446", away=(3, 5)), position("1", "1")]
)
def test_the_best_plays_and_the_rolls_chart_average_to_the_equity(game):
    survey = survey_rolls(game)
    outcomes = survey.outcomes
    assert survey.solution.basis is Basis.EXACT
    for roll, outcome in outcomes.items():
        assert rank_plays(game, roll).plays[0].equity == pytest.approx(outcome.equity, abs=1e-4)
    average = sum(ways(roll) * outcome.equity for roll, outcome in outcomes.items()) / 36
    assert average == pytest.approx(solve(game).no_double, abs=2e-4)


def test_the_scores_chart_agrees_with_each_score_alone():
    game = Position.from_xgid(RACE)
    for away, solution in zip(EVERY_CHARTED_SCORE, solve_at_scores(game, EVERY_CHARTED_SCORE), strict=True):
        assert solution.double_take == pytest.approx(solve(game.at_score(away)).double_take, abs=1e-4)


def test_a_ranking_is_a_shortlist():
    ranking = rank_plays(position([3, 4, 5, 6, 7, 8, 9, 10, 11, 12], [6] * 6 + [9] * 4), (1, 1))
    assert len(ranking.plays) == 8
    assert ranking.loss(ranking.plays[0]) == 0 < ranking.loss(ranking.plays[-1])


@needs_gnubg
@pytest.mark.parametrize(
    "sides", [("444555556666666", "333445555666666"), ("112233445566123", "11223344556645")]
)
def test_full_home_boards_agree_with_gnubg(sides):
    game = position(*sides)
    printed = gnubg([f"set xgid {game.to_xgid()}", "hint"])
    assert solve(game).chances.win == pytest.approx(
        float(re.search(r"^\s+(0\.\d+) 0\.\d+", printed, re.MULTILINE)[1]), abs=0.003
    )


def test_late_plays_depend_on_the_opponent_at_a_score():
    solution = solve(Position.from_xgid("XGID=-----DC---------------bde-:0:0:-1:00:1:2:0:5:10"))
    assert solution.double_take == pytest.approx(1.019, abs=0.003)
    assert solution.chances.win == pytest.approx(0.7217, abs=0.0003)


@given(games(races(12, 15) | races(6, 15)))
@settings(max_examples=40)
def test_chances_are_possible_ones(game):
    analysis = analyse(game)
    for judged in analysis.ranking.plays if analysis.ranking else [analysis.solution]:
        for chances in (judged.chances, judged.chances.turned()):
            assert 0 <= chances.backgammon[0] <= chances.gammon[0] <= chances.win + 1e-9 <= 1 + 1e-9


@pytest.mark.parametrize(
    ("xgid", "natural"),
    [
        ("-BAABB-----------bababab--:0:0:1:34:0:0:0:0:10", "4/off 3/off"),
        ("-B-AAAB----------aac-bac--:0:0:1:35:0:0:0:0:10", "5/off 3/off"),
        ("--A--AA------------adaa-a-:1:1:1:65:0:0:0:0:10", "6/off 5/off"),
    ],
)
def test_where_plays_tie_the_natural_one_is_first(xgid, natural):
    assert str(analyse(Position.from_xgid(xgid)).ranking.plays[0].play) == natural
