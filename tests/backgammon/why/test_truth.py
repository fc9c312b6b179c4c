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
from pippish.backgammon.position import BAR, OFF, pips, points_of, side
from pippish.backgammon.surveys import survey_rolls
from pippish.backgammon.why.comparison import compare_plays
from pippish.backgammon.why.reasons import About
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
        "hits on {}|hits loose on {}|in passing on {}|on the blot on {}": lambda at: (
            game.opponent[BAR - at] == 1 > play.opponent[BAR - at]
        ),
        "makes {}|anchors on {}|covers {}": lambda at: before[at] < 2 <= after[at],
        "gives up {}|clears {}": lambda at: after[at] < 2 <= before[at],
        "keeps {}": lambda at: min(before[at], after[at]) >= 2,
        "slots {}|starts {}|splits to {}|hits loose on {}": lambda at: after[at] == 1,
        "spares? to {}|buries a checker on {}|stacks {}": lambda at: after[at] > 2,
        "escapes to {}|runs to {}|steps up to {}|enters on {}|plays to {}|stays on {}|has {} filled": lambda at: (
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
    changes = {
        "wins": worse.chances.win - better.chances.win,
        "gammons won": worse.chances.gammon[0] - better.chances.gammon[0],
        "gammons lost": worse.chances.gammon[1] - better.chances.gammon[1],
    }
    for loses, figure, direction, what in re.findall(
        r"(loses )?([\d.]+)% (more|fewer) (games|gammons)", text
    ):
        name = "wins" if what == "games" else "gammons lost" if loses else "gammons won"
        assert float(figure) * (1 if direction == "more" else -1) == pytest.approx(
            100 * changes[name], abs=0.051
        )
    assert ("little in it" in text) == (better.equity - worse.equity <= max(comparison.ranking.error, 0.001))


def shots_outside_the_back(play, game):
    faced = play.applied_to(game)
    return sum(ways(roll) for roll in ROLLS if any(each.hits - {1} for each in legal_plays(faced, roll)))


def blotting_rolls(play):
    """Counts the mover's next rolls after which, however they are played, a blot is left in front of a checker."""
    after = Position(play.roller, play.opponent)

    def is_safe(each):
        return not any(each.roller[at] == 1 for at in range(BAR - max(points_of(each.opponent)) + 1, BAR))

    return sum(ways(roll) for roll in ROLLS if not any(map(is_safe, legal_plays(after, roll))))


def longest_row(checkers):
    return max(map(len, "".join("x" if count > 1 else " " for count in checkers[1:BAR]).split()), default=0)


def check_reason(reason, game, comparison):
    """Each sentence must have a check here, so that a new one cannot go untested."""
    better, worse = comparison.better.play, comparison.worse.play
    this, other = (worse, better) if reason.about is About.WORSE else (better, worse)
    ours, theirs = pips(this.roller), pips(this.opponent)
    checks = {
        r"It (?:leaves|does leave|pays now, with) (\d+) shots?, against (\d+)": lambda count, fewer: (
            fewer < count <= sum(ways(roll) for roll in ROLLS if can_hit(this.applied_to(game), roll))
            and (count == shots_outside_the_back(this, game) or 1 in this.roller[19:BAR])
        ),
        r"Next turn it leaves a shot with (\d+) rolls?, against (\d+)": lambda count, fewer: (
            fewer < count <= blotting_rolls(this) and fewer <= blotting_rolls(other)
        ),
        r"(leads|trails) (\d+)–(\d+) after": lambda verb, *race: (
            race == (ours, theirs) and (verb == "leads") == (ours < theirs)
        ),
        r"That makes (\d+) off, against (\d+)": lambda *off: off == (this.roller[OFF], other.roller[OFF]),
        r"That costs \w+ (\d+) ": lambda lost: lost == theirs - pips(other.opponent),
        r"then has (\d+) on the bar, against (\d+) point": lambda count, points: (
            (count, points) == (this.opponent[BAR], sum(each > 1 for each in this.roller[1:7]))
        ),
        r"That is a tempo": lambda: this.opponent[BAR] > other.opponent[BAR],
        r"That is (\d+) points in a row and not (\d+)": lambda row, shorter: (
            shorter < row <= longest_row(this.roller)
        ),
        r"then has (\d+) home points?, against (\d+)": lambda *points: (
            points == tuple(sum(each > 1 for each in play.roller[1:7]) for play in (this, other))
        ),
        r"no anchor": lambda: max(this.roller[18:BAR]) < 2 <= max(other.roller[18:BAR]),
        r"then dances with (\d+) rolls?, against (\d+)": lambda *rolls: (
            rolls
            == tuple(
                sum(
                    ways(roll)
                    for roll in ROLLS
                    if play.opponent[BAR] and not legal_plays(play.applied_to(game), roll)[0].moves
                )
                for play in (this, other)
            )
        ),
        r"\w+ then (?:attacks|anchors|gets|makes|must|dances).* with (\d)-(\d)": lambda *roll: (
            roll in comparison.replies.swings
        ),
        r"(?:\w+ then (?:attacks|anchors|gets|makes|must)|can then|where it is).* with (\d+) rolls?, against (\d+)": (
            lambda more, fewer: fewer < more <= 36
        ),
        r"It leaves (\d+) checkers? (?:out of play|past all).*, against (\d+)": lambda more, fewer: (
            fewer < more <= sum(this.roller[: BAR - max(points_of(this.opponent))]) + sum(this.roller[1:4])
        ),
        r"It leaves (\d+) blots? in \w+'s own board": lambda count: count == this.roller[1:7].count(1),
        r"It leaves (\d+) blots in range": lambda count: count <= this.roller[1:BAR].count(1),
        r"It leaves (\d+) checkers stacked on the (\d+)": lambda count, at: this.roller[at] == count,
    }
    sentence = reason.sentence.replace("against none", "against 0")
    found, check = next(
        (found, check) for pattern, check in checks.items() if (found := re.search(pattern, sentence))
    )
    assert check(*(int(each) if each.isdigit() else each for each in found.groups())), (
        game.to_xgid(),
        sentence,
    )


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
        for reason in comparison.reasons:
            check_reason(reason, game, comparison)
    assert facts > PLAYS_IN_A_BATCH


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
            assert "the market" in text or "settles the game" in text, text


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


@needs_engine
@pytest.mark.parametrize(
    ("xgid", "says"),
    [
        (
            "-CBbCD--C-----------cccbb-:1:-1:1:11:0:0:0:5:10",
            "Next turn it leaves a shot with 10 rolls, against 2.",
        ),
        ("--BBBCC---A-----bdBccba---:0:0:1:43:0:2:1:3:10", "after the roll, and can leave for free."),
    ],
)
def test_why_gives_the_reason_that_a_strong_player_would(xgid, says):
    assert says in explained(Position.from_xgid(f"XGID={xgid}"))


@needs_engine
def test_no_roll_is_named_for_a_player_who_is_closed_out():
    text = explained(Position.from_xgid("XGID=-B-C-BD-B----------bccbbbB:1:1:-1:42:1:0:0:3:10"))
    assert not re.search(r"\b[1-6]-[1-6]\b", text)


def test_a_play_that_loses_more_gammons_is_said_to():
    game = Position(
        side([2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 6, 12, 13]),
        side([3, 3, 4, 4, 5]),
        cube=2,
        owner=Owner.ROLLER,
        dice=(6, 3),
    )
    text = explained(game, "13/4")
    assert re.search(r"The second loses [\d.]+% more gammons\.", text), text
