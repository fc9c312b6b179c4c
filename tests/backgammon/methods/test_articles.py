"""The worked examples in the articles by Benjamin, Trice (by way of two introductions) and Koca."""

from itertools import combinations_with_replacement

import pytest

from pippish.backgammon import Counts, Position, analyse
from pippish.backgammon.cube import CubeAction
from pippish.backgammon.methods import benjamin, epc_rule, koca
from pippish.backgammon.methods.estimates import estimate_epc
from pippish.backgammon.methods.pippish import check_pippish
from pippish.backgammon.position import side
from pippish.backgammon.solver import effective_pips
from tests.backgammon import plain_solver
from tests.positions import position

NAMES = ("White", "Black")


def checkers(digits):
    return side(map(int, digits))


@pytest.mark.parametrize(
    ("low", "total", "failure"),
    [
        ("11", 15, "2 on the 1 point, at most 1"),
        ("122", 15, "3 on the 1 and 2 points, at most 2"),
        ("3333", 15, "4 on the 1, 2 and 3 points, at most 3"),
        *[(low, 2, None) for low in ("", "3", "33", "2")],
        *[
            case
            for minimum, profiles in {8: "23", 10: "1 13", 12: "333 233 22 133 12", 14: "223 123"}.items()
            for low in profiles.split()
            for case in (
                (low, minimum, None),
                (low, minimum - 1, f"needs {minimum} checkers, has {minimum - 1}"),
            )
        ],
    ],
)
def test_pippish(low, total, failure):
    assert check_pippish(checkers(low.ljust(total, "6"))).failure == failure


@pytest.mark.parametrize(("pips", "last_take"), [(19, 21), (29, 32), (30, 34), (60, 67), (61, 69), (79, 88)])
def test_benjamins_three_ranges(pips, last_take):
    assert benjamin.judge_pips((pips, pips), NAMES).last_take == last_take


def test_benjamins_window_at_a_last_take_of_72():
    verdicts = [benjamin.judge_pips((64, trailer), NAMES) for trailer in (68, 69, 70, 72, 73)]
    assert [(each.double, each.redouble, each.take) for each in verdicts] == [
        (False, False, True), (True, False, True), (True, True, True),
        (True, True, True), (True, True, False),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("digits", "estimate", "rule"),
    [
        ("1" * 15, 57, "8-roll"),
        ("1111112222", 36, "5-roll"),
        ("11112222", 29, "4-roll"),
        ("11122222", 29.2, "1 non-working double"),
        ("444555556666666", 86, "nice"),
        ("4445555666", 57, "nice"),
        ("44445555666", 61, "nice"),
        ("5555666", 44.5, "nice"),
        ("445566", 36, "nice"),
        ("112233445566", 52, "flat"),
        ("122333445556", 53, "flat"),
        ("1112222333", 37, "near 5 rolls"),
        ("1111222334", 37, "near 5 rolls"),
        ("123456", 27, "half flat"),
        ("4", 8, "single"),
        ([10], 15, "single"),
        ([1] * 7 + [12], 40, "straggler"),
        ([1] * 6 + [8, 10], 42, "two stragglers"),
    ],
)
def test_estimates(digits, estimate, rule):
    made = estimate_epc(checkers(digits))
    assert made.pips == estimate
    assert rule in made.rule


def test_a_rule_that_only_looks_right_is_not_offered():
    assert estimate_epc(checkers("4" * 10)) is None


@pytest.mark.parametrize(
    ("digits", "exact"),
    [
        ("444555556666666", 86.07), ("1" * 15, 57.00), ("112233445566", 51.94), ("1112222333", 37.11),
        ("4", 8.62), ([10], 15.03), ("123456", 28.29), ("4" * 10, 52.98),
    ],
)  # fmt: skip
def test_exact_epcs(digits, exact):
    assert effective_pips(checkers(digits)) == pytest.approx(exact, abs=0.006)


def test_equal_pips_can_be_a_lost_race():
    analysis = analyse(Position.from_xgid("XGID=-O-----------------aaa----:1:1:1:00:0:0:3:0:10"))
    assert analysis.position.pips == (15, 15)
    assert analysis.solution.chances.win < 0.005


@pytest.mark.parametrize(
    ("board", "turn", "last_take", "equities"),
    [
        ("-----DC---------------bde-", -1, 46, (0.706, 0.790)),
        ("--A-CCB---------------ded-", 1, 51, (0.679, 0.762)),
        ("-EDD---------------bdb----", -1, 50, (0.779, 0.951)),
        ("-DE----------------bbb----", -1, 38, (0.517, 0.536)),
    ],
)
def test_the_four_epc_examples_are_doubles_and_takes(board, turn, last_take, equities):
    analysis = analyse(Position.from_xgid(f"{board}:0:0:{turn}:00:0:0:3:0:10"))
    verdict, solution = analysis.counts.verdict, analysis.solution
    assert (verdict.name, verdict.last_take, verdict.double, verdict.take) == ("epc", last_take, True, True)
    estimated = epc_rule.judge_estimates(analysis.position)
    assert (estimated.last_take, estimated.double, estimated.take) == (last_take, True, True)
    assert solution.action is CubeAction.DOUBLE_TAKE
    assert (solution.no_double, solution.double_take) == pytest.approx(equities, abs=solution.error)


@pytest.mark.parametrize(
    ("roller", "opponent", "name", "why"),
    [
        ("66", "1", "koca", "one or two"),
        ("6654", "6655", "benjamin", "both"),
        ("666", "6655", "epc", "under 19"),
        ("6654", "1166", "epc", "Black is not"),
        ("7", "6", "epc", "under 19"),
    ],
)
def test_the_choice_of_method(roller, opponent, name, why):
    counts = Counts(position(roller, opponent))
    assert counts.verdict.name == name
    assert why in counts.why_this_method


@pytest.mark.parametrize(
    ("roller", "opponent", "reasoning"),
    [
        ("44", "24", "Rule 4c: 26 v 24 is an initial double only. 44 v 24 is worse"),
        ("56", "35", "Rule 4e: 56 v 16 is an initial double only. 56 v 35 is better"),
        ("55", "33", "Rule 3: 56 v 33 is no double, but no beaver. 55 v 33 is better"),
        ("25", "5", "Jacoby paradox"),
        ("6", "6", "optional pass"),
    ],
)
def test_koca_reasons_as_his_examples_do(roller, opponent, reasoning):
    assert reasoning in " ".join(koca.judge(position(roller, opponent)).working)


def test_a_beaver_needs_beavers_to_be_allowed():
    assert koca.judge(position("44", "24", beavers=True)).beaver
    assert not koca.judge(position("44", "24")).beaver


def test_kocas_rules_and_the_solver_match_a_plain_solution_in_all_729_pairs():
    sides = ["".join(each) for size in (1, 2) for each in combinations_with_replacement("123456", size)]
    for ours in sides:
        for theirs in sides:
            game = position(ours, theirs, beavers=True)
            points = tuple(map(int, ours)), tuple(map(int, theirs))
            centred, owned, given_away = (plain_solver.money_hold(*points, owner) for owner in (0, 1, -1))
            doubled = min(2 * given_away, 1)
            expected = doubled >= centred - 1e-9, doubled >= owned - 1e-9, doubled < 1 - 1e-9, doubled < -1e-9
            analysis = analyse(game)
            verdict, solution = analysis.counts.verdict, analysis.solution
            assert (verdict.double, verdict.redouble, verdict.take, verdict.beaver) == expected, (
                ours,
                theirs,
            )
            assert solution.action is verdict.action(game.owner), (ours, theirs)
