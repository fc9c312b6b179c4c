"""How a game ends, who won it, and which start the match was played from."""

import pytest

from pippish.backgammon.files.mat import read_match_text
from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.game import Action
from pippish.backgammon.matches.transcript import MatchError
from tests.matches import game_text, match_text, self_played
from tests.outside import DATA, needs_data

EITHER_START = ["31: 8/5 6/5", "42: 8/4 6/4", "61: 13/7 8/7", "53: 8/3 6/3"]
NACKGAMMON = ["42: 8/4 6/4", "43: 23/20 24/20", "43: 24/20 23/20", "61: 13/7 8/7"]
BACKGAMMON = ["44: 6/2(4)", "21: 13/11 6/5", "21: 6/4 24/23", "65: 24/13", "65: 13/2", "21: 11/8"]
NO_START = ["42: 22/18 22/20", "43: 13/10 13/9", "43: 13/10 13/9", "61: 13/7 8/7"]


def ending_in(*lines, score=(0, 0), length=3):
    return read_match_text(match_text(game_text(EITHER_START, score=score), *lines, length=length))


def of_games(*games, **options):
    written = (game_text(cells, number=number) for number, cells in enumerate(games, start=1))
    return read_match_text(match_text(*written, **options))


def plays(match):
    return sum(turn.action is Action.PLAY for turn in match.turns)


@pytest.mark.parametrize(
    ("lines", "before", "after"),
    [
        ([" Losses 3 point", "", "      Wins 3 point and the match"], (0, 0), (3, 0)),
        (["  3) 21: 13/10    3)  Losses 2 point          Wins 2 point and the match"], (0, 1), (0, 3)),
        (["      Wins 1 point and the match"], (0, 2), (0, 3)),
        ([" " * 34 + "Wins 2 point and the match"], (1, 0), (3, 0)),
        (["  3) 21: 13/10", " " * 34 + "Wins 2 point and the match"], (1, 0), (3, 0)),
    ],
)
def test_the_last_game_goes_to_whoever_wins_the_match(lines, before, after):
    assert ending_in(*lines, score=before).heading.score == after


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("  3) 42: Wins 1 point", (1, 0)),
        ("  3) 42: Losses 1 point", (0, 1)),
        (f"  3) {'42:':28} Wins 1 point", (0, 1)),
        (f"  3) {'42: 13/7':28} 61: Wins 1 point", (0, 1)),
    ],
)
def test_a_result_after_a_bare_roll_goes_by_its_column(row, score):
    assert ending_in(row).heading.score == score


def test_a_forfeit_finishes_the_match():
    assert ending_in("  3)  Losses 9 point     Wins 9 point and the match", length=9).heading.score == (0, 9)


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        (["????                         Wins 1 point"], 4),
        (["11: Bar/24 13/10             Wins 1 point"], 4),
        (["62: Concedes                 Wins 1 point"], 4),
        (["62: 24/18                    Wins 1 point"], 4),
        (["62: 24/16                    ????", " " * 29 + "Wins 1 point"], 5),
        (["62: 24/16                    I resign", " " * 29 + "Wins 1 point"], 5),
        (["62:                          21: 13/11 6/5", "41:                          Wins 1 point"], 4),
        ([" " * 29 + "21: 13/11 6/5", " " * 29 + "21: 11/8", " " * 29 + "Wins 1 point"], 4),
    ],
)
def test_a_bad_ending_costs_only_its_own_cells(rows, kept):
    match = ending_in(*(f"  {number}) {row}" for number, row in enumerate(rows, start=3)))
    assert (plays(match), match.heading.score) == (kept, (0, 1))
    assert all(turn.action is not Action.ILLEGAL_PLAY for turn in match.turns)


@pytest.mark.parametrize(
    ("result", "last", "score"),
    [("Wins 1 point", Action.PASS, (1, 0)), ("Wins 7 point and the match", Action.DOUBLE, (7, 0))],
)
def test_an_unanswered_double_was_passed_unless_the_match_was_forfeited(result, last, score):
    match = ending_in("  3)  Doubles => 2", f"      {result}", length=7)
    assert (match.turns[-1].action, match.heading.score) == (last, score)


def test_a_last_game_that_is_left_out_still_gives_the_score():
    broken = [*EITHER_START, "21: 9/6", *EITHER_START, " Wins 2 point"]
    assert of_games(EITHER_START, EITHER_START, broken).heading.score == (0, 2)


def test_a_match_that_fits_only_nackgammon_is_read_as_that_throughout():
    match = of_games(EITHER_START, NACKGAMMON)
    assert (plays(match), match.turns[0].position.pips) == (8, (194, 194))
    assert "fit only Nackgammon" in match.heading.notes[0]


def test_a_wrong_nackgammon_tag_is_overruled():
    assert of_games(BACKGAMMON, tags={"Variation": "Nackgammon"}).turns[0].position.pips == (167, 167)


@pytest.mark.parametrize("games", [(EITHER_START, NO_START), (BACKGAMMON, BACKGAMMON, NACKGAMMON)])
def test_a_match_that_fits_no_start_grades_none_of_its_games(games):
    with pytest.raises(MatchError, match="from the usual start or from Nackgammon's"):
        of_games(*games)


def test_a_money_session_and_a_name_that_touches_a_score():
    text = match_text(game_text(EITHER_START, score=(10, 2))).replace("7 point match", "Money session")
    heading = read_match_text(text.replace("10" + " " * 21, "10")).heading
    assert (heading.length, heading.players, heading.score) == (0, ("North", "South"), (10, 2))


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Šťastná", "cp1250"),
        ("名無し 太郎", "cp932"),
        ("Ђорђе Ќ", "cp1251"),
        ("王小明", "gbk"),
        ("a\x81b", "latin_1"),
    ],
)
def test_a_stray_byte_in_a_name_does_not_hide_the_match(name, encoding, padding):
    for text in (
        match_text(game_text(EITHER_START, names=(name, "bob"))),
        self_played(1, names=(name, "b"))[0],
    ):
        read = read_match_file("match.txt", (text + padding).encode(encoding)).transcript
        assert read.turns == read_match_text(text).turns


@needs_data
def test_a_real_galaxy_file_goes_to_its_winner():
    heading = read_match_file("a.txt", (DATA / "matches" / "galaxy-12.txt").read_bytes()).transcript.heading
    assert heading.score[1] >= heading.length > heading.score[0]
