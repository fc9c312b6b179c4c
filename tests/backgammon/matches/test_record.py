"""What is claimed of a record, and how decisions are sorted."""

import random

import pytest

from pippish.backgammon import Position
from pippish.backgammon.game import Action, Turn
from pippish.backgammon.matches.record import Record
from pippish.backgammon.matches.stages import CubeSlip, Stage, stage_of
from pippish.backgammon.matches.transcript import day_in
from tests.records import made_up_performance


def records(count, matches, **habits):
    chance = random.Random(1)
    return [Record([made_up_performance(chance, **habits) for _ in range(matches)]) for _ in range(count)]


def test_an_even_player_is_seldom_told_of_a_weakness_or_a_trend():
    even = records(100, 20)
    assert sum(bool(record.weaknesses) for record in even) <= 5
    assert sum(record.trend.is_clear for record in even) <= 5


def test_a_real_weakness_is_found_but_not_from_a_few_matches():
    habits = {"worse_in": Stage.HOLDING, "leans_to": CubeSlip.WRONG_PASS}
    found = [record.weaknesses for record in records(20, 40, **habits)]
    assert found.count([Stage.HOLDING, CubeSlip.WRONG_PASS]) >= 15
    assert not any(record.weaknesses or record.trend for record in records(20, 4, **habits))


def test_a_player_who_halves_their_pr_is_improving():
    chance = random.Random(1)
    trend = Record([made_up_performance(chance, rating=rating) for rating in [10] * 15 + [5] * 15]).trend
    assert (trend.is_clear, trend.is_better, trend.matches) == (True, True, 15)


@pytest.mark.parametrize(
    ("board", "move", "white", "black"),
    [
        ("-b----E-C---eE---c-e----B-", 2, Stage.OPENING, Stage.OPENING),
        ("-b----E-C---eE---c-e----B-", 12, Stage.MIDDLE_GAME, Stage.MIDDLE_GAME),
        ("---BBbC-D----D---cbdbb----", 30, Stage.BEARING_IN, Stage.HOLDING),
        ("-bBbBCC-B----B---cbdb----A", 30, Stage.MIDDLE_GAME, Stage.HOLDING),
        ("-----DC---------------bde-", 40, Stage.RACE, Stage.RACE),
    ],
)
def test_each_side_has_its_own_stage(board, move, white, black):
    position = Position.from_xgid(f"{board}:0:0:1:00:0:0:0:0:10")
    assert stage_of(Turn(1, move, position, Action.DOUBLE)) is white
    assert stage_of(Turn(1, move, position, Action.TAKE)) is black


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2026.01.31", "2026-01-31"),
        ("2026-01-31 10:00:00", "2026-01-31"),
        ("1899-12-30", ""),
        ("31/01/2026", ""),
    ],
)
def test_a_files_date(text, day):
    assert day_in(text) == day
