"""Measures the bot's levels by our own review, its time to reply, and the taps that a turn takes."""

import random
import statistics
import time

from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.matches.review import tally_of
from pippish.backgammon.matches.transcript import Heading, Transcript
from pippish.backgammon.play.acts import Verb
from pippish.backgammon.play.by_checker import part_play
from pippish.backgammon.play.fair_dice import FairDice
from pippish.backgammon.play.opponent import Strength, choose
from pippish.backgammon.play.referee import Referee
from pippish.backgammon.plays import play_of

DECISIONS, LONGEST_MENU = 2000, 25


def self_played(seed, strength, length=5, seconds=None):
    chance = random.Random(seed)
    dice = FairDice(chance.randbytes(32), seed)
    referee = Referee.of(length).then(None, dice)
    while not referee.winner:
        began = time.perf_counter()
        act = choose(referee.game, strength, chance.randbytes(8))
        if seconds is not None:
            seconds.append(time.perf_counter() - began)
        referee = referee.then(act, dice)
    return referee


def taps_in_each_turn(referee):
    """Opening a menu and picking from it are two taps. Too many plays for it take a tap for each checker first."""
    taps = 0
    for event in referee.events:
        if not event.act.is_automatic:
            taps += taps_to_play(event) if event.play else 1
        if taps and event.act.verb is not Verb.ROLL:
            yield taps
            taps = 0


def taps_to_play(event):
    position, moves = event.before.position, event.play.moves
    fits = (
        count
        for count in range(5)
        if len(part_play(position, play_of(position, moves[:count])).endings) <= LONGEST_MENU
    )
    return next(fits) + 2


def measure(strength, first_seed, decisions):
    grades, seconds, taps, seed = [], [], [], first_seed
    while tally_of(grades).decisions < decisions:
        referee = self_played(seed, strength, seconds=seconds)
        match = Transcript.of(referee.match, Heading(("White", "Black"), 5, 0, (0, 0)))
        grades += [evaluator_for(turn.position).grade(turn) for turn in match.decisions()]
        taps += taps_in_each_turn(referee)
        seed += 1
    whole, cube = tally_of(grades), tally_of(grade for grade in grades if not grade.turn.play)
    print(
        f"{strength.label}: PR {whole.pr:.1f} in {whole.decisions} decisions (cube {cube.pr:.1f}); "
        f"{1000 * statistics.mean(seconds):.0f} ms a choice; a median of {statistics.median(taps)} taps a turn",
        flush=True,
    )


def main():
    for strength in Strength:
        measure(
            strength, 2000 if strength is Strength.ADVANCED else 1000, DECISIONS
        )  # Lower seeds were used for tuning.
