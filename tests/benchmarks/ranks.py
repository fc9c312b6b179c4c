"""Whether the better player wins a week's practice board, by simulation: by the rating, and by plain PR."""

import random
from itertools import combinations
from statistics import fmean

from pippish.backgammon.pr import PR_SCALE
from pippish.bot.models.sets import SET_SIZE
from pippish.bot.models.standings import GUESSERS_PR, GUESSES

MEAN_MISS = 0.09  # A wrong answer loses about this much.
CLUB = (6, 9, 12, 15, 18, 21, 24, 27)  # These are the members' true PRs.
WEEKS = 2000


def plain_pr(losses):
    return PR_SCALE * fmean(losses)


def rating(losses):
    return (PR_SCALE * sum(losses) + GUESSES * GUESSERS_PR) / (len(losses) + GUESSES)


def a_set(chance, true_pr):
    misses = true_pr / PR_SCALE / MEAN_MISS
    return [chance.gammavariate(3, MEAN_MISS / 3) if chance.random() < misses else 0 for _ in range(SET_SIZE)]


def a_week(chance, true_pr, rank_by):
    """A member has time for one to ten sets, and stops early if their figure cannot get better."""
    losses = []
    for _ in range(chance.randint(1, 10)):
        losses += a_set(chance, true_pr)
        if not rank_by(losses):
            break
    return losses


def simulate(weeks, rank_by):
    """Returns the share of weeks, or of pairs, in which each thing happens."""
    chance, best_wins, in_order, lucky_wins, helps = random.Random(0), [], [], [], []
    for _ in range(weeks):
        played = [a_week(chance, true_pr, rank_by) for true_pr in CLUB]
        ranks = list(map(rank_by, played))
        winner = ranks.index(min(ranks))
        best_wins.append(winner == 0)
        lucky_wins.append(len(played[winner]) == SET_SIZE)
        in_order += [better < worse for better, worse in combinations(ranks, 2)]
        first, more = a_set(chance, CLUB[1]), [each for _ in range(3) for each in a_set(chance, CLUB[1])]
        helps.append(rank_by(first + more) < rank_by(first))
    figures = best_wins, in_order, lucky_wins, helps
    return dict(
        zip(
            ("best wins", "better of two ahead", "one set wins", "three more sets help"),
            map(fmean, figures),
            strict=True,
        )
    )


def main():
    for rank_by in (rating, plain_pr):
        print(rank_by.__name__, {name: f"{share:.0%}" for name, share in simulate(WEEKS, rank_by).items()})
