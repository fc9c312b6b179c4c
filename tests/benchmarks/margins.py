"""The engine's gaps to GNU Backgammon's 4-ply figures, from which its margins for "too close to call" are set.

The margins were chosen on the odd rows, so only the even rows say how well they do.
"""

import time
from statistics import fmean

from pippish.backgammon import Position
from pippish.backgammon.engine import engine_analysis, load_engine
from pippish.backgammon.typed.notation import read_play
from tests.outside import table

from .common import percentile, spread


def cube_gaps(row):
    """Gives the engine's figure and the reference's, for the doubler's decision and then the taker's."""
    solution = engine_analysis(Position.from_gnubg_id(row["gnubg_id"])).solution
    held, taken = float(row["no_double"]), float(row["double_take"])
    decisions = [(solution.doubling_gain, min(taken, 1) - held), (solution.taking_gain, 1 - taken)]
    return [(ours, theirs, solution.error) for ours, theirs in decisions]


def play_gaps(row, times):
    """Gives both figures for the lead of the engine's best play over its second."""
    game, start = Position.from_gnubg_id(row["gnubg_id"]), time.perf_counter()
    ranking = engine_analysis(game).ranking
    times.append(1000 * (time.perf_counter() - start))
    listed = (each.split("=") for each in row["plays"].split(";"))
    theirs = {read_play(text, game, game.dice): float(equity) for text, equity in listed}
    best, second, *_ = ranking.plays
    if best.play not in theirs or second.play not in theirs:
        return []
    return [(ranking.loss(second), theirs[best.play] - theirs[second.play], ranking.error)]


def report(name, rows):
    for half, some in (("odd", rows[::2]), ("even", rows[1::2])):
        # A gap matters only where it could change the answer.
        near = [each for row in some for each in row if abs(each[0]) < 0.1]
        gaps = [abs(ours - theirs) for ours, theirs, _ in near]
        sure = [(ours, theirs) for row in some for ours, theirs, error in row if abs(ours) > error]
        print(
            f"{name}, {half} rows: {len(gaps)} decisions within 0.1, mean gap {fmean(gaps):.3f}, "
            f"p80 {percentile(gaps, 0.8):.3f}, p90 {percentile(gaps, 0.9):.3f}, p95 {percentile(gaps, 0.95):.3f}; "
            f"{fmean(abs(ours - theirs) <= error for ours, theirs, error in near):.0%} within the margin; "
            f"{sum(ours * theirs < 0 for ours, theirs in sure)} of {len(sure)} confident answers differ",
            flush=True,
        )


def main():
    load_engine()
    times = []
    report("Cubes", [cube_gaps(row) for row in table("contact-cubes")])
    report("Plays", [play_gaps(row, times) for row in table("contact-plays")])
    print(f"A play: {spread(times)}")
