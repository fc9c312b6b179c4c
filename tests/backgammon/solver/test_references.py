"""The solver against answers worked out elsewhere. docs/solver.md says how good each set is."""

import csv
from statistics import fmean

import pytest

from pippish.backgammon import Position
from pippish.backgammon.solver import solve
from tests.outside import ROOT


def reference_rows(file, name):
    with (ROOT / "tests" / "fixtures" / file).open(encoding="utf-8") as rows:
        return [row for row in csv.DictReader(rows, delimiter="\t") if row["set"] == name]


# Each limit is a little above what the solver reaches, so that a coarser solver fails.
@pytest.mark.parametrize(
    ("name", "mean", "worst"),
    [
        ("small-money", 0.0001, 0.0002),
        ("small-match", 0.0001, 0.0002),
        ("bearoff-money", 0.001, 0.01),
        ("exact-match", 0.005, 0.035),
        ("exact-outside", 0.004, 0.035),
        ("long-money", 0.0033, 0.02),
        ("long-match", 0.0033, 0.025),
    ],
)
def test_cube_equities(name, mean, worst):
    errors = []
    for row in reference_rows("race-cubes.tsv", name):
        solution = solve(Position.from_xgid(row["xgid"]))
        errors += [abs(getattr(solution, key) - float(row[key])) for key in ("no_double", "double_take")]
    assert fmean(errors) <= mean
    assert max(errors) <= worst
