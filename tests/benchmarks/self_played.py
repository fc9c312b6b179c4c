"""Close gammonless races from the engine's games against itself. No reference data goes into them."""

import random
from itertools import islice

from pippish.backgammon import Position
from pippish.backgammon.dice import ROLLS, ways
from pippish.backgammon.engine.network import best_at_a_glance
from pippish.backgammon.position import in_play
from pippish.backgammon.self_play import plays_of_a_game
from pippish.backgammon.solver import quickest_plays, rolls_needed, solve

TIMES_EACH_RACE_IS_PLAYED = 3


def race_starts(chance):
    while True:
        positions = (turn.position for turn in plays_of_a_game(chance, best_at_a_glance))
        if race := next((position for position in positions if position.is_race), None):
            yield race.sides


def close_races(games, seed):
    """Yields each position in which the roller wins 60% to 86%, as often as the games reach it."""
    chance = random.Random(seed)
    pairs = list(islice(race_starts(chance), games)) * TIMES_EACH_RACE_IS_PLAYED
    while pairs:
        rollers, opponents = zip(*pairs, strict=True)
        for pair, ours, theirs in zip(pairs, rolls_needed(rollers), rolls_needed(opponents), strict=True):
            if -0.45 < theirs - ours < 0.25 + ours**0.5 / 3:  # Nothing else is worth solving.
                chances = solve(Position(*pair)).chances
                if 0.6 <= chances.win <= 0.86 and max(chances.gammon) < 1e-4:
                    yield Position(*pair)
        thrown = chance.choices(range(len(ROLLS)), [ways(each) for each in ROLLS], k=len(pairs))
        moved = quickest_plays(rollers, thrown)
        pairs = [(waiting, after) for waiting, after in zip(opponents, moved, strict=True) if in_play(after)]
