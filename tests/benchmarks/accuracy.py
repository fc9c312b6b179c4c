"""The solver's errors and GNU Backgammon's, against the reference data."""

import re
from dataclasses import replace
from statistics import fmean

from pippish.backgammon import Position
from pippish.backgammon.position import HOME, Colour, rearmost
from pippish.backgammon.solver import effective_pips, solve
from tests.outside import gnubg, table

from .common import percentile

SETS = [f"{kind}-{stakes}" for kind in ("small", "bearoff", "long") for stakes in ("money", "match")]


def gnubg_equities(games):
    """No double and double/take at 2-ply, with no beavers."""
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
    print("| Set | Positions | Mean error | 99% within | Worst | gnubg mean | gnubg worst |")
    print("|---" * 7 + "|")
    for name in SETS:
        rows = table(name)
        games = [Position.from_xgid(row["xgid"]) for row in rows]
        ours = _errors(rows, [(each.no_double, each.double_take) for each in map(solve, games)])
        theirs = _errors(rows, gnubg_equities(games))
        figures = fmean(ours), percentile(ours, 0.99), max(ours), fmean(theirs), max(theirs)
        print(f"| {name} | {len(rows)} |", " | ".join(f"{each:.4f}" for each in figures), "|")

    counts = [
        abs(effective_pips(side) - float(row[column]))
        for row in table("long-money")
        for side, column in zip(
            Position.from_xgid(row["xgid"]).sides, ("roller_epc", "opponent_epc"), strict=True
        )
        if rearmost(side) > HOME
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
    wanted = ((float(row["no_double"]), float(row["double_take"])) for row in rows)
    return [
        abs(a - b)
        for found, true in zip(equities, wanted, strict=True)
        for a, b in zip(found, true, strict=True)
    ]
