import asyncio
import random
import re
import sqlite3
import sys
import time
from contextlib import closing
from itertools import count

import psutil
import pytest

from pippish.backgammon.puzzles import Kind
from tests.club import pips_shown
from tests.matches import race, self_played
from tests.outside import needs_data, needs_engine, table
from tests.positions import OTHER_RACE, RACE

from .payloads import forum_of, text_channel_of
from .rest import Fault
from .world import schedule_dailies, until

MESSAGES = r"^/channels/\d+/messages$"
members = count(100)


async def replied_once(world, text=RACE):
    post = await world.say(text, member=next(members))
    return len(await until(lambda: world.replies_to(post))) == 1


def stored(world, sql):
    with closing(sqlite3.connect(world.database)) as database:
        return database.execute(sql).fetchall()


def owed(world):
    return [
        kind
        for (kind,) in stored(
            world, "SELECT kind FROM duties WHERE kind NOT IN ('daily', 'stock', 'clean-up')"
        )
    ]


def attempts_to_post(world):
    return [
        each
        for each in world.rest.requests
        if each.method == "POST" and re.fullmatch(r"/channels/\d+/\w+", each.path)
    ]


async def start_with_a_daily(world):
    await schedule_dailies(world, {world.server: world.channel}, kind=Kind.KOCA)
    await world.start()
    return (await until(world.posts))[0]


async def test_dropped_connections_and_an_invalid_session(world):
    world.environment["PIPPISH_HEALTH_FILE"] = "alive"
    await start_with_a_daily(world)
    world.gateway.accepting.clear()
    await world.gateway.drop()
    missed = await world.say(RACE)
    await until(lambda: not (world.folder / "alive").exists())
    world.gateway.accepting.set()
    await until(lambda: world.replies_to(missed))
    assert (world.gateway.resumed, len(world.gateway.identified)) == (1, 1)
    await world.gateway.invalidate()
    await until(lambda: len(world.gateway.identified) == 2)
    assert await replied_once(world)
    assert (await world.run("health"))[0] == 0
    assert len(world.posts()) == 3


async def test_errors_from_discord_repeat_no_post_and_are_logged_once(world):
    await world.start()
    for fault in (Fault("POST", MESSAGES, 429), Fault("POST", MESSAGES, 502, lands=True)):
        world.rest.faults.append(fault)
        assert await replied_once(world)
    await until(lambda: sum(each.path.endswith("/messages") for each in world.rest.requests) == 4)
    assert len(world.posts()) == 2

    world.rest.faults += [Fault("POST", "callback", 500, lands=True)]
    assert "Double, take" in (await world.answer_to(await world.command("analyse", position=RACE)))["content"]

    world.rest.faults += [
        expired := Fault("POST", "callback", 404, code=10062, times=3),
        outage := Fault("POST", MESSAGES, 503, times=3),
    ]
    for _ in range(3):
        await world.command("analyse", position=RACE)
        await world.say(RACE, member=next(members))
    await until(lambda: not expired.times and not outage.times)
    assert await replied_once(world)
    assert (world.log.count("10062"), world.log.count("503")) == (1, 1)

    world.rest.faults.append(forbidden := Fault("POST", MESSAGES, 403, code=50013, times=9))
    await world.say(RACE, member=next(members))
    await until(lambda: "50013" in world.log)
    await world.say(OTHER_RACE, member=next(members))
    await world.answer_to(await world.command("analyse", position=OTHER_RACE))
    assert await world.stop() == 0
    assert forbidden.times == 8


async def test_a_post_deleted_in_mid_reply_leaves_no_reply(world):
    await world.start()
    world.rest.faults.append(Fault("POST", MESSAGES, delay=0.5))
    post = await world.say(RACE)
    await until(world.posts)
    await world.delete(post)
    await until(lambda: not world.posts())
    assert await replied_once(world)


@pytest.mark.parametrize("world", [{"servers": 2}], indirect=True)
async def test_a_daily_that_lands_despite_a_5xx_is_adopted_and_not_repeated(world):
    text, forum = world.servers
    await schedule_dailies(world, {text: text_channel_of(text), forum: forum_of(forum)}, kind=Kind.KOCA)
    world.rest.faults += [
        Fault("POST", MESSAGES, 502, lands=True),
        Fault("POST", "/threads$", 502, lands=True),
    ]
    await world.start()
    await until(lambda: stored(world, "SELECT count(message) FROM puzzles") == [(2,)])
    assert (len(world.posts()), len(world.rest.threads)) == (1, 1)
    assert len(attempts_to_post(world)) == 2


async def test_a_crash_between_sending_and_recording_repeats_no_daily(world):
    world.rest.faults.append(Fault("POST", MESSAGES, delay=60))
    post = await start_with_a_daily(world)
    await world.kill()
    assert stored(world, "SELECT message FROM puzzles") == [(None,)]
    await world.start()
    await until(lambda: stored(world, "SELECT message FROM puzzles") == [(int(post["id"]),)])
    assert len(attempts_to_post(world)) == 1


async def test_a_crash_or_a_5xx_repeats_no_thread_result_or_weeks_best(world):
    world.rest.faults.append(Fault("POST", "/threads$", 502, lands=True))
    daily = await start_with_a_daily(world)
    await until(lambda: world.rest.threads_on_posts and "thread" not in owed(world))
    await world.answer_to(await world.click(daily, 0))
    await world.stop()
    with closing(sqlite3.connect(world.database)) as database, database:
        database.execute(
            "UPDATE puzzles SET closes_at = served_at, choices = replace(choices, 'false', 'true')"
        )
        database.execute("UPDATE duties SET due_at = ?", (time.time(),))
    world.rest.faults.append(Fault("POST", MESSAGES, delay=60))
    await world.start()
    await until(lambda: len(world.posts()) == 2)
    await world.kill()
    world.rest.faults.append(Fault("POST", MESSAGES, 502, lands=True))
    await world.start()
    await until(lambda: not owed(world))
    assert [each["content"][:9] for each in world.posts()] == ["-# Daily ", "-# Result", "## Best o"]
    assert (len(attempts_to_post(world)), len(world.rest.threads_on_posts)) == (3, 1)


@needs_engine
async def test_a_review_that_kill_9_interrupts_ends_in_its_own_message(world):
    await world.start()
    post = await world.say("", attachments=world.attach(self_played(0, length=1)[0].encode("ascii")))
    [offer] = await until(lambda: world.replies_to(post))
    world.rest.faults.append(Fault("PATCH", "@original", delay=600))  # It is killed during its first edit.
    await world.click(offer, 0)
    await until(lambda: "Reviewing" in offer["content"])
    await world.kill()
    await world.start()
    await until(lambda: not owed(world))
    assert [each["content"][:5] for each in world.posts()] == ["## PR"]


async def test_a_slow_edit_holds_up_no_other_review(world):
    await world.start()
    offers = []
    for member, names in enumerate([("North", "South"), ("East", "West")], start=1):
        post = await world.say("", member=member, attachments=world.attach(race(names).encode("ascii")))
        offers += await until(lambda: world.replies_to(post))  # noqa: B023
    world.rest.faults.append(slow := Fault("PATCH", "@original", delay=3600))
    await world.click(offers[0], 0, member=1)
    await until(lambda: not slow.times)
    await world.click(offers[1], 0, member=2)
    await until(lambda: offers[1]["content"].startswith("## PR"))
    assert "Reviewing" in offers[0]["content"]
    assert await world.stop() == 0


@pytest.mark.parametrize("world", [{"servers": 60, "shards": 2}], indirect=True)
async def test_with_shards_each_daily_is_posted_once_inside_the_rate_limit(world):
    await schedule_dailies(
        world, {server: text_channel_of(server) for server in world.servers}, kind=Kind.PIPS
    )
    await world.start()
    await until(lambda: stored(world, "SELECT count(message) FROM puzzles") == [(60,)])
    assert [len(world.posts(server)) for server in world.servers] == [1] * 60
    assert len(world.gateway.identified) == 2
    assert not [each for each in world.rest.requests if each.status == 429]


async def test_a_locked_database_confirms_nothing_and_recovers(world):
    daily = await start_with_a_daily(world)
    await until(lambda: world.rest.threads_on_posts and "thread" not in owed(world))
    with closing(sqlite3.connect(world.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for click in [await world.click(daily, 0, member=member) for member in (1, 2)]:
            assert "nothing was saved" in (await world.answer_to(click))["content"]
        assert await replied_once(world)
    assert "locked in" in (await world.answer_to(await world.click(daily, 1, member=1)))["content"]
    assert stored(world, "SELECT member, choice FROM answers") == [(1, 1)]
    assert world.log.count("database is locked") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")
async def test_a_full_disk_confirms_nothing_and_recovers(world):
    """A limit on the size of the bot's files stands in for the full disk. It leaves room for the log."""
    daily = await start_with_a_daily(world)
    await world.answer_to(await world.click(daily, 0, member=1))
    bot = psutil.Process(world.bot.pid)
    bot.rlimit(
        psutil.RLIMIT_FSIZE,
        (world.database.with_name("pippish.sqlite3-wal").stat().st_size, psutil.RLIM_INFINITY),
    )
    for member in (2, 3):
        assert (
            "nothing was saved"
            in (await world.answer_to(await world.click(daily, 0, member=member)))["content"]
        )
    assert await replied_once(world)
    bot.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert "locked in" in (await world.answer_to(await world.click(daily, 0, member=2)))["content"]
    assert stored(world, "SELECT member FROM answers") == [(1,), (2,)]
    assert world.log.count("Answering an interaction: OperationalError") == 1


async def test_a_thousand_simultaneous_clicks_are_each_counted_once(world):
    daily = await start_with_a_daily(world)
    clickers = [*range(1, 801), *range(1, 201)]
    random.Random(0).shuffle(clickers)
    clicks = [(member, await world.click(daily, n % 3, member=member)) for n, member in enumerate(clickers)]
    await until(lambda: len(world.rest.answers) == 1000)
    choices = dict(stored(world, "SELECT member, choice FROM answers"))
    labels = [button["label"] for button in daily["components"][0]["components"]]
    texts = [(member, world.rest.answers[click]["content"]) for member, click in clicks]
    assert len(choices) == 800
    assert all(f"**{labels[choices[member]]}** is locked in" in text for member, text in texts)
    assert sum("first answer stands" in text for _, text in texts) == 200


async def test_kill_9_at_random_moments_loses_no_confirmed_answer(world):
    daily, chance, clicks = await start_with_a_daily(world), random.Random(0), {}
    for _ in range(4):
        enough = len(world.rest.answers) + chance.randint(1, 60)
        for member in [next(members) for _ in range(150)]:
            clicks[await world.click(daily, 0, member=member)] = member
        await until(lambda: len(world.rest.answers) >= enough)  # noqa: B023
        await asyncio.sleep(chance.random() / 50)
        await world.kill()
        await world.start()
        confirmed = {
            (clicks[click],)
            for click, answer in world.rest.answers.items()
            if "locked in" in answer["content"]
        }
        assert confirmed
        assert confirmed <= set(stored(world, "SELECT member FROM answers"))
    assert len(world.posts()) == 1


async def test_sigterm_finishes_the_work_under_way_and_gives_up_on_what_hangs(world):
    await world.start()
    world.rest.faults += [Fault("POST", "callback", delay=0.5), hung := Fault("POST", MESSAGES, delay=600)]
    await world.say(RACE)
    await until(lambda: not hung.times)
    asked = await world.command("analyse", position=RACE)
    await until(lambda: asked in world.rest.acknowledged)
    assert await world.stop() == 0
    assert "Double, take" in world.rest.answers[asked]["content"]
    assert not world.database.with_name("pippish.sqlite3-wal").exists(), "the database was closed properly"


@needs_data
@needs_engine
async def test_every_real_id_gets_a_sound_reply(world, monkeypatch):
    monkeypatch.setattr("tests.loopback.rest.RATE_LIMIT", 9999)
    world.environment["PIPPISH_REQUEST_RATE"] = "9999"
    await world.start()
    rows = table("real-xgids")
    for start in range(0, len(rows), 6):
        posts = [(await world.say(row["xgid"], member=next(members)), row) for row in rows[start : start + 6]]
        await until(lambda: len(world.posts()) == min(start + 6, len(rows)))  # noqa: B023
        for post, row in posts:
            [reply] = world.replies_to(post)
            assert pips_shown(reply) == f"{row['roller_pips']} v {row['opponent_pips']}"
            assert ("Engine" in str(reply["components"])) == (row["contact"] == "1")
            assert ("## ||" in reply["content"]) == (row["contact"] == "0")
    assert "WARNING" not in world.log
