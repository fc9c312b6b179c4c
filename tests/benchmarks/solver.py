"""The solver's speed beside GNU Backgammon's, its worst cases, and its start."""

import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from statistics import fmean, median

from pippish.backgammon import Position, analyse
from pippish.backgammon.position import Colour
from pippish.backgammon.solver import effective_pips, load_tables, rank_plays, solve, solve_at_scores
from pippish.backgammon.surveys import EVERY_CHARTED_SCORE, survey_rolls
from tests.outside import DATA, GNUBG, gnubg, table
from tests.positions import RACE, position

from .common import spread, timed

WORST_CASES = {
    "15 on the 12 point each": ([12] * 15, [12] * 15),
    "15 spread over 7 to 12 each": ([*range(7, 13)] * 2 + [10, 11, 12],) * 2,
    "15 spread over 4 to 18, against 15 home": (range(4, 19), [6] * 15),
    "15 spread over 9 to 23, against 15 aces": (range(9, 24), [1] * 15),
    "stragglers on 14 to 18, a gammon in doubt": ([*range(14, 19), *[5, 6] * 5], [6] * 10),
    "15 spread over 1 to 12, with three turns to save it": ([*range(1, 13), 7, 7, 8], [1] * 6),
    "15 spread over 2 to 16, a gammon in doubt": (range(2, 17), [4, 5, 6] * 4),
    "three to bring in, with three turns to save it": (
        [2, 3, 3, *[4] * 4, 5, 5, 6, 6, 6, 9, 12, 13],
        [3, 3, 4],
    ),
    "three far out, with four turns to save it": (
        [1, 3, 3, 4, 4, 5, 5, *[6] * 5, 14, 15, 16],
        [1, 1, 1, 2, 2, 2, 3],
    ),
    "6 on the 6 point each (exact)": ([6] * 6, [6] * 6),
}


def afresh(work, game):
    solve.cache_clear()
    effective_pips.cache_clear()
    return timed(work, game)


def main():
    _starts()
    load_tables()
    if GNUBG and DATA.is_dir():
        for name in ("bearoff-money", "long-money"):
            _beside_gnubg(name)
    print(
        "Worst cases, in ms for money / at 25-away each: whole analysis, ranking 1-1 and 4-3, rolls chart, scores chart"
    )
    for name, sides in WORST_CASES.items():
        games = position(*sides), position(*sides, away=(25, 25))
        jobs = (
            analyse,
            partial(rank_plays, roll=(1, 1)),
            partial(rank_plays, roll=(4, 3)),
            survey_rolls,
            partial(solve_at_scores, scores=EVERY_CHARTED_SCORE),
        )
        print(
            f"  {name}:", ", ".join(" / ".join(f"{afresh(job, game):.0f}" for game in games) for job in jobs)
        )
    print(
        f"Most resident after all those: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )


def _starts():
    command = [sys.executable, "-c", "from pippish.bot.cli import main; main()", "analyse", RACE]
    with tempfile.TemporaryDirectory() as cache:
        run = partial(
            subprocess.run,
            command,
            env=os.environ | {"PIPPISH_CACHE": cache},
            capture_output=True,
            check=True,
        )
        first, *later = (timed(run) for _ in range(6))
        print(f"First answer: {first:.0f} ms on the very first start; on later ones, {spread(later)}")
    most = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"Most resident while building the tables: {most:.0f} MB")


def _beside_gnubg(name):
    games = [replace(Position.from_xgid(row["xgid"]), colour=Colour.WHITE) for row in table(name)]
    settings = ["set evaluation cubedecision evaluation plies 2"]
    setting_up = [f"set xgid {game.to_xgid()}" for game in games]
    with_hints = [line for each in setting_up for line in (each, "hint")]
    whole, overhead = (
        timed(gnubg, settings + commands) / len(games) for commands in (with_hints, setting_up)
    )
    ours = [afresh(solve, game) for game in games]
    print(
        f"{name}: Pippish mean {fmean(ours):.1f} ms, median {median(ours):.1f}; "
        f"gnubg 2-ply mean {whole - overhead:.1f} ms, not counting {overhead:.1f} to start and set up"
    )
