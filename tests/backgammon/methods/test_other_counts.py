import random
import re

import pytest

from pippish.backgammon.methods import METHODS, isight, keith, kleinman, thorp
from tests.outside import gnubg, needs_gnubg
from tests.positions import position


def with_pips(roller, opponent):
    return position(*([10] * (pips // 10) + [pips % 10] for pips in (roller, opponent)))


@needs_gnubg
def test_the_counts_are_gnubgs():
    chance = random.Random(2)
    games = [
        position(*(chance.choices(range(1, far), k=chance.randint(3, 15)) for _ in "ab"))
        for far in (7, 13) * 20
    ]
    shows = ["show keith", "show isight", "show thorp", "show kleinman"]
    printed = gnubg([line for game in games for line in (f"set xgid {game.to_xgid()}", *shows)])

    def figures(label):
        return [float(each) for each in re.findall(rf"{label}\s+(?:[LT]?:)?\s*([\d.]+)", printed)]

    for name, count in (
        ("Keith", lambda a, b: keith.count(a)),
        ("Isight", isight.count),
        ("Thorp", lambda a, b: thorp.count(a)),
    ):
        assert figures(f"{name} Count Leader") == [count(game.roller, game.opponent)[0] for game in games], (
            name
        )
        assert figures(f"{name} Count Trailer") == [count(game.opponent, game.roller)[0] for game in games], (
            name
        )
    assert figures("Cubeless Winning Chance:") == pytest.approx(
        [kleinman.winning_chance(game) for game in games], abs=1e-3
    )


@pytest.mark.parametrize(
    ("name", "roller", "double", "redouble", "last_take"),
    [("trice", 61, 66, 67, 69), ("trice", 62, 67, 68, 70), ("percent", 100, 109, 110, 112)],
)
def test_the_thresholds_of_the_pip_rules(name, roller, double, redouble, last_take):
    verdicts = {pips: METHODS[name](with_pips(roller, pips)) for pips in range(roller, roller + 20)}
    assert min(pips for pips, each in verdicts.items() if each.double) == double
    assert min(pips for pips, each in verdicts.items() if each.redouble) == redouble
    assert max(pips for pips, each in verdicts.items() if each.take) == last_take


@pytest.mark.parametrize(
    ("name", "count", "double", "redouble", "take"),
    [
        ("keith", "35 + 5 − 36 = 4", True, False, True),
        ("isight", "35 + 35/6 − 36 = 4.8", True, True, True),
        ("thorp", "47 − 52.8 = −5.8", False, False, True),
    ],
)
def test_a_race_of_31_pips_against_36(name, count, double, redouble, take):
    verdict = METHODS[name](position("1112334556", "23455566"))
    assert (verdict.count, verdict.double, verdict.redouble, verdict.take) == (count, double, redouble, take)
