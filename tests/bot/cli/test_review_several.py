import json

import pytest

from pippish.bot.cli import main
from tests.matches import bear_off, zipped
from tests.outside import DATA, needs_data


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "a.mat").write_text(bear_off(1), encoding="ascii")
    (tmp_path / "b.zip").write_bytes(
        zipped({"b.mat": bear_off(2, ("East", "north")), "again.mat": bear_off(1)})
    )
    (tmp_path / "cat.png").write_bytes(b"")
    return tmp_path


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_each_different_match_gets_a_line_and_a_bad_file_costs_only_itself(folder, capsys):
    assert main(["review", "--json", str(folder / "missing.mat"), str(folder)]) == 1
    missing, *reviews = printed(capsys)
    assert missing.keys() == {"input", "error"}
    assert [review["players"] for review in reviews] == [["North", "South"], ["East", "north"]]
    assert reviews[1]["input"].endswith("b.zip/b.mat")


def test_a_players_record(folder, capsys):
    assert main(["review", "--json", "--player", "NORTH", str(folder)]) == 0
    [record] = printed(capsys)
    assert (record["matches"], record["won"], record["weaknesses"], record["trend"]) == (2, 1, [], None)
    assert record["phases"]["race"]["decisions"] == record["decisions"]
    assert main(["review", "--player", "north", str(folder)]) == 0
    assert "in 2 matches" in capsys.readouterr().out
    assert main(["review", "--player", "West", str(folder)]) == 1
    assert "East, North, South, north" in capsys.readouterr().err


@needs_data
def test_xgs_own_luck_is_given_and_its_text_export_is_the_same_match(capsys):
    assert (
        main(["review", "--json", *(str(DATA / "matches" / name) for name in ("xg-09.xg", "xg-text-12.mat"))])
        == 0
    )
    [review] = printed(capsys)
    assert review["luck"] == [3.116, 3.209]
