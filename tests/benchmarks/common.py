"""Timing, and streams of different positions."""

import random
import resource
import time
from dataclasses import replace
from itertools import chain, islice
from statistics import fmean

from pippish.backgammon import Position
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import rearmost
from pippish.backgammon.puzzles.playouts import play_out
from pippish.backgammon.self_play import plays_of_a_game, roll

OPENING = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:3:0:10")


def timed(work, *arguments):
    """Returns the milliseconds that the work takes."""
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def processor_seconds():
    """Counts this process, and the children that have ended."""
    usages = (resource.getrusage(whose) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def percentile(values, share):
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def spread(values, unit="ms"):
    return f"mean {fmean(values):.1f}, p99 {percentile(values, 0.99):.1f}, worst {max(values):.1f} {unit}"


def races(chance):
    """Yields close races from played-out games, with the roller 55% to 90% to win or so."""
    while True:
        snapshots = [each for each in play_out(chance) if rearmost(each.side) <= 12]
        # As many long races as bear-offs, although a game spends more of its turns bearing off.
        long, home = (
            [each for each in snapshots if (rearmost(each.side) > 6) == far][:20] for far in (True, False)
        )
        for roller in chain.from_iterable(zip(long, home, strict=False)):
            behind = (
                each for each in snapshots if -0.2 < each.rolls - roller.rolls < 0.3 + roller.rolls / 10
            )
            yield Position(roller.side, chance.choice(list(behind)).side)


def contact_positions(chance):
    """Yields positions from games of random plays."""
    while True:
        turns = plays_of_a_game(chance, lambda position, dice: chance.choice(legal_plays(position, dice)))
        yield from (
            replace(turn.position, dice=None) for turn in islice(turns, 1, 21) if turn.position.contact
        )


def pasted(count, seed=0):
    """Returns different IDs as members post them: a fifth are races, half have dice, and half have a score."""
    chance = random.Random(seed)
    sources, found = [races(chance), *[contact_positions(chance)] * 4], {}
    while len(found) < count:
        game = next(sources[len(found) % 5])
        game = replace(game, dice=roll(chance)) if chance.random() < 0.5 else game
        game = game.at_score((chance.randint(2, 9), chance.randint(2, 9))) if chance.random() < 0.5 else game
        found.setdefault(game.sides, game.to_xgid())
    return list(found.values())
