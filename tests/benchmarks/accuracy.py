"""The solver's errors and GNU Backgammon's, against the reference data."""

import random
import re
from dataclasses import replace
from itertools import islice
from statistics import fmean

from pippish.backgammon import Position
from pippish.backgammon.position import HOME, Colour, Owner, rearmost, side
from pippish.backgammon.solver import effective_pips, rank_plays, solve, solve_closely
from pippish.backgammon.solver.graphs import Detail
from pippish.backgammon.typed.notation import read_play
from tests.outside import gnubg, table

from .common import percentile
from .engine import hints

EXACT_SETS = ["small-money", "small-match", "bearoff-money", "exact-match", "exact-outside", "exact-gammons"]
APPROXIMATE_SETS = ["bearoff-match", "long-money", "long-match"]
MUCH_FINER = Detail(most_nodes=300, tolerance=1e-11, width=7)


def gnubg_equities(games):
    """Returns no double and double/take at 2-ply, with no beavers."""
    commands = [
        line
        for game in games
        for line in (f"set xgid {replace(game, colour=Colour.WHITE).to_xgid()}", "hint")
    ]
    printed = gnubg(
        ["set evaluation cubedecision evaluation plies 2", "set output mwc off", "set beavers 0", *commands]
    )
    rows = (
        re.findall(rf"^\d\. {label}\s+([-+]\d+\.\d+)", printed, re.MULTILINE)
        for label in ("No double", "Double, take")
    )
    return [(float(hold), float(taken)) for hold, taken in zip(*rows, strict=True)]


def main():
    _cubes()
    _plays()
    _against_a_finer_solution()
    _counts_and_chances()


def _figures(errors):
    return " | ".join(f"{each:.4f}" for each in (fmean(errors), percentile(errors, 0.99), max(errors)))


def _covered(errors, solutions):
    """Returns the share of errors inside "too close to call". The references are rounded to 0.0001."""
    margins = [max(each.error, 0.0001) for each in solutions for _ in range(len(errors) // len(solutions))]
    return f"{fmean(error <= margin for error, margin in zip(errors, margins, strict=True)):.1%}"


def _cubes():
    print(
        "| Set | Positions | Mean error | 99% within | Worst | Inside the margin | gnubg mean, 99%, worst |"
    )
    for name in EXACT_SETS + APPROXIMATE_SETS:
        rows = table(name)
        games = [Position.from_xgid(row["xgid"]) for row in rows]
        solutions = list(map(solve, games))
        ours = _errors(rows, [(each.no_double, each.double_take) for each in solutions])
        theirs = _errors(rows, gnubg_equities(games))
        print(
            f"| {name} | {len(rows)} | {_figures(ours)} | {_covered(ours, solutions)} | {_figures(theirs)} |"
        )


def _plays():
    print(
        "| Set | Positions | Mean loss | 99% within | Worst | Gaps inside the margin | gnubg mean, 99%, worst |"
    )
    for name in ("exact-plays", "gammon-plays"):
        rows, ours, theirs, covered = table(name), [], [], []
        games = [Position.from_xgid(row["xgid"]) for row in rows]
        for row, game, hint in zip(rows, games, hints(games), strict=True):
            listed = (each.split("=") for each in row["plays"].split(";"))
            equities = {read_play(play, game, game.dice): float(equity) for play, equity in listed}
            best, worst, ranking = max(equities.values()), min(equities.values()), rank_plays(game, game.dice)
            ours.append(best - equities.get(ranking.plays[0].play, worst))
            hinted = read_play(re.search(r"-ply\s+(.+?)\s+Eq\.", hint)[1], game, game.dice)
            theirs.append(best - equities.get(hinted, worst))
            covered += [
                abs(ranking.loss(each) - (best - equities[each.play])) <= max(ranking.error, 0.0002)
                for each in ranking.plays[1:]
                if best - equities.get(each.play, -9) < 0.05
            ]
        print(f"| {name} | {len(rows)} | {_figures(ours)} | {fmean(covered):.1%} | {_figures(theirs)} |")


def _running_from_gammons(chance):
    """Too many turns are left for a full search, and the gammon is in doubt."""
    while True:
        winner = chance.choices(range(1, 7), k=chance.randint(4, 14))
        loser = chance.choices(range(7, chance.choice([13, 19])), k=chance.randint(1, 7))
        loser += chance.choices(range(1, 7), [1, 2, 2, 3, 4, 5], k=15 - len(loser))
        game = Position(side(winner), side(loser))
        if solve(game).error and 0.05 < solve(game).chances.gammon[0] < 0.95:
            yield replace(game.turned(), cube=2, owner=Owner.ROLLER) if chance.random() < 0.5 else game


def _very_long_races(chance):
    while True:
        sides = (side(chance.choices(range(4, 13), range(1, 10), k=15)) for _ in range(2))
        if 0.55 < solve(game := Position(*sides)).chances.win < 0.85:
            yield game


def _against_a_finer_solution():
    kinds = {name: [Position.from_xgid(row["xgid"]) for row in table(name)] for name in APPROXIMATE_SETS}
    kinds["Running from a gammon"] = list(islice(_running_from_gammons(random.Random(0)), 150))
    kinds["About 140 pips a side"] = list(islice(_very_long_races(random.Random(0)), 15))
    print("| Against a much finer solution | Positions | Mean gap | 99% within | Worst | Inside the margin |")
    for name, all_games in kinds.items():
        games = [game for game in all_games if solve(game).error]
        solutions = list(map(solve, games))
        finer = [
            solve_closely([game], [game.roller], [game.opponent], MUCH_FINER).solution() for game in games
        ]
        gaps = [
            abs(getattr(ours, key) - getattr(theirs, key))
            for ours, theirs in zip(solutions, finer, strict=True)
            for key in ("no_double", "double_take")
        ]
        print(f"| {name} | {len(games)} | {_figures(gaps)} | {_covered(gaps, solutions)} |", flush=True)


def _counts_and_chances():
    counts = [
        abs(effective_pips(checkers) - float(row[column]))
        for row in table("long-money")
        for checkers, column in zip(
            Position.from_xgid(row["xgid"]).sides, ("roller_epc", "opponent_epc"), strict=True
        )
        if rearmost(checkers) > HOME
    ]
    over = sum(each > 0.1 for each in counts)
    print(
        f"EPC outside home: mean error {fmean(counts):.3f}, worst {max(counts):.3f}, {over} of {len(counts)} over 0.1"
    )

    far = []
    for row in table("far-and-gammons"):
        xgid, *expected = row.values()
        chances = solve(Position.from_xgid(xgid)).chances
        found = (chances.win, *chances.gammon, *chances.backgammon)
        far.append(max(abs(ours - float(theirs)) for ours, theirs in zip(found, expected, strict=True)))
    print(
        f"far-and-gammons, each position's largest gap from the engines: mean {fmean(far):.4f}, worst {max(far):.4f}"
    )


def _errors(rows, equities):
    errors = []
    for row, (no_double, double_take) in zip(rows, equities, strict=True):
        if "equity" in row:
            errors.append(abs(no_double - float(row["equity"])))
        else:
            errors += [abs(no_double - float(row["no_double"])), abs(double_take - float(row["double_take"]))]
    return errors
