import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Owner, Position
from pippish.backgammon.files.mat import read_match_text
from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.game import Action
from pippish.backgammon.matches.saved import match_from_json, match_to_json
from pippish.backgammon.matches.transcript import MatchError
from pippish.backgammon.position import points_of
from tests.matches import BLUNDERS, DIALECTS, game_text, match_text, race, self_played
from tests.outside import DATA, needs_data, table

OPENING_ROLLS = ["31: 8/5 6/5", "42: 8/4 6/4"]
LATER_ROLLS = ["61: 13/7 8/7", "53: 8/3 6/3"]


def one_game(*cells, length=7, tags=(), **options):
    return read_match_text(match_text(game_text(list(cells), **options), length=length, tags=tags))


def actions(match):
    return [(turn.player, turn.action.value) for turn in match.turns]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("seed", range(4))
def test_every_dialect_gives_every_position_of_a_self_played_match(dialect, seed):
    text, positions, score = self_played(seed, DIALECTS[dialect], length=5)
    match = read_match_text(text)
    assert [turn.position for turn in match.turns if turn.position.dice] == positions
    assert (match.heading.score, match.heading.notes) == (score, ())
    assert match_from_json(match_to_json(match)) == match


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(" +", " ", text).encode("utf-8"),
        lambda text: re.sub("  +", "\t", text).encode("utf-8"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode("utf-8"),
        lambda text: f"```\n{text}\n```\n\x1a".encode(),
    ],
)
def test_however_it_was_saved(save):
    text, _, _ = self_played(1, names=("Søren", "René"))
    assert read_match_file("match.txt", save(text)).transcript == read_match_text(text)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (("777", "88"), ("777", "88")),
        (("Ann Lee/Bo, 1650", "Drops Wins,1712.5"), ("Ann Lee/Bo", "Drops Wins")),
        (("Agent: 47", "12:30 Club"), ("Agent: 47", "12:30 Club")),
        (("a\x1b[2Jb\u202e", ""), ("a[2Jb", "Player 2")),
    ],
)
def test_names_come_from_the_score_line(written, read):
    assert one_game(*OPENING_ROLLS, names=written, tags={"Player 1": "Other"}).heading.players == read


def test_players_who_change_columns_keep_their_colours():
    second = game_text(OPENING_ROLLS, number=2, score=(0, 1), names=("South", "North"))
    match = read_match_text(match_text(game_text(OPENING_ROLLS), second))
    assert ([turn.player for turn in match.turns], match.heading.score) == ([0, 1, 1, 0], (1, 0))


@pytest.mark.parametrize(
    ("ending", "last", "score"),
    [
        (["21: ????", " Wins 2 point"], "not played", (0, 2)),
        (["21:", " Wins 4016 point"], "not played", (0, 3)),
        (["42: 8/4 6/4", " Wins 1 point"], "not played", (0, 1)),
        (["00: ????", " Wins 1 point"], "play", (0, 1)),
        ([" Losses 1 point", " Wins 1 point"], "play", (0, 1)),
        (["Resigned Game", "", "Wins 2 points and the match"], "play", (2, 0)),
        (["Resigns"], "play", (0, 0)),
        ([" Doubles => 2", " Takes", " Losses 2 point"], "take", (0, 2)),
    ],
)
def test_each_way_to_resign(ending, last, score):
    match = one_game(*OPENING_ROLLS, *ending)
    assert (match.turns[-1].action, match.heading.score, match.heading.notes) == (last, score, ())


def test_an_illegal_play_is_followed_as_written_left_ungraded_and_reported():
    match = one_game("31: 24/18", "61: 13/7* 8/7", "21: 25/23 6/5")
    assert actions(match) == [(0, "illegal play"), (1, "play"), (0, "play")]
    assert match.heading.notes == ("Game 1, line 6: an illegal play, followed as written and not graded.",)
    assert [turn.move for turn in match.decisions() if turn.play] == [2, 3]


def test_an_illegal_plays_dump_gives_the_board():
    board = "0;-1;0;0;0;0;5;0;3;0;0;-1;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0"
    match = one_game(f"31: Illegal play (7;0;1;0;1;Wins 1;North;0;0;0;1;0;{board};4;2;)", "42: 8/4 6/4")
    assert actions(match) == [(0, "illegal play"), (1, "play")]
    assert points_of(match.turns[1].position.opponent)[-3:] == [13, 14, 24]


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        (["31: 9/6 9/8"], "there is no checker on 9 to move"),
        (["51: 24/19 24/23"], "the 19 point is blocked"),
        (["31: 8/5 what?"], "its play cannot be read"),
        (["71: 8/1 6/5"], "a die is not from 1 to 6"),
        ([" Takes"], "a cube action is out of place"),
        (["Hello"], "it is not a row of plays"),
    ],
)
def test_a_game_that_cannot_be_followed_is_named_and_the_others_are_kept(cells, why):
    games = [
        game_text(each, number=number) for number, each in enumerate([OPENING_ROLLS, cells, OPENING_ROLLS], 1)
    ]
    match = read_match_text(match_text(*games))
    assert [turn.game for turn in match.turns] == [1, 1, 3, 3]
    assert re.fullmatch(rf"Game 2, line 10: {why}.* That game is left out\.", match.heading.notes[0])
    with pytest.raises(MatchError, match=f"Game 1, line 6: {why}"):
        one_game(*cells)


def test_a_missing_cell_is_not_given_to_the_other_player():
    with pytest.raises(MatchError, match="line 7: a player moves twice"):
        one_game(*OPENING_ROLLS, "", "21: 13/11 6/5", *LATER_ROLLS)


def test_the_crawford_game_is_the_first_at_match_point_unless_it_has_a_double():
    def crawford(*games, **options):
        written = [
            game_text(cells, number=number, score=score) for number, (score, cells) in enumerate(games, 1)
        ]
        return [
            turn.position.crawford
            for turn in read_match_text(match_text(*written, **options)).turns
            if turn.move == 1
        ]

    games = [((5, 0), OPENING_ROLLS), ((6, 0), OPENING_ROLLS), ((6, 1), OPENING_ROLLS)]
    assert crawford(*games) == [False, True, False]
    assert crawford(*games, tags={"Crawford": "Off"}) == [False] * 3
    assert crawford(((1, 6), [*OPENING_ROLLS, " Doubles => 2", " Takes"])) == [False]


def test_what_is_assumed_of_the_rules_is_said():
    assert "taken as the Crawford game" in one_game(*OPENING_ROLLS, score=(6, 3)).heading.notes[0]
    assert "Jacoby" in one_game(*OPENING_ROLLS, length=0).heading.notes[0]
    told = one_game(*OPENING_ROLLS, length=0, tags={"Jacoby": "On", "CubeLimit": "16"})
    assert (told.heading.notes, told.turns[0].position.jacoby, told.turns[0].position.cube_limit) == (
        (),
        True,
        16,
    )


def test_a_match_with_no_cube_has_no_cube_decisions():
    match = one_game(*OPENING_ROLLS, "65: 24/13", tags={"CubeLimit": "1"})
    assert {turn.action for turn in match.decisions()} == {Action.PLAY}
    assert "no cube" in match.heading.notes[0]
    assert match_from_json(match_to_json(match)) == match


@pytest.mark.parametrize(
    ("score", "follows"), [((1, 0), True), ((2, 0), True), ((0, 1), False), ((1, 1), False)]
)
def test_a_score_that_contradicts_the_game_before_is_reported(score, follows):
    won_by_north = game_text([*OPENING_ROLLS, " Doubles => 2", " Drops"])
    heading = read_match_text(
        match_text(won_by_north, game_text(OPENING_ROLLS, number=2, score=score))
    ).heading
    assert (heading.score, not heading.notes) == (score, follows)


def test_a_missing_row_is_reported_though_the_plays_stay_legal():
    text = match_text(game_text([*OPENING_ROLLS, "21: 13/10", "21: 13/10", "65: 24/13", "65: 24/13"]))
    match = read_match_text(re.sub(r"  2\).*\n", "", text))
    assert match.heading.notes == ("Game 1, line 7: a row seems to be missing before it.",)


def test_one_galaxy_game_to_eight_is_read_as_money_and_says_so():
    match = one_game(*OPENING_ROLLS, length=8, tags={"Site": "BackgammonGalaxy"})
    assert (match.heading.length, match.turns[0].position.cube_limit, len(match.heading.notes)) == (0, 8, 1)
    assert one_game(*OPENING_ROLLS, length=8).heading.length == 8


@pytest.mark.parametrize(
    ("answers", "cube"),
    [([], 4), ([" Takes", ""], 4), ([" Raccoons => 8", " Takes"], 8), ([" Beavers => 8", ""], 8)],
)
def test_beavers_and_raccoons(answers, cube):
    match = one_game(*OPENING_ROLLS, " Doubles => 2", " Beavers => 4", *answers, "65: 24/13", length=0)
    last = match.turns[-1]
    assert (last.player, last.position.cube, last.position.owner) == (0, cube, Owner.OPPONENT)
    assert match.turns[3].action is Action.BEAVER
    assert [turn.position.beavers for turn in match.turns[2:4]] == [True, True]


def test_a_set_position_is_the_left_players_in_capitals():
    match = one_game("", "21: 1/0 1/0", before=["; Set Pos=------A-----------------c-/-1"])
    assert match.turns[0].position == Position.from_xgid("------A-----------------c-:1:1:-1:21:0:0:0:7:10")


def test_the_decisions_are_the_plays_the_cubes_and_the_chances_to_double():
    decisions = [(turn.player, turn.action.value) for turn in read_match_text(BLUNDERS).decisions()]
    assert decisions == [
        (0, "play"), (1, "no double"), (1, "play"), (0, "no double"), (0, "play"), (1, "double"), (0, "pass"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "contents", "says"),
    [
        ("big.mat", b" " * (2 * 2**20 + 1), "over 2 MB"),
        ("long.mat", match_text(game_text(["66:"] * 3001)).encode("utf-8"), "3,000 rolls"),
        ("games.mat", match_text(*[" Game 1"] * 20_000).encode("utf-8"), "too many lines"),
        ("position.xgp", b"RGMH", "one position"),
        ("match.bgf", b"{}", "Jellyfish match"),
        (
            "hyper.mat",
            match_text(game_text([]), tags={"Variation": "HyperGammon (3)"}).encode("utf-8"),
            "variant",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused(name, contents, says):
    with pytest.raises(MatchError, match=says):
        read_match_file(name, contents)


def test_other_files_are_no_match():
    assert not read_match_file("notes.txt", b"We played a 7 point match.\nGame 1 was fun")
    assert not read_match_file("go.sgf", b"(;FF[4]GM[1])")


@given(
    st.sampled_from([BLUNDERS, race()]),
    st.integers(0, 400),
    st.integers(0, 4),
    st.text(" \n0123456789/:)(*?;-", max_size=4),
)
def test_a_damaged_file_is_read_or_refused(text, at, cut, inserted):
    with suppress(MatchError):
        match = read_match_text(text[:at] + inserted + text[at + cut :])
        assert not match or match_from_json(match_to_json(match)).heading == match.heading


@needs_data
def test_the_real_files():
    for row in table("matches/truth"):
        match = read_match_file(row["file"], (DATA / "matches" / row["file"]).read_bytes()).transcript
        rolled = [turn.position for turn in match.turns if turn.position.dice]
        if row["last_position"]:
            assert int(row["rolls"]) <= len(rolled) <= int(row["written_rolls"]), row["file"]
            assert row["last_position"] in [each.to_gnubg_id()[:14] for each in rolled[-2:]], row["file"]
