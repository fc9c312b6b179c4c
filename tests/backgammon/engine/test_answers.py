"""What the engine's figures must never contradict."""

import re
from dataclasses import replace

import pytest

from pippish.backgammon import Position
from pippish.backgammon.engine import engine_analysis
from pippish.backgammon.engine.network import at_scores
from pippish.backgammon.json import as_json
from pippish.backgammon.surveys import survey_rolls
from pippish.render.words.answer import answer, answer_in_depth
from pippish.render.words.blocks import PHONE_WIDTH
from pippish.render.words.markdown import markdown
from tests.outside import needs_engine
from tests.positions import OPENING, position

pytestmark = needs_engine

ON_THE_BAR = Position.from_xgid("XGID=-a-Ba-DaB--AcB---bbe-A--BA:0:0:1:54:0:0:0:0:10")


def test_each_play_shown_has_the_equity_that_it_has_when_asked_about():
    analysis = engine_analysis(ON_THE_BAR)
    for shown in analysis.ranking.plays[:3]:
        asked = engine_analysis(ON_THE_BAR, [shown.play]).ranking
        assert shown.plies == 3
        assert shown in asked.plays[:3]
    assert [each["plies"] for each in as_json(analysis)["plays"][:3]] == [3, 3, 3]


def test_only_plays_searched_in_earnest_are_listed_and_shots_name_their_blots():
    analysis = engine_analysis(ON_THE_BAR)
    shots = re.findall(r"-# Wins.* · (.*)", markdown(answer_in_depth(analysis)))
    assert len(shots) == sum(each.plies == 3 for each in analysis.ranking.plays) < len(analysis.ranking.plays)
    assert re.fullmatch(r"\d+ shots at the \d+", shots[0])


@pytest.mark.parametrize(
    ("away", "least", "most"), [(None, 0.25, 0.4), ((9, 9), 0.25, 0.45), ((2, 4), 0, 0.05)]
)
def test_the_market_is_lost_about_as_often_as_in_played_out_turns(away, least, most):
    game = Position.from_xgid("XGID=-aa-aBDAB---dD---b-dBb----:0:0:1:00:0:0:0:0:10").at_score(away)
    assert least <= survey_rolls(game).pass_next_turn <= most


def test_a_long_play_keeps_its_equity_on_a_phone():
    analysis = engine_analysis(replace(ON_THE_BAR, dice=(1, 1)))
    text = markdown(answer(analysis))
    assert all(f"{abs(each.equity):.3f}" in text for each in analysis.ranking.plays[:3])
    assert all(len(row) <= PHONE_WIDTH for row in re.findall("`(.*)`", text))


def test_the_chart_of_scores_agrees_with_the_answer_at_that_score():
    game = Position.from_xgid("XGID=--Bb-bEDD---------bcbbb---:0:0:1:00:0:0:0:0:10")
    [charted], answered = at_scores(game, [(3, 3)]), engine_analysis(game.at_score((3, 3))).solution
    assert (charted.no_double, charted.double_take) == (answered.no_double, answered.double_take)


@pytest.mark.parametrize("needs", [2, 3, 4, 7])
def test_after_crawford_the_trailer_doubles_at_once(needs):
    text = markdown(answer(engine_analysis(Position.from_xgid(OPENING).at_score((needs, 1)))))
    assert text.startswith("## Double at once; ")
    assert "too close" not in text


def test_with_jacoby_holding_a_centred_cube_is_never_worth_more_than_cashing():
    solution = engine_analysis(
        Position.from_xgid("XGID=b----A-B--AA-AB---ABB----B:2:0:-1:D:0:0:1:0:3")
    ).solution
    assert solution.no_double <= solution.double_pass


@pytest.mark.parametrize("dice", [None, (6, 5)])
def test_a_side_with_a_checker_off_cannot_be_gammoned(dice):
    analysis = engine_analysis(position([6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 8, 8, 9], [25] * 14, dice=dice))
    chances = analysis.solution.chances if analysis.solution else analysis.ranking.plays[0].chances
    assert (chances.gammon[0], chances.backgammon[0]) == (0, 0)


def test_plays_that_leave_different_kinds_of_position_are_rated_by_one_network():
    """Only some of these plays keep the far prime, which has a network of its own."""
    ranking = engine_analysis(
        Position.from_xgid("XGID=-----a-BA-AB-BCBB-----cef-:0:0:1:32:0:0:0:0:10")
    ).ranking
    assert [str(each.play) for each in ranking.plays[:2]] == ["14/11 10/8", "16/13 10/8"]
    assert ranking.loss(ranking.plays[1]) == pytest.approx(0.17, abs=0.02)
