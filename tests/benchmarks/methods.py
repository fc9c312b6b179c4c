"""What each method loses against the solver, by kind of race."""

import random
from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from pippish.backgammon import analyse
from pippish.backgammon.methods import epc
from pippish.backgammon.position import HOME, Owner, rearmost

from .common import races

POSITIONS = 2000
KINDS = ["Pippish, long", "Pippish bear-off", "Other, long", "Other bear-off", "Three rolls or fewer"]


def kind_of(analysis):
    if epc.breaks_down(analysis.counts.sides[0].epc):
        return "Three rolls or fewer"
    home = max(map(rearmost, analysis.position.sides)) <= HOME
    if analysis.counts.verdict.name == "benjamin":
        return "Pippish bear-off" if home else "Pippish, long"
    return "Other bear-off" if home else "Other, long"


def main():
    chance, losses, titles = random.Random(0), defaultdict(list), []
    games = (
        replace(each, cube=2, owner=Owner.ROLLER) if chance.random() < 0.5 else each for each in races(chance)
    )
    close = (each for each in map(analyse, games) if 0.6 <= each.solution.chances.win <= 0.86)
    for _, analysis in zip(range(POSITIONS), close, strict=False):
        verdicts = [each for each in analysis.counts.verdicts if each.name != "koca"]
        titles = [verdict.title for verdict in verdicts]
        losses[kind_of(analysis)].append(
            [analysis.solution.loss(each.action(analysis.position.owner)) for each in verdicts]
        )
    print(f"| Race | Positions | {' | '.join(titles)} |\n|{'---|' * (len(titles) + 2)}")
    for kind in KINDS:
        means = (f"{fmean(column):.3f}" for column in zip(*losses[kind], strict=True))
        print(f"| {kind} | {len(losses[kind])} | {' | '.join(means)} |")
