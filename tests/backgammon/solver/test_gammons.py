import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.backgammon import Basis, CubeAction, Owner, Position, analyse
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import points_of
from pippish.backgammon.solver import rank_plays, solve, solve_closely
from pippish.backgammon.solver.graphs import FINE
from pippish.backgammon.surveys import survey_rolls
from tests.backgammon import plain_solver
from tests.positions import dice, position


def losers(furthest):
    """Puts fifteen checkers on few points, which keeps plain recursion quick."""
    home = st.lists(st.integers(1, 6), min_size=1, max_size=3)
    outside = st.lists(st.integers(7, furthest), max_size=3)
    return st.builds(lambda home, outside: (outside + home * 15)[:15], home, outside)


@given(losers(22), st.sampled_from(["1", "22", "111", "122"]))
@settings(max_examples=25)
def test_the_last_turns_match_plain_recursion(loser, winner):
    game = position(winner, loser, cube=2, owner=Owner.OPPONENT)
    solution = solve(game)
    expected = plain_solver.points_lost(tuple(sorted(loser)), tuple(points_of(game.roller)))
    assert solution.basis is Basis.EXACT
    assert solution.no_double == pytest.approx(expected, abs=1e-5)
    assert 1 + solution.chances.gammon[0] + solution.chances.backgammon[0] == pytest.approx(
        expected, abs=1e-5
    )


@pytest.mark.parametrize("rearmost", [[13, 12, 6], [14, 7, 6, 6], [12, 9, 8], [18, 11, 5, 5]])
def test_a_spare_above_a_gap_counts_with_two_turns_left(rearmost):
    loser = (rearmost + [1] * 15)[:15]
    game = position("11111", loser, cube=2, owner=Owner.OPPONENT)
    expected = plain_solver.points_lost(tuple(sorted(loser)), tuple(points_of(game.roller)))
    assert solve(game).no_double == pytest.approx(expected, abs=1e-5)


def test_the_backgammon_is_saved_when_it_can_be():
    analysis = analyse(Position.from_xgid("XGID=-C---B--B--B-A-AA-AAA---a-:1:1:1:64:0:0:0:0:10"))
    best = {str(each.play) for each in analysis.ranking.plays if each.equity == pytest.approx(-2)}
    assert best == {"20/14 19/15", "20/16 19/13"}


@pytest.mark.parametrize(
    ("xgid", "gammon"),
    [
        ("XGID=-A----b-----b---b--ga--a--:1:-1:-1:00:0:0:0:0:10", 1),
        ("XGID=-JC--A------A-----------b-:1:1:1:00:0:0:0:0:10", 25 / 36),
    ],
)
def test_one_turn_left(xgid, gammon):
    solution = solve(Position.from_xgid(xgid))
    assert solution.basis is Basis.EXACT
    assert (solution.chances.gammon[1], solution.chances.backgammon[1]) == pytest.approx((gammon, 0))


def test_two_turns_left_at_a_score():
    """The figures are `plain_solver.points_lost`'s. GNU Backgammon prefers 12/10 4/3, and is wrong."""
    ranking = analyse(Position.from_xgid("XGID=----CCF-AA--A----------ca-:0:0:1:21:1:0:0:3:10")).ranking
    gammons = {str(each.play): each.chances.gammon[1] for each in ranking.plays}
    assert str(ranking.plays[0].play) == "8/6 4/3"
    assert (gammons["8/6 4/3"], gammons["12/10 4/3"]) == pytest.approx((0.85788, 0.89514), abs=1e-5)


def test_a_long_run_agrees_with_a_rollout():
    solution = solve(Position.from_xgid("XGID=-BAB--D-BA---A-----AAcdbd-:0:0:-1:00:1:0:0:3:10"))
    assert solution.chances.gammon[0] == pytest.approx(0.635, abs=0.01)


def test_a_backgammon_costs_only_what_the_score_makes_it():
    game = position([19, 20] + [6] * 13, "1", dice=(2, 1), cube=2, owner=Owner.ROLLER)
    for_money, at_four_away = (rank_plays(each, game.dice) for each in (game, game.at_score((9, 4))))
    assert for_money.loss(for_money.plays[1]) == pytest.approx(1)
    assert at_four_away.loss(at_four_away.plays[-1]) == pytest.approx(0, abs=1e-5)
    assert str(for_money.plays[0].play) == str(at_four_away.plays[0].play) == "20/18 19/18"


@given(losers(14), st.sampled_from(["1122", "2345", "111122", "44556"]), dice)
@settings(max_examples=20)
def test_no_shortlist_drops_the_best_play(loser, winner, roll):
    game = position(loser, winner)
    every_play = legal_plays(game, roll)
    grid = solve_closely([game.turned()], [game.opponent], [play.roller for play in every_play], FINE)
    equities = {play: -grid.solution(0, index).equity for index, play in enumerate(every_play)}
    assert max(equities.values()) - equities[rank_plays(game, roll).plays[0].play] <= 0.003


@given(losers(20), st.sampled_from(["1122", "111111", "222", "1222"]))
@settings(max_examples=25)
def test_merged_graphs_agree_with_the_full_search(loser, winner):
    game = position(loser, winner, cube=2, owner=Owner.ROLLER)
    merged = solve_closely([game], [game.roller], [game.opponent], FINE).solution()
    assert merged.no_double == pytest.approx(solve(game).no_double, abs=merged.error)


def test_a_side_that_may_still_win_does_not_lend_its_chances_to_other_rolls():
    survey = survey_rolls(Position.from_xgid("XGID=-N-----A----------------g-:1:1:1:00:0:0:0:0:10"))
    assert max(outcome.equity for outcome in survey.outcomes.values()) < -0.98


def test_a_win_is_still_counted_once_the_gammon_is_saved():
    ranking = analyse(Position.from_xgid("XGID=-LAAA-------------------g-:1:1:1:11:0:0:0:0:10")).ranking
    assert ranking.plays[0].equity == pytest.approx(-0.9957, abs=0.0005)


@pytest.mark.parametrize(
    ("xgid", "gammons"),
    [
        ("-BADCAA-AA---gdd----------:0:0:1:00:0:0:0:0:10", 0.9637),
        ("-BBDACAA-Aaafdc-----------:1:1:1:00:0:0:0:0:10", 0.9996),
        ("---------BGCBA-----bcbcbc-:1:1:1:00:0:0:0:0:10", 0.8610),
    ],
)
def test_a_crowd_outside_home_agrees_with_a_far_finer_solution(xgid, gammons):
    assert max(solve(Position.from_xgid(xgid)).chances.gammon) == pytest.approx(gammons, abs=0.005)


@pytest.mark.parametrize(
    "xgid",
    ["-ED-----------------bacae-:0:0:1:00:0:0:0:0:10", "-EB-----------------a-a-g-:1:1:1:00:0:0:1:0:10"],
)
def test_nothing_is_too_good_without_a_gammon(xgid):
    solution = solve(Position.from_xgid(xgid))
    assert solution.action is CubeAction.DOUBLE_PASS
    assert solution.no_double <= 1
