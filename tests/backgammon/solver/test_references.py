"""The solver against answers worked out elsewhere. docs/solver.md says how good each set is."""

import csv
from statistics import fmean

import pytest

from pippish.backgammon import Position
from pippish.backgammon.solver import rank_plays, solve
from pippish.backgammon.typed.notation import read_play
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
        ("exact-gammons", 0.0001, 0.0002),
        ("bearoff-money", 0.0008, 0.006),
        ("exact-match", 0.0007, 0.007),
        ("exact-outside", 0.001, 0.006),
        ("long-money", 0.0033, 0.016),
        ("long-match", 0.0033, 0.018),
    ],
)
def test_cube_equities(name, mean, worst):
    errors = []
    for row in reference_rows("race-cubes.tsv", name):
        solution = solve(Position.from_xgid(row["xgid"]))
        keys = [key for key in ("no_double", "double_take") if row[key]]
        errors += [abs(getattr(solution, key) - float(row[key])) for key in keys]
    assert fmean(errors) <= mean
    assert max(errors) <= worst


@pytest.mark.parametrize("name", ["bearoff-money", "exact-match", "exact-outside"])
def test_too_close_to_call_covers_the_errors(name):
    outside = []
    for row in reference_rows("race-cubes.tsv", name):
        solution = solve(Position.from_xgid(row["xgid"]))
        errors = (abs(getattr(solution, key) - float(row[key])) for key in ("no_double", "double_take"))
        outside += [error > max(solution.error, 0.0001) for error in errors]
    assert fmean(outside) <= 0.01


@pytest.mark.parametrize(("name", "worst"), [("exact-plays", 0.001), ("gammon-plays", 0.0001)])
def test_the_best_play_is_found_without_being_asked_for(name, worst):
    for row in reference_rows("race-plays.tsv", name):
        position = Position.from_xgid(row["xgid"])
        listed = (each.split("=") for each in row["plays"].split(";"))
        equities = {read_play(play, position, position.dice): float(equity) for play, equity in listed}
        chosen = rank_plays(position, position.dice).plays[0].play
        assert max(equities.values()) - equities.get(chosen, min(equities.values())) <= worst, row["xgid"]
