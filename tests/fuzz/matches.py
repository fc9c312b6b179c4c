"""Fuzzes the readers of match and position files: python -m tests.fuzz.matches -max_total_time=120 -max_len=200

It needs `pip install atheris`, and the reference data for XG's records. Make each finding a test.
"""

import sys

import atheris

with atheris.instrument_imports(include=["pippish"]):
    from pippish.backgammon.files.reader import read_match_file, read_position_file
    from pippish.backgammon.files.xg_records import games_in
    from pippish.backgammon.matches.saved import (
        match_from_json,
        match_to_json,
        review_from_json,
        review_to_json,
    )
    from pippish.backgammon.matches.transcript import MatchError

from tests.matches import BLUNDERS, DIALECTS, SGF_MATCH, SGF_POSITION, XG_TEXT, race, self_played, xg_archive
from tests.outside import DATA

TEXTS = [
    SGF_MATCH,
    SGF_POSITION,
    XG_TEXT,
    BLUNDERS,
    race(),
    *(self_played(0, dialect, length=1)[0] for dialect in DIALECTS.values()),
]
WORDS = [
    " Doubles => 2",
    " Takes",
    " Beavers",
    " Raccoons",
    " Drops",
    " Wins 1",
    "\n Game 2\n a : 0 b : 2\n",
    " 66: ",
    "???",
    ";W[double]",
    ";B[take]",
    ";B[drop]",
    ";CV[64]",
    "[y]",
    "\n",
]
XG_RECORDS = games_in((DATA / "matches" / "xg-01.xg").read_bytes())[: 8 * 2560] if DATA.is_dir() else b""


def edited(source):
    """Random bytes hardly ever make a match, so each input is a few edits to a good one."""
    if XG_RECORDS and source.ConsumeIntInRange(0, 3) == 0:
        records = bytearray(XG_RECORDS)
        while source.remaining_bytes() > 3:
            records[2560 * source.ConsumeIntInRange(0, 7) + source.ConsumeIntInRange(0, 2559)] = (
                source.ConsumeInt(1) % 256
            )
        return xg_archive(bytes(records))
    text = source.PickValueInList(TEXTS)
    while source.remaining_bytes() > 3:
        at, cut = source.ConsumeIntInRange(0, len(text)), source.ConsumeIntInRange(0, 8)
        inserted = (
            source.PickValueInList(WORDS) if source.ConsumeBool() else source.ConsumeUnicodeNoSurrogates(2)
        )
        text = text[:at] + inserted + text[at + cut :]
    return text.encode("utf-8")


def check(data):
    contents = edited(atheris.FuzzedDataProvider(data))
    for name in ("position.xgp", "position.sgf"):
        assert all(found.position or found.fault for found in read_position_file(name, contents))
    try:
        match, review = read_match_file("match.mat", contents)
    except MatchError:
        return
    assert [each.position for each in match_from_json(match_to_json(match)).decisions()] == [
        each.position for each in match.decisions()
    ]
    assert not review or review_from_json(review_to_json(review)).errors == review.errors


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
