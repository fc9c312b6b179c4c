"""Fuzzes the finder and the parsers: python -m tests.fuzz.ids -max_total_time=120 -max_len=400

It needs `pip install atheris`. Make each finding a test.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pippish"]):
    from pippish.backgammon import Position, PositionError, find_positions
    from pippish.backgammon.typed.notation import read_checkers, read_play
    from pippish.backgammon.typed.score import with_score

from tests.positions import OPENING, RACE

START = Position.from_xgid(OPENING)
SEEDS = [
    "",
    RACE,
    OPENING,
    START.to_gnubg_id(),
    START.to_ogid(),
    "Position ID: {}\nMatch ID: {}".format(*START.to_gnubg_id().split(":")),
]


def spliced(data):
    """Random bytes hardly ever make an ID, so most inputs are edits to a good one."""
    source = atheris.FuzzedDataProvider(data)
    text = source.PickValueInList(SEEDS)
    while source.remaining_bytes() > 3:
        at, cut = source.ConsumeIntInRange(0, len(text)), source.ConsumeIntInRange(0, 3)
        text = text[:at] + source.ConsumeUnicode(source.ConsumeIntInRange(0, 6)) + text[at + cut :]
    return text


def check(data):
    text = spliced(data)
    for found in find_positions(text):
        if found.position:
            assert Position.from_xgid(found.position.to_xgid()) == found.position
            assert Position.from_gnubg_id(found.position.to_gnubg_id()).sides == found.position.sides
            assert len(found.position.to_xgid()) < 75, "it must fit in a button's ID"
        else:
            assert found.fault.endswith(".")
    for read in (
        Position.from_xgid,
        Position.from_gnubg_id,
        Position.from_ogid,
        read_checkers,
        lambda t: with_score(START, t),
        lambda t: read_play(t, START, (6, 1)),
    ):
        with suppress(PositionError):
            read(text)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
