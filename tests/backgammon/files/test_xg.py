import pytest
from xgparse import xgstruct

from pippish.backgammon.files.mat import read_match_text
from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.files.xg import read_xg_file
from pippish.backgammon.files.xg_records import LARGEST_UNPACKED
from pippish.backgammon.game import Action
from pippish.backgammon.matches.saved import review_from_json, review_to_json
from pippish.backgammon.matches.transcript import MatchError
from tests.matches import xg_archive
from tests.outside import DATA, needs_data, table


def test_a_small_file_that_unpacks_to_a_great_deal_is_refused():
    bomb = xg_archive(bytes(LARGEST_UNPACKED + 1))
    assert len(bomb) < 100_000
    with pytest.raises(MatchError, match="unpacks to over 20 MB"):
        read_xg_file(bomb)


@pytest.mark.parametrize(
    "contents", [b"RGMH", b"RGMH" + bytes(99), xg_archive(b"\xff" * 9000), xg_archive(bytes(9))]
)
def test_a_damaged_file_is_refused(contents):
    with pytest.raises(MatchError, match="damaged"):
        read_xg_file(contents)


@needs_data
def test_the_stored_analysis_gives_xgs_own_pr():
    for row in (row for row in table("matches/truth") if row["xg_pr"]):
        review = read_match_file(row["file"], (DATA / "matches" / row["file"]).read_bytes()).stored_review
        assert " ".join(f"{record.overall.pr:.2f}" for record in review.totals) == row["xg_pr"]
        assert review_from_json(review_to_json(review)).errors == review.errors


@needs_data
def test_a_match_reads_the_same_from_xg_and_from_text():
    from_xg, *_ = read_xg_file((DATA / "matches" / "xg-05.xg").read_bytes())
    from_text = read_match_text((DATA / "matches" / "gnubg-04.mat").read_text(encoding="ascii"))

    def told(match):
        return [
            (each.game, each.action, each.position.sides, each.position.away, each.position.owner)
            for each in match.turns
        ]

    assert told(from_xg) == told(from_text)


@needs_data
def test_the_plays_are_best_first_though_xg_lists_them_by_depth():
    grades = read_xg_file((DATA / "matches" / "xg-01.xg").read_bytes()).stored_review.errors
    equities = [
        [each.equity for each in grade.judged.plays] for grade in grades if grade.turn.play and grade.loss
    ]
    assert equities
    assert equities == [sorted(each, reverse=True) for each in equities]


@needs_data
def test_a_wrong_beaver_has_its_own_error(monkeypatch):
    read_record = xgstruct.read_game_record

    def with_every_take_a_beaver(stream, version):
        record = read_record(stream, version=version)
        if isinstance(record, xgstruct.HeaderMatchEntry):
            record.match_length = 99999
        if isinstance(record, xgstruct.CubeEntry) and record.double == record.take == 1:
            record.take, record.err_take, record.err_beaver = 2, 0, -0.7
        return record

    monkeypatch.setattr(xgstruct, "read_game_record", with_every_take_a_beaver)
    errors = read_xg_file((DATA / "matches" / "xg-01.xg").read_bytes()).stored_review.errors
    beavers = [grade for grade in errors if grade.turn.action is Action.BEAVER]
    assert {(grade.loss, grade.judged.beavers) for grade in beavers} == {(0.7, True)}
