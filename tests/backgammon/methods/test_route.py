"""A pupil who knows only the lessons' words gets the route's verdicts.

The pupil is written from the lessons, and shares no code with the route. A side is a list of points.
"""

import random
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from pippish.backgammon import Position, analyse
from pippish.backgammon.methods import at_a_score
from pippish.backgammon.methods.route import follow_route
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import points_of, rearmost
from pippish.backgammon.puzzles.playouts import ANY_RACE, LONG_AND_WASTEFUL, play_out
from pippish.render.words.lessons import LESSONS
from tests.outside import needs_data, table
from tests.positions import position

BEST_FIRST = "1 2 3 11 12;4 13;5;14;6;22;23;24 15;25;33;34;16;35;26;44;36;45;46;55;56;66"
RANK = {name: rank for rank, group in enumerate(BEST_FIRST.split(";")) for name in group.split()}
NO_DOUBLE = [("56", "33"), ("56", "34"), ("66", "44")]
FIRST_DOUBLE_ONLY = [
    *product(["25"], ["5", "14", "6", "22", "23"]),
    *product(["33", "34"], ["22", "23"]),
    *product(["16", "35", "26"], ["24", "15"]),
    *[("46", "25"), ("56", "16"), ("66", "36"), ("66", "45")],
]


def winning_rolls(name):
    rows = LESSONS["koca"].table().rows[1:]
    listed = {
        each: int(row[at + 1]) for row in rows for at in (0, 3) if row[at] for each in row[at].split(", ")
    }
    return listed.get(name, 36)


def koca(ours, theirs):
    pair = tuple("".join(map(str, sorted(each))) for each in (ours, theirs))
    mine, yours = map(winning_rolls, pair)
    if mine >= 27 or yours < mine:
        take = False
    elif yours == mine:
        take = 19 <= mine <= 26 or pair in [("34", "34"), ("34", "33"), ("66", "66")]
    else:
        take = pair not in [("36", "44"), ("45", "44"), ("55", "46")]
    if pair in NO_DOUBLE or pair in FIRST_DOUBLE_ONLY:
        return pair in FIRST_DOUBLE_ONLY, False, take
    listed = [each for each in NO_DOUBLE + FIRST_DOUBLE_ONLY if winning_rolls(each[0]) < 19]
    is_better = any(RANK[pair[0]] <= RANK[a] and RANK[pair[1]] >= RANK[b] for a, b in listed)
    return (mine >= 19 or is_better,) * 2 + (take,)


def is_pippish(side):
    low = [side.count(point) for point in (1, 2, 3)]
    minimums = {8: "011", 10: "100 101", 12: "003 012 020 102 110", 14: "021 111"}
    needs = next(
        (count for count, profiles in minimums.items() if "{}{}{}".format(*low) in profiles.split()), 0
    )
    return low[0] <= 1 and low[0] + low[1] <= 2 and sum(low) <= 3 and len(side) >= needs


def gaps(side, other):
    return sum(point not in side and point in other for point in (4, 5, 6))


def benjamin(x):
    return x + x // 10 + 2 if x > 60 else x + x // 9 + 1 if x >= 30 else x + (x - 5) // 7


def short_count(side, other):
    count = sum(side) + len(side) + 2 + side.count(1) + max(side.count(2) - 2, 0) + max(side.count(3) - 3, 0)
    count, by_rolls = count + gaps(side, other), 7 * (len(side) // 2 + len(side) % 2)
    return max(count, by_rolls), by_rolls >= count


def isight_count(side, other):
    crossovers = [sum((point - 1) // 6 for point in each) for each in (side, other)]
    stacks = 2 * max(side.count(1) - 2, 0) + max(side.count(2) - 2, 0) + max(side.count(3) - 3, 0)
    more = max(len(side) - len(other), 0) + max(crossovers[0] - crossovers[1], 0)
    return sum(side) + stacks + more + gaps(side, other)


def estimate(side):
    """Returns the EPC by the lesson's first rule that fits, and whether that is the rule of N rolls."""
    count, pips = len(side), sum(side)
    lower, lowest = sum(point < 4 for point in side), sum(point < 3 for point in side)
    if sorted(side) == [1, 2, 3, 4, 5, 6]:
        return 27, False
    if count == 1 and pips >= 4:
        return pips + (4 if pips == 4 else 5), False
    if count >= 5 and {5, 6} <= set(side) and lower <= 3 and lowest <= 1:
        return pips + (7 if count > 8 else 6.5 if count > 6 else 6), False
    if count >= 9 and {4, 5, 6} <= set(side) and lower in (5, 6) and lowest in (3, 4):
        return pips + 10, False
    row, average = list(map(float, LESSONS["epc"].table().rows[1 + count % 2][1:])), round(pips / count, 1)
    if max(side) <= 4 and average <= row[-1]:
        added = sum(average >= figure for figure in row) or 0.2 * doubles_that_save_no_roll(side)
        return 7 * ((count + 1) // 2) + 1 + added, True
    stragglers = [point for point in side if point > 2]
    if (len(stragglers), count >= 3) == (1, True) or (len(stragglers), count >= 5) == (2, True):
        return 3.5 * count + sum(stragglers) - 4 * (len(stragglers) - 1), False
    return None, False


def doubles_that_save_no_roll(side):
    game, rolls = position(side, "1"), (len(side) + 1) // 2
    left = (min(sum(play.roller[1:]) for play in legal_plays(game, (die, die))) for die in range(1, 7))
    return sum((checkers + 1) // 2 > max(rolls - 2, 0) for checkers in left)


def pupil(ours, theirs):
    """Returns the method, whether to double, redouble and take, and the pips that the opponent has in hand."""
    is_home, most = max(ours + theirs) <= 6, max(len(ours), len(theirs))
    if is_home and most <= 2:
        return "koca", *koca(ours, theirs), None
    if is_pippish(ours) and is_pippish(theirs) and sum(ours) >= 19:
        in_hand = benjamin(sum(ours)) - sum(theirs)
        return "benjamin", in_hand <= 3, in_hand <= 2, in_hand >= 0, in_hand
    (mine, goes_by_rolls), (yours, they_go_by_rolls) = estimate(ours), estimate(theirs)
    if mine and yours and goes_by_rolls != they_go_by_rolls and mine >= 28:
        mine, yours = int(mine + 0.5), int(yours + 0.5)
        in_hand = mine + mine // 7 - 3 - yours
        return "epc", in_hand <= 2, in_hand <= 1, in_hand >= 0, in_hand
    if is_home and most <= 10:
        (mine, _), (yours, by_rolls) = short_count(ours, theirs), short_count(theirs, ours)
        in_hand = mine + mine // 6 - (4 if by_rolls else 3) - yours
        return "short", in_hand <= 3, in_hand <= 3, in_hand >= 0, in_hand
    left = isight_count(ours, theirs) * Fraction(7, 6) - isight_count(theirs, ours)
    return "isight", left <= 6, left <= 5, left >= 2, (left - 2) // 1


def disagreements(games):
    def routed(game):
        verdict = follow_route(game).verdict
        return verdict.name, verdict.double, verdict.redouble, verdict.take, verdict.room

    return [game.to_xgid() for game in games if routed(game) != pupil(*map(points_of, game.sides))]


def played_out_races():
    chance = random.Random(0)
    sides = sorted(
        play_out(chance, ANY_RACE) + play_out(chance, LONG_AND_WASTEFUL), key=lambda each: each.rolls
    )
    pairs = (
        (sides[at].side, sides[at + step].side) for step in (3, 20, 50) for at in range(len(sides) - step)
    )
    return [Position(*pair) for pair in pairs if sum(map(rearmost, pair)) < 25]


def test_every_koca_position():
    sides = [each for count in (1, 2) for each in combinations_with_replacement(range(1, 7), count)]
    assert not disagreements([position(*pair) for pair in product(sides, sides)])


def test_played_out_races_by_every_method():
    games = played_out_races()
    assert {follow_route(game).verdict.name for game in games} == {
        "koca",
        "benjamin",
        "epc",
        "short",
        "isight",
    }
    assert not disagreements(games)


@needs_data
def test_real_races():
    assert not disagreements([Position.from_xgid(row["xgid"]) for row in table("real-races")])


def test_at_a_score_the_lessons_tables_give_the_verdict():
    chance = random.Random(0)
    taught = {
        score: (int(take[:-1]), int(give[:-1])) for score, take, give in LESSONS["match"].table().rows[1:]
    }
    assert len(taught) < 10
    games = [game for game in played_out_races() if follow_route(game).verdict.name != "koca"]
    for game in chance.sample(games, 300):
        away = chance.randint(2, 7), chance.randint(2, 7)
        game = game.at_score(away)
        ours, theirs = map(points_of, game.sides)
        for_a_pip = 4 if max(ours) <= 6 and len(ours) <= 8 else 2
        wins = min(max(23 + for_a_pip * pupil(ours, theirs)[-1], 0), 100)
        take, give = taught.get("{}a {}a".format(*away), (22, 70))
        verdict = at_a_score.judge(game, follow_route(game).verdict)
        assert (verdict.double, verdict.take) == (100 - wins >= give, wins >= take)


@pytest.mark.parametrize(
    ("game", "doubles", "takes"),
    [(position("66", "56", away=(7, 7)), True, True), (position("112233", "2233", away=(5, 5)), False, True)],
)
def test_at_a_score_a_short_race_is_not_judged_as_a_long_one(game, doubles, takes):
    verdict = analyse(game).counts.at_the_score
    assert (verdict.double, verdict.take) == (doubles, takes)


@pytest.mark.parametrize("name", ["koca", "benjamin", "epc", "short", "isight", "match"])
def test_each_lesson_on_the_route_has_an_example_that_its_method_gets_right(name):
    analysis = analyse(LESSONS[name].position)
    route = analysis.counts.by_the_route
    assert (route.name, analysis.cost_by(route)) == (re.sub("match", "at-a-score", name), None)


def test_taking_a_checker_off_is_hardly_ever_wrong_as_its_lesson_says():
    chance = random.Random(0)
    home = [game for game in played_out_races() if max(map(rearmost, game.sides)) <= 6]
    losses = []
    for game in chance.sample(home, 100):
        ranking = analyse(replace(game, dice=(chance.randint(1, 6), chance.randint(1, 6)))).ranking
        losses.append(ranking.loss(max(ranking.plays, key=lambda each: each.play.roller[0])))
    assert sum(loss > 0.01 for loss in losses) <= 2


@pytest.mark.parametrize(
    "board",
    [
        "-----DC---------------bde-:0:0:-1",
        "--A-CCB---------------ded-:0:0:1",
        "-EDD---------------bdb----:0:0:-1",
        "-DE----------------bbb----:0:0:-1",
    ],
)
def test_the_route_gets_the_epc_articles_examples_right(board):
    analysis = analyse(Position.from_xgid(f"XGID={board}:00:0:0:0:0:10"))
    route = analysis.counts.at_the_board
    assert (route.title, route.double, route.take, analysis.cost_by(route)) == (
        "Estimated EPC",
        True,
        True,
        None,
    )
