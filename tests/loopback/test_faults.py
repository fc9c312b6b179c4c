"""Faults that pass must not stop anything for good."""

import asyncio
import sqlite3
from contextlib import closing

import psutil

from pippish.backgammon.puzzles import Kind
from tests.club import pips_shown
from tests.outside import needs_engine
from tests.positions import OPENING, RACE

from .payloads import BOT
from .rest import Fault
from .world import schedule_dailies, until

MESSAGES = r"^/channels/\d+/messages$"


def posts_tried(world):
    return [each for each in world.rest.requests if each.method == "POST" and each.path.endswith("/messages")]


async def test_the_daily_and_its_buttons_fit_with_the_largest_ids(world):
    await schedule_dailies(world, {world.server: world.channel}, kind=Kind.KOCA)
    with closing(sqlite3.connect(world.database)) as database, database:
        database.execute("INSERT INTO sqlite_sequence VALUES ('puzzles', ?)", (2**63 - 100,))
    await world.start()
    [daily] = await until(world.posts)
    assert "locked in" in (await world.answer_to(await world.click(daily, 0)))["content"]
    quiz = await world.answer_to(await world.command("quiz", kind="benjamin", level="medium"))
    assert "Answered in" in (await world.answer_to(await world.click(quiz, 0)))["content"]


async def test_a_401_delays_the_daily_and_does_not_stop_it(world):
    await schedule_dailies(world, {world.server: world.channel}, kind=Kind.KOCA)
    world.rest.faults.append(Fault("POST", MESSAGES, 401))
    await world.start()
    await until(world.posts)
    assert [each.status for each in posts_tried(world)] == [401, 200]


async def test_a_banned_address_is_left_alone_for_a_while_and_silences_no_channel(world):
    await world.start()
    world.rest.banned = True
    await world.say(RACE)
    await until(lambda: "429" in world.log)
    world.rest.banned = False
    for member in range(10, 20):
        await world.say(RACE, member=member)
    await world.answer_to(await world.command("analyse", position=RACE))
    assert len(posts_tried(world)) == 1
    for member in range(20, 200):
        await world.say(RACE, member=member)
        await asyncio.sleep(0.5)
        if world.posts():
            break
    assert world.posts()


async def test_a_refusal_by_the_file_host_silences_no_channel(world):
    await world.start()
    asked = await world.say(f"<@{BOT}>", attachments=world.attach(None))
    [reply] = await until(lambda: world.replies_to(asked))
    assert "post it again" in reply["content"]
    pasted = await world.say("", attachments=world.attach(RACE.encode("utf-16")))
    [reply] = await until(lambda: world.replies_to(pasted))
    assert pips_shown(reply) == "19 v 38"


async def test_a_refusal_after_error_40060_still_replaces_the_thinking(world):
    await world.start()
    world.rest.faults.append(Fault("POST", "callback", 500, lands=True))
    asked = await world.command("analyse", position=RACE, play="6/5")
    await until(lambda: "no dice" in world.rest.answers.get(asked, {}).get("content", ""))
    assert [each.status for each in world.rest.requests if each.path.endswith("callback")] == [500, 400]


@needs_engine
async def test_no_worker_outlives_kill_9(world):
    await world.start()
    await world.answer_to(
        await world.command("analyse", position=OPENING.replace(":00:", ":61:"), play="13/7 8/7")
    )
    workers = psutil.Process(world.bot.pid).children(recursive=True)
    assert workers
    await world.kill()

    def is_alive(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    await until(lambda: not any(map(is_alive, workers)))
