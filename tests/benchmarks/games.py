"""Two hundred games against the bot with one paste a second, and self-played matches as gnubg imports them."""

import asyncio
import random
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from pippish.backgammon.files.mat_writer import write_mat
from tests.backgammon.play.test_referee import at_random

from .common import pasted, spread
from .load import watched_bot

GAMES, SECONDS, MATCHES = 200, 45, 200
SECONDS_TO_THINK = 15  # A player takes about this long over each choice.


async def _play(world, member, until, replies):
    chance = random.Random(member)
    where = {"member": member, "server": world.servers[member % len(world.servers)]}
    await asyncio.sleep(chance.uniform(0, SECONDS_TO_THINK))
    asked = await world.command("play", level=chance.choice(["20", "12", "6", "best"]), **where)
    while time.monotonic() < until:
        began = time.monotonic()
        while not (message := world.rest.answers.get(asked)) or not message["components"]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        replies.append(1000 * (time.monotonic() - began))
        await asyncio.sleep(chance.uniform(0.5, 1.5) * SECONDS_TO_THINK)
        asked = await world.press_first(message, **where)


async def _under_load():
    async with watched_bot() as world:
        replies, until = [], time.monotonic() + SECONDS
        games = [asyncio.create_task(_play(world, 1000 + number, until, replies)) for number in range(GAMES)]
        posts = []
        for member, xgid in enumerate(pasted(SECONDS), start=10):
            posts.append(await world.say(xgid, member=member))
            await asyncio.sleep(1)
        await asyncio.sleep(3)
        for game in games:
            game.cancel()
        answered = sum(bool(world.replies_to(post)) for post in posts)
        print(
            f"{GAMES} games: {answered} of {len(posts)} pastes answered; {len(replies)} turns, "
            f"{spread(replies)}"
        )


def imported_by_gnubg():
    """The players choose at random, and so double, pass and resign far more often than people do."""
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    with tempfile.TemporaryDirectory() as folder:
        commands, scores = [], []
        for seed in range(MATCHES):
            referee, _ = at_random(seed, [1, 3, 5][seed % 3])
            file = Path(folder, f"{seed}.mat")
            file.write_text(
                write_mat(referee.match, ("Ann", "Bo"), "2026-12-31", ["A remark"]), encoding="utf-8"
            )
            commands += [f"import mat {file}", "show score"]
            scores.append(referee.match.score)
        ran = subprocess.run(
            [gnubg, "-t", "-q", "-r"],
            input="\n".join(["set confirm new off", *commands, ""]),
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
    said = ran.stdout + ran.stderr
    theirs = [
        (int(white), int(black))
        for white, black in re.findall(r"The score \(after \d+ games?\) is: Ann (\d+), Bo (\d+)", said)
    ]
    complaints = re.findall(r"(?im)^.*(?:warning|illegal|invalid|error|unrecogni).*$", said)
    same = sum(ours == read for ours, read in zip(scores, theirs, strict=False))
    print(f"gnubg: {same} of {MATCHES} scores the same, {len(complaints)} complaints", *complaints[:3])
    return said


async def main():
    await _under_load()
    imported_by_gnubg()
