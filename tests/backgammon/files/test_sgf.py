import pytest

from pippish.backgammon import Position
from pippish.backgammon.files.reader import OnePositionError, read_match_file, read_position_file
from pippish.backgammon.game import Action
from pippish.backgammon.matches.transcript import MatchError
from tests.matches import DIALECTS, SGF_MATCH, SGF_POSITION, SGF_POSITIONS_XGID, self_played
from tests.outside import gnubg, needs_gnubg


def transcript_of(text, name="match.sgf"):
    return read_match_file(name, text.encode("utf-8")).transcript


def test_a_money_game_has_its_variant_its_raccoon_and_its_resignation():
    transcript = transcript_of(SGF_MATCH)
    assert transcript.heading.players == ("Zoë", "Bo")
    assert transcript.heading.score == (16, 0)
    assert [(turn.player, turn.action) for turn in transcript.turns] == [
        (1, Action.PLAY),
        (0, Action.DOUBLE),
        (1, Action.BEAVER),
        (0, Action.RACCOON),
        (0, Action.PLAY),
    ]
    assert transcript.turns[0].position.pips == (194, 194)
    assert transcript.turns[-1].position.cube == 8


def test_a_position_is_the_one_that_gnubg_shows():
    [found] = read_position_file("a.sgf", SGF_POSITION.encode("utf-8"))
    assert found.position == Position.from_xgid(SGF_POSITIONS_XGID)
    with pytest.raises(OnePositionError):
        transcript_of(SGF_POSITION)


def test_a_game_of_go_is_no_match_and_no_position():
    go = b"(;FF[4]GM[1]SZ[19];B[pd];W[dp])"
    assert read_match_file("go.sgf", go) is None
    assert read_position_file("go.sgf", go) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SGF_MATCH[:-20], "damaged or cut short"),
        (SGF_MATCH.replace("Nackgammon", "Hypergammon3"), "[Vv]ariant|[Hh]ypergammon"),
        (SGF_MATCH.replace(";B[take]", ";B[21]" * 9000), "rolls"),
    ],
    ids=["cut short", "variant", "too long"],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(MatchError, match=cause):
        transcript_of(text)


def test_a_game_that_goes_astray_is_kept_up_to_there():
    transcript = transcript_of(SGF_MATCH.replace(";B[take]", ";B[resign?]"))
    assert len(transcript.turns) == 4
    assert "Game 1 cannot be followed" in transcript.heading.notes[0]


def test_a_bgammon_replay_gets_advice():
    with pytest.raises(MatchError, match="export it"):
        read_match_file("1.match", b"bgammon-replay 00000024\ni 1700000000 a b 1 0 0 1 1 0\n")


@needs_gnubg
def test_a_match_that_gnubg_saves_reads_as_its_text_does(tmp_path):
    text, *_ = self_played(3, DIALECTS["gnubg"], length=3)
    (tmp_path / "in.mat").write_text(text, encoding="utf-8")
    gnubg([f'import mat "{tmp_path / "in.mat"}"', f'save match "{tmp_path / "out.sgf"}"'])
    saved, original = (
        transcript_of((tmp_path / name).read_text(encoding="utf-8"), name) for name in ("out.sgf", "in.mat")
    )
    assert saved.heading.score == original.heading.score
    assert [(turn.position.sides, turn.position.away, turn.made) for turn in saved.turns] == [
        (turn.position.sides, turn.position.away, turn.made) for turn in original.turns
    ]
