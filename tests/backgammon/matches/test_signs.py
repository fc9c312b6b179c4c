"""Which way round a figure or a kind of error goes, where a slip would still look plausible."""

from dataclasses import replace

import pytest

from pippish.backgammon import Position
from pippish.backgammon.game import Action, Turn
from pippish.backgammon.matches.grades import grade_race
from pippish.backgammon.matches.luck import Roll
from pippish.backgammon.matches.record import Performance
from pippish.backgammon.matches.review import Judge, review_of
from pippish.backgammon.matches.stages import CubeSlip, cube_slip_in
from pippish.backgammon.matches.transcript import Heading, Transcript
from pippish.backgammon.position import Offer
from pippish.backgammon.typed.follow_up import read_follow_up
from tests.positions import position


@pytest.mark.parametrize(
    ("roller", "action", "slip"),
    [("66666", Action.PASS, CubeSlip.WRONG_PASS), ("1111", Action.TAKE, CubeSlip.WRONG_TAKE)],
)
def test_a_wrong_answer_to_a_double_is_filed_under_what_was_done(roller, action, slip):
    offered = replace(position(roller, "6655"), offer=Offer.DOUBLE)
    assert cube_slip_in(grade_race(Turn(1, 1, offered, action))) is slip


def test_the_lucky_players_record_has_the_positive_luck():
    match = Transcript(Heading(("Ann", "Bob"), 1, 1, (1, 0)), ())
    joker = Roll(**dict.fromkeys(Roll._fields, 1))._replace(player=0, luck=0.5, dice=(6, 6))
    review = review_of(match, [], Judge.ENGINE, rolls=[joker])
    assert (Performance.of(review, 0).luck, Performance.of(review, 1).luck) == (0.5, -0.5)


@pytest.mark.parametrize(("words", "away"), [("at gammon save?", (1, 2)), ("at gammon go?", (2, 1))])
def test_the_roller_leads_at_gammon_save_and_trails_at_gammon_go(words, away):
    game = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10")
    assert read_follow_up(words, game).change.applied_to(game).after.away == away
