import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.backgammon import Position, analyse
from pippish.backgammon.analysis import complete
from pippish.backgammon.position import Offer, Owner
from pippish.backgammon.solution import Basis, Chances, Solution
from pippish.render.words.answer import answer, verdict
from pippish.render.words.blocks import LONGEST_TITLE, PHONE_WIDTH
from pippish.render.words.formula import epc_line
from pippish.render.words.markdown import markdown
from pippish.render.words.working import working
from tests.club import outside_spoiler
from tests.positions import OPENING, RACE, position, races

GAME = Position.from_xgid(RACE)


@pytest.mark.parametrize(
    ("game", "says", "never"),
    [
        (
            GAME,
            ["## Double, take", "`No double    +0.706", "+1.000  +0.2", "solved", "EPC agrees"],
            "tie",
        ),
        (GAME, ["At the board, the estimated EPC agrees:** last take 43 + 6 − 3 = 46"], "Exact EPC"),
        (position("2233", "2233"), ["⚠️ **At the board", "which costs 0."], "is as good"),
        (replace(GAME, cube=2, owner=Owner.ROLLER), ["## Redouble, take"], "No double"),
        (replace(GAME, cube=2, owner=Owner.OPPONENT), ["No cube decision: White owns the cube"], "take"),
        (GAME.at_score((1, 3), crawford=True), ["this is the Crawford game"], "take"),
        (GAME.at_score((1, 3)), ["the cube is dead for Black"], "take"),
        (replace(GAME, offer=Offer.DOUBLE), ["## White should take", "Black's double was right"], "reversed"),
        (replace(GAME, offer=Offer.RACCOON), ["beaver was wrong, and Black's raccoon right"], "reversed"),
        (replace(GAME, dice=(2, 6)), ["## 3/off 2/off", "best`"], "take"),
        (position("666", "555", away=(5, 1)), ["## Double at once; take"], "close"),
        (GAME.at_score((2, 2)), ["## Double, pass", "White needs 32.3% to take"], "last take"),
        (GAME.at_score((26, 3)), ["stops at 25-away", "for money, not for this score"], "exact"),
        (Position.from_xgid(OPENING), ["The race is level"], "Pippish"),
        (GAME.at_score((1, 27), crawford=True), ["Crawford game", "Black wins 72.2%"], "take"),
        (replace(GAME.at_score((1, 4)), offer=Offer.DOUBLE), ["may be reversed"], "should"),
        (position("666", "1122", offer=Offer.BEAVER), ["should beaver", "beaver was right"], "should take"),
        (position("666", "555", offer=Offer.DOUBLE, away=(2, 1)), ["double was right"], "reversed"),
        (position("1111", [6] * 11 + [12] * 4, jacoby=True), ["## Double, pass"], "tie"),
        (position("", "66"), ["White has won"], "wins"),
        (
            position("44", "24", beavers=True),
            ["## No double, beaver", "Double/beaver", "exact"],
            "differs",
        ),
        (position("6", "1"), ["take or pass", "a tie"], "close"),
        (position("111", "1111"), ["breaks down at three rolls"], "gammon"),
        (
            position("1111", [6] * 11 + [12] * 4),
            ["## Too good to double, pass", "`White  100.0%  100.0%`"],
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
        (0.6, 0.604, "Double or hold; take"),
        (0.8, 1.004, "Double; take or pass"),
        (0.999, 1.99, "Double, pass"),
    ],
)
def test_a_margin_inside_the_error_is_too_close_to_call(no_double, double_take, title):
    solution = Solution(
        basis=Basis.SOLVED, chances=Chances(0.7), no_double=no_double, double_take=double_take, error=0.005
    )
    text = markdown(verdict(complete(GAME, solution)))
    assert (text.splitlines()[0], "too close to call" in text) == (f"## {title}", " or " in title)


def test_the_working_follows_the_route_and_keeps_the_formulas_sum():
    text = markdown(working(analyse(position("11223456", "1234556")).counts))
    assert "Skip Benjamin, as neither side is pippish. Use the short count" in text
    assert "White: 24 + 8 (checkers) + 2 (always) + 2 (low points) = 36.\n" in text
    assert "**Exact EPC**" in text


def test_at_a_score_the_working_sets_the_wins_against_the_take_point():
    text = markdown(working(analyse(position("344455555666678", "444555556666689", away=(2, 2))).counts))
    assert (
        "Black is 4 under the last take, so wins about 23 + 2 × 4, or 31%.\nAt this score Black needs 32%"
        in text
    )
    assert "White's doubling window is 50% to 68%" in text


@given(races(), st.sampled_from([{}, {"offer": Offer.DOUBLE}, {"cube": 2, "owner": Owner.ROLLER}]))
@settings(max_examples=30)
def test_a_hidden_answer_has_one_shape_whatever_the_verdict(game, question):
    game, shapes = replace(game, **question), set()
    for win, no_double, double_take in (
        (0.05, -0.9, -1.8),
        (0.7, 0.6, 0.604),
        (0.75, 0.7, 0.9),
        (0.9996, 1, 1.99),
    ):
        solution = Solution(
            basis=Basis.SOLVED,
            chances=Chances(win),
            no_double=no_double,
            double_take=double_take,
            error=0.005,
        )
        text = markdown(answer(complete(game, solution), spoiler=True))
        shapes.add((outside_spoiler(text), *map(len, text.replace("**", "").splitlines())))
        assert all(len(row) <= PHONE_WIDTH for row in re.findall("`(.*)`", text))
        assert text.count("||") == 2 * 3
    assert len(shapes) == 1


def test_an_epc_just_under_a_half_is_not_shown_as_one():
    counts = analyse(Position.from_xgid("--ABBCB------------aea-a--:0:0:-1:00:0:0:0:0:10")).counts
    assert re.match(r"Exact EPC 44\.\d\d v 50\.4\d ", epc_line(counts).text)


@pytest.mark.parametrize(
    ("held", "taken", "offer", "title"),
    [
        (0.1, 0.006, Offer.DOUBLE, "Black should take or beaver"),
        (0.1, -0.006, Offer.DOUBLE, "Black should take or beaver"),
        (0.1, 0.1, Offer.DOUBLE, "Black should take"),
        (0.1, -0.1, Offer.DOUBLE, "Black should beaver"),
        (0.2, 0.006, None, "No redouble, take or beaver"),
        (0.02, 0.006, None, "Redouble/hold; take/beaver"),
        (-0.3, -0.1, None, "Redouble, beaver"),
        (1.2, 0.99, None, "No redouble; take or pass"),
        (1.2, 1.01, None, "No redouble; take or pass"),
        (1.2, 1.3, None, "Too good to redouble, pass"),
    ],
)
def test_every_boundary_between_cube_actions_has_its_margin(held, taken, offer, title):
    game = replace(Position.from_xgid(OPENING), beavers=True, offer=offer, cube=2, owner=Owner.ROLLER)
    figures = {"no_double": held, "double_take": taken, "beavers": True, "error": 0.03}
    analysis = complete(game, Solution(basis=Basis.ENGINE, chances=Chances(0.6, (0.2, 0.1)), **figures))
    assert verdict(analysis)[0].text == title
    assert len(title) <= LONGEST_TITLE
    if offer:
        assert ("Too close to call" in markdown(answer(analysis, spoiler=True))) == (" or " in title)
