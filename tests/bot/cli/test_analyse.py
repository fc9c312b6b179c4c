import io
import json
from dataclasses import replace

import pytest

from pippish.backgammon import Position
from pippish.backgammon.position import Colour
from pippish.bot.cli import main
from pippish.render import board_png
from tests.outside import needs_engine
from tests.positions import OPENING, OTHER_RACE, RACE, position


def lines_of(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_has_the_documented_keys_and_values(capsys):
    assert main(["analyse", "--json", RACE]) == 0
    [line] = lines_of(capsys)
    expected = {
        "xgid": "XGID=-EDB---------------cd-----:0:0:1:00:0:0:3:0:10",
        "pips": [19, 38],
        "off": [4, 8],
        "contact": False,
        "cube": {"value": 1, "owner": "centre"},
        "away": None,
        "pippish": [False, True],
        "epc": pytest.approx([43.05, 44.70], abs=0.01),
        "method": {
            "name": "epc",
            "last_take": 46,
            "double": True,
            "redouble": True,
            "take": True,
            "beaver": False,
        },
    }
    assert {key: line[key] for key in expected} == expected
    assert line["solver"] == {
        "basis": "solved",
        "win": pytest.approx(0.7217, abs=0.001),
        "gammon": [0, 0],
        "backgammon": [0, 0],
        "no_double": pytest.approx(0.7064, abs=0.002),
        "double_take": pytest.approx(0.7896, abs=0.002),
        "double_pass": 1,
    }


def test_standard_input_gives_a_line_for_each_id_and_fails_on_a_bad_one(capsys, monkeypatch):
    piped = io.BytesIO(f"\ufeff{OPENING}\r\nXGID=-EDB:0 {OPENING}".encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped, encoding="utf-8"))
    assert main(["analyse", "--json"]) == 1
    first, bad, again = lines_of(capsys)
    assert first == again
    assert first["solver"] is first["method"] is first["epc"] is first["pippish"] is None
    assert bad == {"input": "XGID=-EDB:0", "error": "The board has 4 characters; an XGID's has 26."}


def test_no_id_fails_and_says_how_to_get_one(capsys):
    assert main(["analyse", "hello"]) == 1
    assert "In XG" in capsys.readouterr().err


def test_an_id_that_starts_with_a_dash_is_no_option_and_each_gets_a_picture(capsys, tmp_path):
    assert main(["analyse", RACE.removeprefix("XGID="), OTHER_RACE, "--image", str(tmp_path / "b.png")]) == 0
    assert "Double, take\nNo double    +0.706" in capsys.readouterr().out
    assert (tmp_path / "b.png").read_bytes() == board_png(Position.from_xgid(RACE))
    assert (tmp_path / "b-2.png").read_bytes() == board_png(Position.from_xgid(OTHER_RACE))


@needs_engine
def test_the_engine_sees_a_position_from_the_rollers_side_in_either_seat(capsys):
    blitz = position(
        [6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 8, 8, 13, 13, 13], [25, 25, *[6] * 5, *[13] * 5, 8, 8, 8], away=(5, 5)
    )
    seats = [replace(blitz, colour=colour, dice=(6, 1)).to_xgid() for colour in Colour]
    assert main(["analyse", "--json", "--engine", *seats]) == 0
    white, black = lines_of(capsys)
    assert white == black
    assert white["solver"]["basis"] == "engine"
    assert white["solver"]["win"] > 0.6
    assert white["plays"][0]["win"] > 0.6


def test_json_gives_a_typed_play_as_it_was_read(capsys):
    assert main(["analyse", "--json", "--play", "62: 2-off, 3-off!", RACE.replace(":00:", ":62:"), RACE]) == 0
    assert [line["typed"] for line in lines_of(capsys)] == ["3/off 2/off", None]


def test_ask_gives_the_line_for_a_reply_in_chat(capsys):
    assert main(["analyse", "--json", "--ask", "why not 3/2 3/1 or 3/off with 21 at 3a5a?", RACE]) == 0
    line = json.loads(capsys.readouterr().out)
    assert [line[key] for key in ("asks", "named", "away", "dice")] == [
        "why",
        ["3/2 3/1", "3/off"],
        [3, 5],
        [2, 1],
    ]


def test_ask_explains_in_words(capsys):
    assert main(["analyse", "--ask", "how come?", RACE]) == 0
    assert "White wins 27.8% and needs 23.0%" in capsys.readouterr().out


@pytest.mark.parametrize(("typed", "pips"), [("start 31: 8/5 6/5, 62", [167, 163]), ("79 v 86", [79, 86])])
def test_a_position_can_be_typed(capsys, typed, pips):
    assert main(["analyse", "--json", typed]) == 0
    assert json.loads(capsys.readouterr().out)["pips"] == pips
