"""Fits the short count, by annealing its whole numbers on self-played races. It takes about ten minutes."""

import math
import random
from dataclasses import replace

import numpy as np

from pippish.backgammon import Owner
from pippish.backgammon.methods import isight, koca
from pippish.backgammon.methods.choice import choose_method
from pippish.backgammon.position import HOME, rearmost
from pippish.backgammon.solver import solve

from .self_played import close_races

GAMES, RESTARTS, STEPS = 2000, 6, 9000
RANGES = {
    "most checkers": (6, 15),
    "for each checker": (0, 2),
    "for everyone": (0, 9),
    **{f"allowed on the {point}": (0, 3) for point in (1, 2, 3)},
    **{f"for more on the {point}": (0, 3) for point in (1, 2, 3)},
    "for a gap": (0, 1),
    "for an odd checker": (0, 3),
    "for extra checkers": (0, 2),
    "over 7 a roll": (0, 4),
    "divisor": (4, 12),
    "taken off": (-4, 8),
    "taken off against rolls": (-3, 3),
    "double within": (1, 6),
    "redouble within": (0, 5),
}


class Races:
    """Positions as arrays, so that a rule is tried on them all at once."""

    def __init__(self, positions):
        self.sides = [np.array([each.sides[seat][: HOME + 1] for each in positions]) for seat in (0, 1)]
        centred = [solve(each) for each in positions]
        owned = [solve(replace(each, cube=2, owner=Owner.ROLLER)) for each in positions]
        self.held = [np.array([each.no_double for each in solved]) for solved in (centred, owned)]
        self.taken = np.array([each.double_take for each in centred])

    def losses(self, double, redouble, take):
        """Averages a double's and a redouble's error, and adds the taker's."""
        doubled = np.minimum(self.taken, 1)
        doubling = [
            np.maximum(held, doubled) - np.where(doubles, doubled, held)
            for held, doubles in zip(self.held, (double, redouble), strict=True)
        ]
        return sum(doubling) / 2 + np.where(take, self.taken, 1) - doubled

    def losses_by(self, verdicts):
        return self.losses(*np.array([(each.double, each.redouble, each.take) for each in verdicts]).T)


def count(ours, theirs, rule):
    """Returns one side's counts, and where the rolls left decide them."""
    checkers, others = 15 - ours[:, 0], 15 - theirs[:, 0]
    total = (
        ours @ np.arange(HOME + 1)
        + rule["for each checker"] * checkers
        + rule["for everyone"]
        + sum(
            rule[f"for more on the {at}"] * np.maximum(ours[:, at] - rule[f"allowed on the {at}"], 0)
            for at in (1, 2, 3)
        )
        + rule["for a gap"] * ((ours[:, 4:] == 0) & (theirs[:, 4:] > 0)).sum(axis=1)
        + rule["for an odd checker"] * (checkers % 2)
        + rule["for extra checkers"] * np.maximum(checkers - others, 0)
    )
    in_rolls = 7 * ((checkers + 1) // 2) + rule["over 7 a roll"]
    return np.maximum(total, in_rolls), in_rolls >= total


def loss(races, otherwise, rule):
    (ours, _), (theirs, is_rolls) = count(*races.sides, rule), count(*reversed(races.sides), rule)
    last_take = (
        ours + ours // rule["divisor"] - rule["taken off"] - rule["taken off against rolls"] * is_rolls
    )
    short_of_it = last_take - theirs
    losses = races.losses(
        short_of_it <= rule["double within"], short_of_it <= rule["redouble within"], short_of_it >= 0
    )
    is_short = 15 - np.minimum(*(side[:, 0] for side in races.sides)) <= rule["most checkers"]
    return np.where(is_short, losses, otherwise).sum() / otherwise.sum()


def anneal(chance, cost):
    rule = {name: chance.randint(*limits) for name, limits in RANGES.items()}
    current = cost(rule)
    best = current, rule
    for step in range(STEPS):
        tried = dict(rule)
        for name in chance.sample(list(RANGES), chance.choice([1, 1, 2, 3])):
            tried[name] = int(np.clip(tried[name] + chance.choice([-1, 1]), *RANGES[name]))
        heat, result = 0.05 * (1 - step / STEPS) ** 2 + 1e-4, cost(tried)
        if result < current or chance.random() < math.exp((current - result) / heat):
            rule, current = tried, result
        best = min(best, (current, rule), key=lambda each: each[0])
    return best


def main():
    positions = [
        each
        for each in close_races(GAMES, seed=0)
        if max(map(rearmost, each.sides)) <= HOME
        and not koca.applies(each)
        and choose_method(each)[0] != "benjamin"
    ]
    races = Races(positions)
    by_isight = races.losses_by(list(map(isight.judge, positions)))
    print(f"{len(positions)} bear-offs that neither Koca nor Benjamin answers")
    fits = [
        anneal(random.Random(seed), lambda rule: loss(races, by_isight, rule)) for seed in range(RESTARTS)
    ]
    for share, rule in sorted(fits, key=lambda each: each[0]):
        print(f"{share:.3f} of Isight's loss: {rule}")
