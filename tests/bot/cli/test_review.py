import json

import pytest

from pippish.bot.cli import main
from tests.matches import BLUNDERS, race
from tests.outside import needs_engine


@pytest.fixture
def review(tmp_path, capsys):
    def run(text, *options, status=0):
        (tmp_path / "match.mat").write_text(text, encoding="utf-8")
        assert main(["review", str(tmp_path / "match.mat"), *options]) == status
        printed = capsys.readouterr().out
        return [json.loads(line) for line in printed.splitlines()] if "--json" in options else printed

    return run


def test_the_list_has_each_roll_and_cube_action(review):
    turns = review(BLUNDERS, "--json", "--list")
    assert [(each["player"], each["dice"], each["action"]) for each in turns[2:]] == [
        (0, [6, 5], "24/18 23/18"), (1, None, "double"), (0, None, "pass"),
    ]  # fmt: skip
    assert turns[0]["gnubg_id"].startswith("4HPwATDgc/ABMA:")


@needs_engine
def test_the_errors_come_worst_first_and_make_the_pr(review):
    [found] = review(BLUNDERS, "--json")
    assert [(each["player"], each["played"], each["best"]) for each in found["errors"][:3]] == [
        (0, "pass", "take"), (0, "24/23 6/3", "8/5 6/5"), (1, "double", "no double"),
    ]  # fmt: skip
    assert (found["players"], found["basis"], found["decisions"]) == (["North", "South"], "engine", [3, 2])
    lost = sum(each["loss"] for each in found["errors"] if each["player"] == 0)
    assert found["pr"][0] == pytest.approx(500 * lost / 3, abs=3.4)


def test_without_the_engine_the_races_are_judged_and_it_says_so(review, monkeypatch):
    monkeypatch.setenv("PIPPISH_ENGINE", "off")
    printed = review(BLUNDERS + race().partition("match")[2].replace("Game 1", "Game 2"))
    assert "Only the races are graded. The engine is turned off" in printed
    assert "game 2" in printed
    assert "game 1" not in printed


def test_a_file_that_cannot_be_read(review):
    [refusal] = review("shopping list", "--json", status=1)
    assert "Jellyfish match" in refusal["error"]
