"""The released verbs, flags and JSON keys of `pippish`."""

import json
from importlib.metadata import entry_points

import pytest

from tests.matches import race

RACE = "XGID=-----DC---------------bde-:0:0:-1:62:0:0:3:0:10"
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
KEYS = {
    "xgid", "gnubg_id", "question", "pips", "off", "contact", "cube", "away", "dice",
    "pippish", "epc", "method", "solver", "plays", "shots",
}  # fmt: skip


@pytest.fixture
def pippish():
    [command] = entry_points(group="console_scripts", name="pippish")
    return command.load()


def test_the_json_keys(pippish, capsys):
    assert pippish(["analyse", "--json", RACE, OPENING, "XGID=-EDB:0"]) == 1
    race, contact, fault = map(json.loads, capsys.readouterr().out.splitlines())
    assert race.keys() >= KEYS
    assert contact.keys() >= KEYS
    assert race["cube"].keys() >= {"value", "owner"}
    assert race["method"].keys() >= {"name", "last_take", "double", "redouble", "take", "beaver"}
    assert race["solver"].keys() >= {
        "basis", "win", "gammon", "backgammon", "no_double", "double_take", "double_pass",
    }  # fmt: skip
    assert race["plays"][0].keys() >= {"play", "equity", "win", "gammon", "backgammon"}
    assert contact["shots"].keys() >= {"any", "blots"}
    assert fault.keys() == {"input", "error"}


@pytest.mark.parametrize(
    ("xgid", "question", "owner", "method", "basis"),
    [
        ("-----DC---------------bde-:0:0:-1:00:0:0:3:0:10", "double", "centre", "epc", "solved"),
        ("-A---A-------------a------:1:1:1:D:0:0:0:0:10", "take", "roller", "koca", "exact"),
        ("-----BB------------bb-----:0:0:1:21:0:0:0:0:10", "play", "centre", "benjamin", "exact"),
        ("-----BB------------bb-----:1:-1:1:00:0:0:0:0:10", "no_cube", "opponent", "benjamin", "exact"),
    ],
)
def test_the_json_words(pippish, capsys, xgid, question, owner, method, basis):
    assert pippish(["analyze", "--json", xgid]) == 0
    line = json.loads(capsys.readouterr().out)
    assert (line["question"], line["cube"]["owner"]) == (question, owner)
    assert (line["method"]["name"], line["solver"]["basis"]) == (method, basis)


@pytest.mark.parametrize(
    ("verb", "flags"),
    [
        ([], ["--version"]),
        (["analyse"], ["--image", "--json", "--engine", "--play", "--ask", "--file"]),
        (["review"], ["FILE", "--json", "--list", "--engine", "--player"]),
        (["read"], ["PICTURE", "--json"]),
        (["backup"], ["FILE", "--keep-days"]),
        (["restore"], ["FILE"]),
        (["run"], []),
        (["doctor"], []),
        (["invite"], []),
        (["health"], []),
    ],
)
def test_the_verbs_and_flags(pippish, capsys, verb, flags):
    with pytest.raises(SystemExit) as stopped:
        pippish([*verb, "--help"])
    usage = capsys.readouterr().out
    assert stopped.value.code == 0
    assert [flag for flag in flags if flag in usage] == flags


def test_the_ogid_and_typed_keys(pippish, capsys):
    assert pippish(["analyse", "--json", "--play", "3/off 2/off", RACE]) == 0
    assert json.loads(capsys.readouterr().out).keys() >= {"ogid", "typed"}


def test_a_reviews_json_keys(pippish, capsys, tmp_path):
    (file := tmp_path / "match.mat").write_text(race(), encoding="ascii")
    assert pippish(["review", str(file), "--json"]) == pippish(["review", str(file), "--json", "--list"]) == 0
    review, turn, *_ = map(json.loads, capsys.readouterr().out.splitlines())
    assert review.keys() >= {
        "players", "length", "games", "score", "basis", "pr", "checker_pr", "cube_pr", "decisions", "errors", "notes",
    }  # fmt: skip
    assert review["errors"][0].keys() >= {"game", "move", "player", "xgid", "played", "best", "loss"}
    assert turn.keys() >= {"game", "move", "player", "dice", "action", "kind", "xgid", "gnubg_id"}
