import pickle

import pytest

from pippish import backgammon
from pippish.backgammon import Position, analyse
from pippish.backgammon.plays import legal_plays
from tests.positions import OPENING, RACE


@pytest.mark.parametrize(
    "xgid", [RACE, RACE.replace(":00:", ":21:"), OPENING, OPENING.replace(":00:", ":61:")]
)
def test_an_analysis_is_plain_data(xgid):
    analysis = analyse(Position.from_xgid(xgid))
    assert len({analysis, pickle.loads(pickle.dumps(analysis))}) == 1


def test_its_method_is_chosen_once():
    counts = analyse(Position.from_xgid(RACE)).counts
    assert counts.verdict is counts.verdict is counts.verdict_by(backgammon.MethodName.EPC)


@pytest.mark.parametrize("method", ["koca", "guesswork"])
def test_a_method_that_cannot_count_the_race_fails(method):
    with pytest.raises(KeyError):
        analyse(Position.from_xgid(RACE)).counts.verdict_by(method)


def test_a_wrong_formula_has_its_cost_and_a_right_one_has_none():
    analysis = analyse(Position.from_xgid(RACE))
    assert analysis.cost_of(backgammon.MethodName.EPC) is None
    assert analysis.cost_of(backgammon.MethodName.PERCENT) == pytest.approx(0.21, abs=0.005)


def test_an_included_play_is_picked_out():
    position = Position.from_xgid(RACE.replace(":00:", ":21:"))
    play = legal_plays(position, position.dice)[-1]
    assert analyse(position, including=play).included.play == play
    assert analyse(position).included is None


@pytest.mark.parametrize("cube", ["3:-1", "4:-1", "3:0"])
def test_a_cube_limit_does_not_bind_a_match_beyond_the_table(cube):
    analysis = analyse(Position.from_xgid(f"XGID=-----DC---------------bde-:{cube}:-1:00:0:0:0:27:3"))
    assert analysis.solution.action is backgammon.CubeAction.DOUBLE_TAKE
