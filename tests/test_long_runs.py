"""Every reader of outside text meets long runs of each kind of character.

Nothing is timed. A pattern that backtracks would need hours for these runs, and the alarm only ends that wait.
"""

import signal
from contextlib import suppress
from string import punctuation

import pytest

from pippish.backgammon import Position, PositionError, find_positions
from pippish.backgammon.files.mat import read_match_text
from pippish.backgammon.files.reader import read_match_file, read_position_file
from pippish.backgammon.ids.finder import might_hold_id
from pippish.backgammon.matches.transcript import MatchError
from pippish.backgammon.typed.edits import read_cube, read_edits
from pippish.backgammon.typed.follow_up import LONGEST, read_follow_up
from pippish.backgammon.typed.notation import read_checkers, read_dice, read_pip_count, read_play
from pippish.backgammon.typed.positions import read_typed
from pippish.backgammon.typed.score import with_score
from pippish.bot.practice.times import read_time
from pippish.bot.practice.zones import read_zone
from pippish.render.words.markdown import as_plain_name
from tests.matches import game_text, match_text
from tests.positions import OPENING

START = Position.from_xgid(OPENING)
LENGTH = 100_000
UNITS = [
    *"\r\n\t\0 01aAé—\u00a0\u200b\ufeff",
    *punctuation,
    "\r\n",
    "1 ",
    ", ",
    "1:",
    "1/",
    "1)",
    "(;",
    "xgid=",
]
SECONDS_THAT_MEAN_A_HANG = 30

READERS = {
    "ids": lambda run: list(find_positions(run)),
    "labelled ids": lambda run: list(find_positions(f"XGID={run} OGID={run} Position ID{run}")),
    "prefilter": might_hold_id,
    "xgid": Position.from_xgid,
    "ogid": Position.from_ogid,
    "gnubg id": Position.from_gnubg_id,
    "file": lambda run: read_match_file("match.txt", run.encode("utf-8")),
    "sgf": lambda run: read_match_file("match.sgf", f"(;FF[4]GM[6]PW[{run}];W[31{run}]{run}".encode()),
    "sgf position": lambda run: read_position_file(
        "a.sgf", f"(;FF[4]GM[6];AE[a:y]AW[{run}]CV[{run}])".encode()
    ),
    "xgp": lambda run: read_position_file("a.xgp", b"RGMH" + run.encode("utf-8")),
    "analysis": lambda run: read_position_file(
        "a.txt", f"XGID={OPENING.removeprefix('XGID=')}\n\n\n1. {run}".encode()
    ),
    "match": lambda run: read_match_text(match_text(game_text([]), run)),
    "cell": lambda run: read_match_text(match_text(game_text([f"31: illegal play {run}"]))),
    "play": lambda run: read_play(run, START, (3, 1)),
    "dice": read_dice,
    "checkers": read_checkers,
    "count": lambda run: read_pip_count(f"1{run}"),
    "score": lambda run: with_score(START, f"1{run}"),
    "cube": lambda run: read_cube(run),
    "edit": lambda run: read_edits(run, START.colour),
    "follow-up": lambda run: read_follow_up(run, START),
    "longest follow-up": lambda run: read_follow_up(run[-LONGEST:], START),
    "typed": lambda run: [read_typed(f"{start}{run[-900:]}") for start in ("", "start ", "white 1 black ")],
    "time": read_time,
    "zone": read_zone,
    "name": as_plain_name,
}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Windows has no alarm for processor time")
@pytest.mark.parametrize("reader", READERS)
def test_a_long_run_is_read_or_refused(reader):
    finished = []
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail(f"It hung on a run of {UNITS[len(finished)]!r}."))
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_THAT_MEAN_A_HANG)
    try:
        for unit in UNITS:
            with suppress(PositionError, MatchError):
                READERS[reader](unit * (LENGTH // len(unit)) + "x")
            finished.append(unit)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    assert finished == UNITS


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\r\r\n"])
def test_every_line_ending_counts_one_line(ending):
    broken = match_text(game_text(["31: 9/6 9/8"])).replace("\n", ending)
    with pytest.raises(MatchError, match="line 6"):
        read_match_text(broken)
