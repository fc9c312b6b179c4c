"""What each method loses against the solver on the reference data's real races, for money and at a score."""

import random
from collections import defaultdict
from itertools import product
from statistics import fmean

from pippish.backgammon import Position, analyse
from pippish.backgammon.methods import koca
from pippish.backgammon.puzzles.grading import TOLERANCE
from tests.outside import table
from tests.positions import position

OTHERS = ("epc", "isight", "keith", "thorp", "benjamin", "trice", "percent")


def loss(analysis, verdict):
    return analysis.solution.loss(verdict.action(analysis.position.owner))


def show(heading, rows, columns):
    print(f"| {heading} | Decisions | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 2)}")
    rows["All"] = [row for each in rows.values() for row in each]
    for name, losses in rows.items():
        means = (f"{fmean(column):.4f}" for column in zip(*losses, strict=True))
        print(f"| {name} | {len(losses)} | {' | '.join(means)} |")
    wrong = (f"{fmean(each > TOLERANCE for each in column):.0%}" for column in zip(*rows["All"], strict=True))
    print(f"| Share marked wrong | | {' | '.join(wrong)} |\n")


def main():
    chance, for_money, at_a_score = random.Random(0), defaultdict(list), defaultdict(list)
    for row in table("real-races"):
        game = Position.from_xgid(row["xgid"])
        money = analyse(game)
        route = money.counts.at_the_board
        verdicts = [route, *map(money.counts.verdict_by, OTHERS)]
        for_money[route.title].append([loss(money, each) for each in verdicts])
        match = analyse(game.at_score((chance.randint(game.cube + 1, 7), chance.randint(2, 7))))
        at_a_score[route.title].append([loss(match, match.counts.at_the_score), loss(match, route)])
    show("The route uses", for_money, ["The route", *(each.title for each in verdicts[1:])])
    show("The route uses", at_a_score, ["Worked for the score", "The verdict for money"])
    scores = product(product(koca.WINNING_ROLLS, repeat=2), [(3, 3), (2, 4), (5, 2), (7, 7)])
    kocas = [analyse(position(*pair, away=away)) for pair, away in scores]
    rows = [[loss(each, each.counts.at_the_score), loss(each, each.counts.at_the_board)] for each in kocas]
    show("Every Koca position", {"Four scores": rows}, ["Worked for the score", "The verdict for money"])
