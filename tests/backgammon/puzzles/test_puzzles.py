from collections import Counter
from itertools import count

import pytest

from pippish.backgammon import MethodName, analyse
from pippish.backgammon.dice import ROLLS, ways
from pippish.backgammon.ideas.kinds import kind_of
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import BAR, HOME, Offer, rearmost
from pippish.backgammon.puzzles import Kind, Level, make_puzzle, puzzle_from
from pippish.backgammon.puzzles.contact_puzzles import try_for_puzzle
from pippish.backgammon.puzzles.cube_puzzles import MARGINS, is_long_race, is_pippish
from pippish.backgammon.puzzles.leanings import Phase, Slip, leanings
from pippish.backgammon.puzzles.misses import cause_of_miss, is_the_methods_miss
from pippish.backgammon.puzzles.puzzle import GAMES_DRILLED
from pippish.backgammon.puzzles.variations import varied
from pippish.render.words.blocks import Line
from pippish.render.words.solutions import explanation
from tests.outside import needs_engine
from tests.positions import position


def right_answers(puzzle):
    return [index for index, choice in enumerate(puzzle.choices) if choice.right]


@pytest.mark.parametrize("kind", [kind for kind in Kind if not kind.needs_engine])
def test_a_seed_gives_one_position_with_one_right_answer(kind):
    puzzles = [make_puzzle(seed, kind, level) for seed, level in enumerate(Level)]
    assert puzzles[0] == make_puzzle(0, kind, Level.EASY)
    assert len({puzzle.position for puzzle in puzzles}) == len(Level)
    assert all(len(right_answers(puzzle)) == 1 for puzzle in puzzles)
    assert {puzzle.position.contact for puzzle in puzzles} == {kind in (Kind.PIPS, Kind.SHOTS, Kind.ENTERING)}


@pytest.mark.parametrize(("kind", "misses"), [(Kind.KOCA, False), (Kind.SHORT, True), (Kind.ISIGHT, True)])
def test_a_drill_has_its_methods_races_and_its_failures(kind, misses):
    puzzles = [make_puzzle(seed, kind) for seed in range(30)]
    assert {analyse(each.position).counts.at_the_board.name for each in puzzles} == {kind}
    missed = [each for each in puzzles if any(is_the_methods_miss(each, choice) for choice in each.choices)]
    assert bool(missed) == misses
    assert len(missed) < 15


def test_the_ranked_mix_is_as_untidy_as_real_races():
    games = [make_puzzle(seed, Kind.CUBE).position for seed in range(150)]
    long = list(filter(is_long_race, games))
    assert 0.08 < sum(map(is_pippish, long)) / len(long) < 0.3
    assert 0.03 < sum(max(map(rearmost, game.sides)) > 13 for game in games) / len(games) < 0.15


@pytest.mark.parametrize("kind", [Kind.CUBE, Kind.SHORT, Kind.KOCA, Kind.BEARING_OFF])
def test_a_variation_has_one_clear_answer_on_a_changed_board(kind):
    puzzles = [make_puzzle(seed, kind, Level.EASY) for seed in range(6)]
    variations = [varied(0, each).puzzle for each in puzzles]
    for puzzle, variation in zip(puzzles, variations, strict=True):
        assert len(right_answers(variation)) == 1
        assert variation.position.colour is puzzle.position.colour.other
        assert abs(sum(variation.position.pips) - sum(puzzle.position.pips)) <= 1
    assert sum(a.position.sides != b.position.sides for a, b in zip(puzzles, variations, strict=True)) >= 4


def test_levels_go_by_how_close_the_decision_is():
    for level, (least, most) in MARGINS.items():
        margins = [
            sorted(choice.loss for choice in make_puzzle(seed, Kind.CUBE, level).choices)[1]
            for seed in range(5)
        ]
        assert 0.9 * least <= min(margins) <= max(margins) <= 1.1 * most


@pytest.mark.parametrize("kind", [Kind.CUBE, Kind.BENJAMIN])
def test_many_races_are_long_and_guessing_pays_in_neither_sort(kind):
    puzzles = [make_puzzle(seed, kind) for seed in range(150)]
    long = [each for each in puzzles if is_long_race(each.position)]
    assert len(long) >= 0.4 * len(puzzles)
    for sort, most in ((puzzles, 0.4), (long, 0.45)):
        assert max(Counter(right_answers(each)[0] for each in sort).values()) <= most * len(sort)


@pytest.mark.parametrize("kind", [Kind.SHOTS, Kind.WINS, Kind.ESTIMATE, Kind.PLAY])
def test_the_right_answer_is_in_no_fixed_place(kind):
    assert {right_answers(make_puzzle(seed, kind, Level.EASY))[0] for seed in range(20)} == {0, 1, 2, 3}


def test_race_plays_bear_in_bear_off_and_save_gammons():
    def theme(game):
        if game.off[1] and not game.off[0] and game.pips[1] < 30:
            return "gammon"
        return "in" if rearmost(game.roller) > HOME else "off"

    puzzles = [make_puzzle(seed, Kind.PLAY, Level.EASY) for seed in range(12)]
    assert {theme(each.position) for each in puzzles} == {"gammon", "in", "off"}
    assert all(each.best_play == analyse(each.position).ranking.plays[0].play for each in puzzles)


def test_the_counts_are_those_of_the_move_generator():
    for seed in range(6):
        shots, entering = make_puzzle(seed, Kind.SHOTS), make_puzzle(seed, Kind.ENTERING)
        for puzzle, counts in (
            (shots, lambda play: any(move.hit for move in play.moves)),
            (entering, lambda play: not play.roller[BAR]),
        ):
            rolls = [roll for roll in ROLLS if any(map(counts, legal_plays(puzzle.position, roll)))]
            assert puzzle.best.label == str(sum(map(ways, rolls)))


@needs_engine
@pytest.mark.parametrize("kind", [Kind.CONTACT_CUBE, Kind.CONTACT_PLAY])
def test_an_engines_puzzle_is_clear_at_three_ply(kind):
    puzzle, analysis, _ = next(
        filter(None, (try_for_puzzle(b"seed", each, kind, Level.HARD) for each in count()))
    )
    judged = analysis.ranking.plays[:4] if analysis.ranking else [analysis.solution]
    assert {each.plies for each in judged} == {3}
    assert (puzzle.graded_by_engine, len(puzzle.choices), len(right_answers(puzzle))) == (True, 4, 1)
    assert puzzle.margin >= 0.04


@pytest.mark.parametrize(
    ("game", "method", "cause"),
    [
        (position("111111", "111111"), MethodName.BENJAMIN, "the last three rolls defeat any count"),
        (position("111111222233", "4556666"), MethodName.BENJAMIN, "White's count is"),
        (position("344455555666678", "344455555666678"), MethodName.BENJAMIN, "the counts are right"),
    ],
)
def test_why_a_formula_misses(game, method, cause):
    analysis = analyse(game)
    assert cause_of_miss(analysis, analysis.counts.verdict_by(method)).startswith(cause)


def test_which_way_a_player_errs():
    cube = puzzle_from(analyse(position("344455555666678", "444555556666889")))
    take = puzzle_from(analyse(position("66", "55", offer=Offer.DOUBLE)))
    assert (cube.best.label, take.best.label) == ("Double, take", "Take")
    misses = [
        (cube, cube.choices[0]),
        (cube, cube.choices[0]),
        (cube, cube.choices[2]),
        (take, take.choices[1]),
    ]
    assert leanings(misses) == {
        Phase.LONG_RACE: {Slip.DOUBLED_LATE: 2, Slip.PASSED_A_TAKE: 1},
        Phase.LAST_ROLLS: {Slip.PASSED_A_TAKE: 1},
    }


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


@needs_engine
@pytest.mark.parametrize("kind", list(GAMES_DRILLED))
def test_a_drill_by_kind_of_game_is_of_that_kind_and_gives_a_reason(kind):
    worked = next(
        filter(None, (try_for_puzzle(b"kinds", attempt, kind, Level.EASY) for attempt in range(2000)))
    )
    assert kind_of(worked.puzzle.position)[0] is GAMES_DRILLED[kind]
    assert any(isinstance(part, Line) for part in explanation(worked).solution)
    assert bool(worked.comparison) == bool(worked.puzzle.position.dice)


@needs_engine
@pytest.mark.parametrize(("kind", "pips"), [(Kind.OPENING, {167}), (Kind.REPLY, set(range(156, 165)))])
def test_an_opening_puzzle_has_a_right_answer_and_a_wrong_one(kind, pips):
    puzzle = next(
        filter(None, (try_for_puzzle(b"first", each, kind, Level.EASY) for each in range(30)))
    ).puzzle
    assert puzzle.position.pips[1] in pips
    assert {choice.right for choice in puzzle.choices} == {True, False}
