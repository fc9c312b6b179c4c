from dataclasses import replace

import pytest

from pippish.backgammon import Position, analyse
from pippish.backgammon.position import Offer, Owner
from pippish.backgammon.solution import Basis, Chances, Solution
from pippish.render.words.answer import answer, verdict
from pippish.render.words.markdown import markdown
from pippish.render.words.solved import headline
from pippish.render.words.working import working
from tests.positions import OPENING, RACE, position

GAME = Position.from_xgid(RACE)


@pytest.mark.parametrize(
    ("game", "says", "never"),
    [
        (GAME, ["**Double, take**", "No double: +0.706", "Double/pass: +1.000 (+0.2", "(solved)"], "differs"),
        (replace(GAME, cube=2, owner=Owner.ROLLER), ["Black holds 2", "**Redouble, take**"], "No double"),
        (replace(GAME, cube=2, owner=Owner.OPPONENT), ["No cube decision: White owns the cube"], "take"),
        (GAME.at_score((1, 3), crawford=True), ["this is the Crawford game"], "take"),
        (GAME.at_score((1, 3)), ["post-Crawford", "the cube is dead for Black"], "take"),
        (replace(GAME, offer=Offer.DOUBLE), ["**Black doubles to 2**", "**White should take**"], "reversed"),
        (replace(GAME, offer=Offer.RACCOON), ["beaver was wrong, and Black's raccoon right"], "reversed"),
        (replace(GAME, dice=(2, 6)), ["Black to play 6-2", "1. `3/off 2/off`"], "take"),
        (GAME.at_score((2, 2)), ["EPC for money", "costs 0.", "at this score", "take point: 32.3%"], "exact"),
        (GAME.at_score((26, 3)), ["stops at 25-away", "for money, not for this score"], "take point"),
        (Position.from_xgid(OPENING), ["Contact, so the race formulas do not apply"], "Pippish"),
        (GAME.at_score((1, 27), crawford=True), ["Crawford game", "Black wins 72.2%"], "take"),
        (replace(GAME.at_score((1, 4)), offer=Offer.DOUBLE), ["may be reversed"], "should"),
        (position("666", "1122", offer=Offer.BEAVER), ["should beaver", "beaver was right"], "should take"),
        (position("", "66"), ["The game is over: White has won."], "wins"),
        (
            position("44", "24", beavers=True),
            ["**No double, beaver**", "Double/beaver", "(exact)"],
            "differs",
        ),
        (position("6", "1"), ["Optional: take or pass"], "Too close"),
        (position("111", "1111"), ["breaks down at three rolls"], "gammon"),
        (
            position("1111", [6] * 11 + [12] * 4),
            ["**Too good to double, pass**", "White wins a gammon"],
            "solved",
        ),
        (
            Position.from_xgid("-----DC---------------bde-:1:-1:1:D:0:0:0:0:10"),
            ["Black is read as the doubler"],
            "reversed",
        ),
    ],
)
def test_the_answer_fits_the_question(game, says, never):
    text = markdown(answer(analyse(game)))
    assert not [each for each in says if each not in text], text
    assert never not in text


@pytest.mark.parametrize(
    ("no_double", "double_take", "title"),
    [
        (0.6, 0.604, "**Too close to call: double or hold; take**"),
        (0.8, 1.004, "**Double. Too close to call: take or pass**"),
        (0.999, 1.99, "**Double, pass**"),
    ],
)
def test_a_margin_inside_the_error_is_too_close_to_call(no_double, double_take, title):
    solution = Solution(
        basis=Basis.SOLVED, chances=Chances(0.7), no_double=no_double, double_take=double_take, error=0.005
    )
    assert markdown([headline(GAME, solution)]).startswith(title)


def test_where_no_estimate_fits_the_working_gives_the_keith_count():
    analysis = analyse(position("4" * 10, "1122334455"))
    assert "White: 40 + 2 (gaps) = 42." in markdown(working(analysis.counts))


def test_the_lengths_of_the_equity_lines_do_not_show_through_a_spoiler():
    hold, take, cash = (
        markdown(verdict(analyse(position("6655", other)))).splitlines()[1:4]
        for other in ("6654", "66552", "66666")
    )
    assert list(map(len, hold)) == list(map(len, take)) == list(map(len, cash))


def test_an_epc_just_under_a_half_is_not_shown_as_one():
    assert "EPC 44.9 v 50.4" in markdown(
        answer(analyse(Position.from_xgid("--ABBCB------------aea-a--:0:0:-1:00:0:0:0:0:10")))
    )
