"""Checks the sentences of Why against the boards and the equities, with no help from the code that wrote them."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from pippish.backgammon import Owner, Position
from pippish.backgammon.cube import why_no_double
from pippish.backgammon.dice import ROLLS, ways
from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import BAR, OFF
from pippish.backgammon.surveys import survey_rolls
from pippish.backgammon.why.comparison import compare_plays
from pippish.render.words.deeds import what_it_does
from pippish.render.words.markdown import markdown
from pippish.render.words.why_cube import why_cube
from pippish.render.words.why_play import why_play
from tests.club import lines_on_a_phone
from tests.outside import needs_data, needs_engine, real_games, table
from tests.positions import position

POINTS = r"the ((?:\d+, )*\d+(?: and \d+)?)(?: points?)?"
BATCHES, PLAYS_IN_A_BATCH, CUBES_IN_A_BATCH = 10, 16, 10
ONE_SCREEN = 17  # Lines, above the picture.


@cache
def real_positions():
    games = real_games()
    chance = random.Random(0)
    races = [Position.from_xgid(row["xgid"]) for row in chance.sample(table("real-races"), 100)]
    games += [replace(race, dice=chance.choice(ROLLS)) for race in races]
    chance.shuffle(games)
    plays = [game for game in games if game.dice and len(legal_plays(game, game.dice)) > 1]
    return plays, [game for game in games if not game.dice and not game.finished and not why_no_double(game)]


def can_hit(faced, roll):
    return any(play.hits for play in legal_plays(faced, roll))


def shots_at(point, faced):
    """Counts the rolls with which some legal play hits the mover's blot."""
    return sum(
        ways(roll) for roll in ROLLS if any(BAR - point in play.hits for play in legal_plays(faced, roll))
    )


def rolls_that(play, test):
    """Counts the mover's next rolls by the most checkers that each takes off."""
    after = Position(play.roller, play.opponent)
    most = {
        roll: max(each.roller[OFF] for each in legal_plays(after, roll)) - play.roller[OFF] for roll in ROLLS
    }
    return sum(ways(roll) for roll in ROLLS if test(most[roll], 4 if roll[0] == roll[1] else 2))


def check_deeds(sentence, game, play):
    """Returns how many facts it checked."""
    before, after, faced = game.roller, play.roller, play.applied_to(game)
    left = sum(after[1:])
    of_points = {
        "hits on {}|makes {} with a hit": lambda at: game.opponent[BAR - at] == 1 > play.opponent[BAR - at],
        "makes {}|anchors on {}": lambda at: before[at] < 2 <= after[at],
        "gives up {}|clears {}": lambda at: after[at] < 2 <= before[at],
        "keeps {}": lambda at: min(before[at], after[at]) >= 2,
        "slots {}|starts {}|splits to {}|steps up to {}|builders? to {}|blots? on {}": lambda at: (
            after[at] == 1
        ),
        "spares? to {}|buries a checker on {}|stacks {}": lambda at: after[at] > 2,
        "escapes to {}|runs to {}|enters on {}|plays to {}|stays on {}|has {} filled": lambda at: (
            after[at] > 0
        ),
        "strips {}": lambda at: after[at] == 2 < before[at],
        "leaves {} empty": lambda at: after[at] == 0,
    }
    of_figures = {
        r"(\d+)(?: shots?)? at the (\d+)": lambda count, at: after[at] == 1 and count == shots_at(at, faced),
        r"leaves (\d+) blots": lambda count: count <= after[1:BAR].count(1),
        r"bears off (\d+)": lambda count: count == after[OFF] - before[OFF],
        r"prime of (\d+)": lambda count: (
            "x" * count in "".join("x" if each > 1 else " " for each in after[1:BAR])
        ),
        r"(\d+) crossover": lambda count: (
            count == sum((before[at] - after[at]) * ((at - 1) // 6) for at in range(1, BAR))
        ),
        r"miss next turn with (\d+)": lambda count: (
            count == rolls_that(play, lambda off, most: off < min(most, left))
        ),
        r"finish next turn with (\d+)": lambda count: count == rolls_that(play, lambda off, _: off == left),
        r"one off next turn with (\d+)": lambda count: count == rolls_that(play, lambda off, _: off > 0),
        "leaves no shot": lambda: not any(can_hit(faced, roll) for roll in ROLLS),
        "breaks contact": lambda: not faced.contact,
    }
    results = [
        is_true(int(point))
        for pattern, is_true in of_points.items()
        for found in re.finditer(pattern.replace("{}", POINTS), sentence)
        for point in re.findall(r"\d+", found[found.lastindex])
    ]
    results += [
        is_true(*map(int, found.groups()))
        for pattern, is_true in of_figures.items()
        for found in re.finditer(pattern, sentence)
    ]
    assert all(results), (game.to_xgid(), sentence)
    return len(results)


def check_trade(text, comparison):
    better, worse = comparison.better.ranked, comparison.worse.ranked
    parts = {
        name.lower(): float(figure.replace("−", "-"))
        for name, figure in re.findall(r"(?i)(wins|gammons won|gammons lost|the cube) ([+−]\d\.\d+)", text)
    }
    assert sum(parts.values()) == pytest.approx(
        worse.equity - better.equity, abs=comparison.ranking.error + 0.002
    )
    changes = {
        "wins": worse.chances.win - better.chances.win,
        "gammons won": worse.chances.gammon[0] - better.chances.gammon[0],
        "gammons lost": worse.chances.gammon[1] - better.chances.gammon[1],
    }
    reasons = re.findall(
        r"(loses )?([\d.]+)% (more|fewer) (games|gammons)|(Above all|most in the cube)", text
    )
    named = []
    for loses, figure, direction, what, is_the_cube in reasons:
        name = "wins" if what == "games" else "gammons lost" if loses else "gammons won"
        named.append("the cube" if is_the_cube else name)
        if not is_the_cube:
            assert float(figure) * (1 if direction == "more" else -1) == pytest.approx(
                100 * changes[name], abs=0.051
            )
    assert ("little in it" in text) == (better.equity - worse.equity <= max(comparison.ranking.error, 0.001))
    if "little in it" not in text and "backgammons" not in text:
        assert parts[named[0]] == min(parts.values()), text


@needs_data
@needs_engine
@pytest.mark.parametrize("batch", range(BATCHES))
def test_why_is_true_of_real_plays(batch):
    facts = 0
    for game in real_positions()[0][batch::BATCHES][:PLAYS_IN_A_BATCH]:
        analysis = evaluator_for(game).analyse(game)
        comparison = compare_plays(analysis)
        text = markdown(why_play(comparison, analysis))
        assert lines_on_a_phone(text) <= ONE_SCREEN, text
        check_trade(text, comparison)
        for this, rival in ((comparison.better, comparison.worse), (comparison.worse, comparison.better)):
            facts += check_deeds(markdown([what_it_does(this, rival)]), game, this.play)
        if said := re.search(r"(\d+) extra hitting", text):
            worse = comparison.worse.play.applied_to(game)
            assert int(said[1]) <= sum(ways(roll) for roll in ROLLS if can_hit(worse, roll))
        for high, low in re.findall(r"\b([1-6])-([1-6])\b", text):
            assert comparison.replies.swings[int(high), int(low)] > 0
    assert facts > 2 * PLAYS_IN_A_BATCH


@needs_data
@needs_engine
@pytest.mark.parametrize("batch", range(BATCHES))
def test_why_is_true_of_real_cubes(batch):
    for game in real_positions()[1][batch::BATCHES][:CUBES_IN_A_BATCH]:
        analysis = evaluator_for(game).analyse(game)
        text, solution = markdown(why_cube(analysis, survey_rolls(game))), analysis.solution
        assert lines_on_a_phone(text) <= ONE_SCREEN, text
        has, needs = map(float, re.search(r"wins ([\d.]+)% and needs ([\d.]+)%", text).groups())
        assert has == pytest.approx(100 - 100 * solution.chances.win, abs=0.051)
        assert has == needs or (has > needs) == (solution.double_take < 1), text
        if steps := re.findall(r"(add|take off) ([\d.]+)", text):
            moved = sum(float(size) * (1 if verb == "add" else -1) for verb, size in steps)
            assert 22 + moved == pytest.approx(needs, abs=0.7), text
        assert "lose the market" not in text or solution.double_take < 1
        if (
            solution.action.doubles
            and solution.action.takes
            and not (solution.is_close or solution.doubles_at_once)
        ):
            assert "lose the market" in text or "settles the game" in text, text


def explained(game, *named):
    plays = [play for play in legal_plays(game, game.dice) if str(play) in named]
    analysis = evaluator_for(game).analyse(game, including=plays)
    return markdown(why_play(compare_plays(analysis), analysis))


def test_a_race_is_explained_by_what_can_come_off():
    text = explained(position("6521", "3344", dice=(2, 1)), "6/3")
    assert text.startswith("## 6/3 loses ")
    assert "`2/off 1/off` bears off 2 checkers" in text
    assert "`6/3` bears off none" in text


@needs_engine
def test_two_named_plays_are_set_against_each_other_and_the_best_is_still_given():
    opening = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    text = explained(opening, "24/23 13/10", "6/2")
    assert re.match(r"-# `24/23 13/10` is 0\.\d+ behind the best play, `8/5 6/5`.*\n## 6/2 loses ", text)


@pytest.mark.parametrize(
    ("game", "says", "never"),
    [
        (position("1", "66"), "risk next to nothing", "0.000"),
        (position("22", "1"), "26 of the 36 win for White, so doubling gains 0.444", "market"),
        (position("25", "1"), "add 3.0 for no useful recube", "weak"),
        (position("7", "4", cube=2, owner=Owner.ROLLER, away=(3, 9)), "would redouble at once", "weak"),
    ],
)
def test_a_last_roll_is_not_explained_as_a_long_race(game, says, never):
    text = markdown(why_cube(evaluator_for(game).analyse(game), survey_rolls(game)))
    assert (says in text, never in text) == (True, False), text


def test_a_point_that_a_checker_only_passes_is_not_played_to():
    text = explained(position("123334456", "112233445", dice=(2, 2)), "4/off 3/1 2/off")
    assert "`6/off 2/off` plays to" not in text
    assert "`6/off 2/off` " in text
