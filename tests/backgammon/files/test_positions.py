from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Position
from pippish.backgammon.files.format import LARGEST_FILE
from pippish.backgammon.files.reader import read_match_file, read_position_file
from pippish.backgammon.matches.transcript import MatchError
from tests.matches import SGF_MATCH, SGF_POSITION, XG_TEXT, xg_archive
from tests.outside import DATA, needs_data, table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_xgs_text_brings_its_plays(encoding):
    [found] = read_position_file("message.txt", XG_TEXT.replace("\n", "\r\n").encode(encoding))
    assert [(str(play), equity, level) for play, equity, level in found.analysis.plays] == [
        ("8/5 6/5", 0.161, "4-ply"),
        ("24/23 13/10", -0.011, "3-ply"),
    ]


def test_an_analysis_of_other_dice_is_left_out():
    [found] = read_position_file("message.txt", XG_TEXT.replace(":31:", ":65:").encode("utf-8"))
    assert found.position
    assert found.analysis is None


@pytest.mark.parametrize(
    ("contents", "cause"),
    [(b"", "damaged"), (xg_archive(bytes(9)), "damaged"), (bytes(LARGEST_FILE + 1), "over 2 MB")],
    ids=["empty", "no records", "too large"],
)
def test_a_bad_xgp_file_has_its_fault_named(contents, cause):
    [found] = read_position_file("a.xgp", contents)
    assert cause in found.fault


@needs_data
def test_each_reference_file_gives_its_position_and_analysis():
    for row in table("positions/truth"):
        [found] = read_position_file(row["file"], (DATA / "positions" / row["file"]).read_bytes())
        assert found.position.sides == Position.from_xgid(row["xgid"]).sides
        assert bool(found.analysis.plays) == ("/" in row["analysis"])


@given(st.sampled_from([SGF_MATCH, SGF_POSITION, XG_TEXT]), st.data())
def test_an_edited_file_is_read_or_refused(text, data):
    pieces = [
        "",
        "[",
        "]",
        ";",
        "y",
        "z",
        "9",
        "[a]",
        ";W[double]",
        ";B[drop]",
        ";B[take]",
        ";CV[3]",
        ";PL[W]",
        "\n",
    ]
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.sampled_from(pieces)) + text[at + data.draw(st.integers(0, 3)) :]
    assert all(found.position or found.fault for found in read_position_file("a.sgf", text.encode("utf-8")))
    with suppress(MatchError):
        read_match_file("a.sgf", text.encode("utf-8"))
