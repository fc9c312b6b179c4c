"""Reference data and programs that are no part of the project. Tests that need one skip without it."""

import csv
import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from pippish.backgammon import Position

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("PIPPISH_REFERENCE_DATA", ROOT.parent / "shared" / "data"))
GNUBG = shutil.which("gnubg", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")

needs_engine = pytest.mark.skipif(not find_spec("bgsage"), reason="the engine has no wheel for this machine")
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the reference data is not here")
needs_gnubg = pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")


def table(name):
    with (DATA / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def real_games():
    return [Position.from_xgid(row["xgid"]) for row in table("real-xgids")]


def gnubg(commands):
    """Returns what GNU Backgammon prints for these commands."""
    script = "\n".join(["set threads 1", "set display off", *commands, ""])
    return subprocess.run(
        [GNUBG, "-t", "-q", "-r"], input=script, capture_output=True, text=True, check=True
    ).stdout
