import json
import subprocess
import sys

from pippish.backgammon import Position
from pippish.bot.cli import main
from pippish.render import board_png
from tests.pictures import not_a_board
from tests.positions import RACE


def test_each_picture_gets_a_line_with_the_bottom_side_in_capitals(tmp_path, capsys):
    board, chart = tmp_path / "board.png", tmp_path / "chart.png"
    board.write_bytes(board_png(Position.from_xgid("XGID=-----DC---------------bde-:0:0:-1:62:0:0:3:0:10")))
    chart.write_bytes(not_a_board())
    assert main(["read", "--json", str(chart), str(board), str(tmp_path / "missing.png")]) == 1
    refused, read, missing = map(json.loads, capsys.readouterr().out.splitlines())
    assert refused.keys() == missing.keys() == {"input", "error"}
    assert read == {
        "input": str(board),
        "board": "-EDB---------------cd-----",
        "sure": True,
        "doubtful": [],
        "dice": [6, 2],
        "thrower": "bottom",
    }
    assert main(["read", str(board)]) == 0
    assert capsys.readouterr().out.endswith(
        ": -EDB---------------cd-----, sure, dice 62 for the bottom player\n"
    )


def test_reading_starts_no_telemetry(tmp_path):
    """ONNX Runtime's telemetry shows itself by the device ID and the queue of events that it keeps at home."""
    board, home = tmp_path / "board.png", tmp_path / "home"
    board.write_bytes(board_png(Position.from_xgid(RACE)))
    home.mkdir()
    program = "import sys; from pippish.bot.cli import main; sys.exit(main())"
    environment = {"HOME": str(home), "PIPPISH_CACHE": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-c", program, "read", board], env=environment, check=True)
    assert not list(home.iterdir())
