from dataclasses import replace

import pytest

from pippish.backgammon import Position
from pippish.backgammon.engine.grading import grade_contact
from pippish.backgammon.engine.network import DEEPEST, equity_if_taken, solve, value_of
from pippish.backgammon.game import Action, Turn
from pippish.backgammon.match import OPENING
from pippish.backgammon.position import Owner
from pippish.backgammon.typed.notation import read_play
from tests.outside import needs_engine

pytestmark = needs_engine

# White has a five-point board, and Black is on the bar with a blot to be picked up.
BLITZ = Position.from_xgid("XGID=aB-BBBB-A---cB---c-ea-b-B-:0:0:1:00:0:0:1:0:10")


@pytest.mark.parametrize("position", [OPENING, replace(OPENING, match_length=7, score=(1, 3))])
@pytest.mark.parametrize("cube", [{}, {"cube": 2, "owner": Owner.ROLLER}])
def test_the_quick_look_at_a_cube_is_near_the_search(position, cube):
    position = replace(position, **cube)
    searched = solve(position, 2)
    assert value_of(position, 2).equity == pytest.approx(searched.no_double, abs=0.005)
    assert equity_if_taken(position, 2) == pytest.approx(searched.double_take, abs=0.005)


def test_a_missed_double_is_searched_deeply_and_an_early_hold_does_not_count():
    missed = grade_contact(Turn(1, 9, BLITZ, Action.NO_DOUBLE))
    assert (missed.counts, missed.judged.plies, missed.best) == (True, DEEPEST, "double")
    held = grade_contact(Turn(1, 2, OPENING, Action.NO_DOUBLE))
    assert (held.counts, held.loss) == (False, 0)


@pytest.mark.parametrize(
    ("dice", "made", "best", "plies"),
    [
        ((3, 1), "8/5 6/5", "8/5 6/5", 1),
        ((6, 5), "24/18 13/8", "24/13", DEEPEST),
        ((6, 5), "8/2 8/3", "24/13", 2),
    ],
)
def test_only_a_play_that_is_neither_clearly_best_nor_a_gross_blunder_is_searched(dice, made, best, plies):
    position = replace(OPENING, dice=dice)
    grade = grade_contact(Turn(1, 1, position, Action.PLAY, read_play(made, position, dice)))
    assert (str(grade.best), grade.judged.plies, grade.loss > 0.02) == (best, plies, made != best)


def test_a_gross_blunder_keeps_its_size_without_the_deepest_search():
    position = replace(OPENING, dice=(3, 1))
    grade = grade_contact(Turn(1, 1, position, Action.PLAY, read_play("24/23 13/10", position, (3, 1))))
    assert str(grade.best) == "8/5 6/5"
    assert grade.judged.plies == 2
    assert grade.loss > 0.1


def test_a_blunder_that_looks_best_at_a_glance_is_found():
    position = Position.from_xgid("XGID=---B-BBaA-C-bB-----bCdbbb-:0:0:1:22:2:2:0:5:10")
    grade = grade_contact(Turn(1, 1, position, Action.PLAY, read_play("20/18(3) 10/8", position, (2, 2))))
    assert str(grade.best) == "13/7* 10/8"
    assert grade.loss > 0.08
