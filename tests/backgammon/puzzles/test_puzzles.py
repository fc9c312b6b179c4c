import random
from collections import Counter

import pytest

from pippish.backgammon import analyse
from pippish.backgammon.position import Offer
from pippish.backgammon.puzzles import Kind, Level, make_puzzle, puzzle_from
from pippish.backgammon.puzzles.cube_puzzles import ANSWERS, MARGINS
from tests.positions import position


def right_answers(puzzle):
    return [index for index, choice in enumerate(puzzle.choices) if choice.right]


@pytest.mark.parametrize("kind", Kind)
def test_a_seed_gives_one_race_with_one_right_answer(kind):
    puzzles = [make_puzzle(seed, kind, level) for seed, level in enumerate(Level)]
    assert puzzles[0] == make_puzzle(0, kind, Level.EASY)
    assert len({puzzle.position for puzzle in puzzles}) == len(Level)
    assert all(puzzle.position.is_race and len(right_answers(puzzle)) == 1 for puzzle in puzzles)


@pytest.mark.parametrize("kind", [Kind.BENJAMIN, Kind.EPC, Kind.KOCA])
def test_in_a_drill_the_formula_is_right(kind):
    for seed in range(8):
        puzzle = make_puzzle(seed, kind)
        verdict = analyse(puzzle.position).counts.verdict
        assert verdict.name == kind
        assert [ANSWERS.index(verdict.action(puzzle.position.owner))] == right_answers(puzzle)


def test_levels_go_by_how_close_the_decision_is():
    for level, (least, most) in MARGINS.items():
        margins = [
            sorted(choice.loss for choice in make_puzzle(seed, Kind.CUBE, level).choices)[1]
            for seed in range(5)
        ]
        assert 0.9 * least <= min(margins) <= max(margins) <= 1.1 * most


def test_guessing_does_not_pay():
    answers = Counter(answer for seed in range(150) for answer in right_answers(make_puzzle(seed, Kind.CUBE)))
    assert max(answers.values()) <= 0.4 * 150


def test_the_right_count_is_in_no_fixed_place():
    puzzles = [make_puzzle(random.Random(seed).randbytes(8), Kind.PIPS) for seed in range(20)]
    assert {right_answers(puzzle)[0] for puzzle in puzzles} == {0, 1, 2, 3}
    assert all(each.choices[right_answers(each)[0]].label == str(each.position.pips[0]) for each in puzzles)


def test_a_choice_within_the_tolerance_is_not_wrong():
    hold, take, _ = puzzle_from(analyse(position("445566", "111122222"))).choices
    assert hold.right
    assert take.right
    assert 0 < hold.loss < 0.02


def test_a_given_position_asks_its_own_question():
    doubled, rolled = position("66", "55", offer=Offer.DOUBLE), position("2566", "5566", dice=(2, 1))
    assert [choice.label for choice in puzzle_from(analyse(doubled)).choices] == ["Take", "Pass"]
    plays = [choice.label for choice in puzzle_from(analyse(rolled)).choices]
    assert plays == sorted(plays)
    assert "6/5 2/off" in plays
