"""The engine beside GNU Backgammon 2-ply, on the real IDs that have contact."""

import re
import time
from collections import defaultdict
from dataclasses import replace
from functools import partial
from statistics import fmean

from pippish.backgammon.cube import why_no_double
from pippish.backgammon.engine import engine_analysis
from pippish.backgammon.position import Colour, Owner
from pippish.backgammon.typed.notation import read_play
from pippish.bot.config import EngineUse
from pippish.bot.work.engine import Engine
from pippish.bot.work.queue import OPERATOR
from tests.outside import gnubg, real_games

from .common import processor_seconds, spread

# Left to itself, gnubg searches no play that is far behind, and none at all if only one is close.
ALWAYS_THREE_PLAYS = ["set evaluation movefilter 2 0 3 5 0.16"]


def hints(games, settings=()):
    """Returns what gnubg prints for each, with the roller at the bottom as it insists."""
    commands = [
        line
        for game in games
        for line in (f"set xgid {replace(game, colour=Colour.WHITE).to_xgid()}", "hint 1", "show seed")
    ]
    plies = [f"set evaluation {kind} evaluation plies 2" for kind in ("cubedecision", "chequerplay")]
    printed = gnubg([*plies, *settings, "set output mwc off", *commands])
    return re.split(r"[^\n]*seed[^\n]*", printed)[: len(games)]


def timed_hints(games, settings=()):
    """Returns gnubg's hints and its processor time for each game, less what it takes to start."""
    start = processor_seconds()
    hints([])
    started = processor_seconds()
    printed = hints(games, settings)
    return printed, 1000 * (processor_seconds() - started - (started - start)) / len(games)


async def main():
    games = [game for game in real_games() if game.contact]
    cubes = [replace(game, dice=None) for game in games if not why_no_double(game)]
    plays = [game for game in games if game.dice]
    engine, times, by_kind = Engine(EngineUse.ON, stays=True, niceness=0), [], defaultdict(list)
    ours = defaultdict(list)
    (cube_hints, their_cube), (play_hints, their_play) = timed_hints(cubes), timed_hints(plays)

    async def ask(game):
        start = time.perf_counter()
        analysis = await engine.run(partial(engine_analysis, game), OPERATOR)
        times.append(1000 * (time.perf_counter() - start))
        ours[bool(game.dice)].append(1000 * engine.processes[0].seconds_used)
        return analysis

    for game, hint in zip(cubes, cube_hints, strict=True):
        solution, action = (await ask(game)).solution, re.search("Proper cube action: (.*)", hint)[1].lower()
        same = (solution.action.doubles, solution.action.takes) == (
            not re.match("no |too good", action),
            "pass" not in action,
        )
        gap = abs(
            solution.chances.win - float(re.search(r"^\s+([01]\.\d+) [01]\.\d+", hint, re.MULTILINE)[1])
        )
        for kind in _kinds(game):
            by_kind["Cube", kind].append((same, gap))
    for game, hint in zip(plays, play_hints, strict=True):
        best = (await ask(game)).ranking.plays[0]
        if listed := re.search(r"-ply\s+(.+?)\s+Eq\.[^\n]*\n\s+([01]\.\d+)", hint):
            for kind in _kinds(game):
                by_kind["Play", kind].append(
                    (
                        best.play == read_play(listed[1], game, game.dice),
                        abs(best.chances.win - float(listed[2])),
                    )
                )
    await engine.close()

    print("| Decision | Positions | Same choice | Mean gap in wins | Worst gap |\n|---|---|---|---|---|")
    for (decision, kind), results in sorted(by_kind.items()):
        same, gaps = zip(*results, strict=True)
        print(
            f"| {decision}, {kind} | {len(results)} | {fmean(same):.1%} | {fmean(gaps):.1%} | {max(gaps):.1%} |"
        )
    for name, own, theirs in (
        ("cube", fmean(ours[False]), their_cube),
        ("play", fmean(ours[True]), their_play),
        ("play, with three searched by both", fmean(ours[True]), timed_hints(plays, ALWAYS_THREE_PLAYS)[1]),
    ):
        print(
            f"Processor time for a {name}: {own:.0f} ms, against gnubg's {theirs:.0f} ms ({own / theirs:.2f} times)"
        )
    print(f"First answer, with the worker's start: {times[0]:.0f} ms. All: {spread(times)}")


def _kinds(game):
    kinds = ["all", f"{game.colour.value} on roll"]
    if game.owner is not Owner.CENTRE:
        kinds.append("owned cube")
    if game.away:
        kinds.append("at a score")
    return kinds
