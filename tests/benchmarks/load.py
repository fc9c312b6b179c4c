"""A burst in one server; pastes among chat at the rated load and at ten times it; a flood; and one greedy member."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from pippish.backgammon.position import Position, side
from tests.loopback.world import loopback, until
from tests.matches import self_played

from .common import pasted, percentile, spread

CHAT = "I think that's a take, but I'd have passed over the board: 7-away at 10:30, and tired."
_STEP = 0.02
_ENGINE_WARMS_IN = 4  # Seconds.


@asynccontextmanager
async def watched_bot(**environment):
    with tempfile.TemporaryDirectory() as folder:
        async with loopback(Path(folder), servers=200) as world:
            world.environment |= environment
            await world.start(launcher=Path(__file__).with_name("watched_launcher.py"))
            await asyncio.sleep(_ENGINE_WARMS_IN)
            yield world


def megabytes(world):
    """Returns the resident memory of the bot and its worker processes."""
    bot = psutil.Process(world.bot.pid)
    return sum(each.memory_info().rss for each in (bot, *bot.children())) / 2**20


async def main():
    ids = pasted(20_000)
    await _bursts(ids)
    for rate in (1, 5):
        await _run("A quiet night", ids, seconds=30, pastes=rate, chat=50)
    await _run("Rated load", ids, seconds=60, pastes=30, chat=500)
    await _run("Rated load during a review", ids, seconds=60, pastes=30, chat=500, reviewing=True)
    await _run("Ten times that", ids, seconds=60, pastes=300, chat=5000)
    await _run("One server floods", ids, seconds=20, pastes=10, chat=500, flood=300)
    await _run(
        "One member sends three slow /analyse a second", ids, seconds=30, pastes=30, chat=500, greedy=3
    )


async def _bursts(ids):
    async with watched_bot() as world:
        start = time.monotonic()
        for member, xgid in enumerate(ids[:40], start=10):
            await world.say(xgid, member=member)
        with suppress(AssertionError):
            await until(lambda: len(world.posts()) == 40, patience=30)
        print(f"40 pastes at once: {len(world.posts())} answered, in {time.monotonic() - start:.1f} s")
        start = time.monotonic()
        asked = [await world.command("quiz", member=member) for member in range(100, 160)]
        served = sum(["Cube action?" in (await world.answer_to(each))["content"] for each in asked])
        print(f"60 quizzes at once: {served} served, in {time.monotonic() - start:.1f} s")


async def _start_review(world):
    """The match is long enough to last the whole run."""
    post = await world.say("", attachments=world.attach(self_played(0, length=25)[0].encode("utf-8")))
    [offer] = await until(lambda: world.replies_to(post))
    return await world.click(offer, 0)


def _slow_races(chance):
    """Yields four IDs at a time, each with a double to play and a gammon in doubt."""
    while True:
        sides = (side(chance.sample(range(2, 19), 15)) for _ in range(4))
        yield " ".join(Position(each, side([6] * 15), dice=(1, 1)).to_xgid() for each in sides)


async def _run(title, ids, *, seconds, pastes, chat, flood=0, greedy=0, reviewing=False):
    """Rates are a second. A fifteenth as many /analyse commands come as pastes."""
    chance, ids, members = random.Random(0), iter(ids), count(10)
    slow = _slow_races(chance)
    sent, asked, done, most, with_contact = {}, {}, Counter(), 0, set()
    async with watched_bot() as world:
        review = await _start_review(world) if reviewing else None
        start = time.monotonic()
        while (elapsed := time.monotonic() - start) < seconds:
            for kind, rate in {"paste": pastes, "chat": chat, "flood": flood, "command": pastes / 15}.items():
                while done[kind] < rate * elapsed:
                    done[kind] += 1
                    where = {
                        "server": world.server if kind == "flood" else chance.choice(world.servers[1:]),
                        "member": next(members),
                    }
                    if kind == "command":
                        asked[await world.command("analyse", position=next(ids), **where)] = time.monotonic()
                        continue
                    text = CHAT if kind == "chat" else next(ids)
                    post = await world.say(text, **where)
                    if kind == "paste":
                        sent[post] = time.monotonic()
                        if Position.from_xgid(text).contact:
                            with_contact.add(post)
            if done["greedy"] < greedy * elapsed:
                done["greedy"] += 1
                await world.command("analyse", position=next(slow), member=1)
            if done["seconds"] < elapsed:
                done["seconds"] += 1
                most = max(most, megabytes(world))
            await asyncio.sleep(_STEP)
        lag = [float(line) for line in (world.folder / "lag.txt").read_text(encoding="utf-8").split()]
        await asyncio.sleep(10)
        stopping = time.monotonic()
        await world.stop()
        print(f"{title}: {pastes} pastes and {chat} other messages a second, for {seconds} s")
        _report(world, sent, asked, with_contact)
        if review:
            print(f"  the review then said: {world.rest.answers[review]['content'].splitlines()[-1]}")
        print(
            f"  loop lag p99 {percentile(lag, 0.99):.0f} ms; most resident {most:.0f} MB; "
            f"stopped in {time.monotonic() - stopping:.1f} s"
        )


def _verdict_times(world):
    """Says when each post's reply got the engine's verdict, whether it was sent with it or edited."""
    replies = (reply for channel in world.rest.posts.values() for reply in channel.values())
    answers = {reply["id"]: reply["message_reference"] for reply in replies if "message_reference" in reply}
    times = {}
    for each in world.rest.requests:
        if each.status == 200 and "engine estimate" in str(each.body).lower():
            reference = each.body.get("message_reference") or answers.get(each.path.rsplit("/")[-1])
            if reference:
                times.setdefault(int(reference["message_id"]), each.at)
    return times


def _report(world, sent, asked, with_contact):
    posts = [each for each in world.rest.requests if each.path.endswith("/messages") and each.status == 200]
    replied = {int(each.body["message_reference"]["message_id"]): each.at for each in posts}
    waits = [replied[post] - at for post, at in sent.items() if post in replied]
    acknowledged = [world.rest.acknowledged.get(each, float("inf")) - at for each, at in asked.items()]
    busy = sum("too busy" in each["content"] for each in world.rest.answers.values())
    print(f"  {len(waits)} of {len(sent)} pastes answered: {spread(waits, 's')}")
    contact = with_contact & replied.keys()
    judged = _verdict_times(world)
    verdict_waits = [judged[post] - sent[post] for post in contact if post in judged]
    print(f"  {len(verdict_waits)} of the {len(contact)} with contact had the engine's verdict")
    if verdict_waits:
        print(f"  their verdicts came after: {spread(verdict_waits, 's')}")
        print(
            f"  {sum(wait <= 10 for wait in verdict_waits) / len(contact):.1%} had their verdict within 10 s"
        )
    print(f"  {sum(wait <= 5 for wait in waits) / len(waits):.1%} of the replies came within 5 s")
    print(
        f"  {len(asked)} commands: slowest acknowledged in {max(acknowledged):.2f} s; "
        f"{sum(each in world.rest.answers for each in asked)} answered, {busy} with 'busy'"
    )
    print(f"  {sum(each.status == 429 for each in world.rest.requests)} answers of 429")
