import sqlite3
from collections import Counter

import pytest

from pippish.bot.cli.backups import back_up, restore
from pippish.bot.connection.client import PippishBot
from pippish.bot.store.servers import DAY
from tests.club import labels
from tests.fortnight import fortnight
from tests.outside import needs_engine
from tests.positions import OPENING, RACE

WEEK = 7 * DAY


@pytest.fixture(autouse=True)
def only_ticks_that_a_test_asks_for(club):
    club.upkeep.ticker.cancel()


def kind_of(post):
    return next(word for word in ("Result", "Best of the week", "Daily puzzle") if word in post.content[:25])


def everything_posted(club, channel):
    places = channel.threads if channel is not club.channel else [channel]
    return Counter(kind_of(post) for place in places for post in club.posts(place))


async def one_answered_daily(club, channel=None, position=RACE):
    await club.command("daily queue", by=club.admin, position=position)
    options = {"channel": channel or club.channel, "time": "00:00", "timezone": "UTC", "kind": "koca"}
    await club.admin.slash(club.channel, "daily setup", **options)
    await club.tick()
    [post] = club.posts(channel.threads[0] if channel else None)
    await club.answer(post, right=True)
    await club.command("daily pause", by=club.admin)
    return post


async def test_a_fortnight_of_a_club(club):
    members, marks = await fortnight(club)
    posts = club.posts()
    a_week = [*["Daily puzzle", "Result"] * 7, "Best of the week"]
    assert list(map(kind_of, posts)) == [*a_week, *a_week, "Daily puzzle"]
    assert len(club.channel.threads) == 15

    results = [post for post in posts if kind_of(post) == "Result"]
    for day, (result, marked) in enumerate(zip(results, marks, strict=True), start=1):
        named = next(line for line in result.content.splitlines() if line.startswith("Right: "))
        assert named.replace("\\", "") == f"Right: {', '.join(name for name in marked if marked[name])}"
        assert f": {sum(marked.values())} right" in result.attachments[0].description
        assert (f"Streaks: Ann **{day}**, Bob **{day}**" in result.content) == (day > 1)

    for week, post in zip((marks[:7], marks[7:]), (posts[14], posts[29]), strict=True):
        right = Counter(name for marked in week for name in marked if marked[name])
        winner = post.content.splitlines()[1].split("**")[1].split(", ")[0]
        assert right[winner] == max(right.values())
        assert f"· {right[winner]} of " in post.content.splitlines()[1]
        assert f"{right['Jo']} of " in (await club.click(post, "My week", by=members["Jo"])).content


@pytest.mark.parametrize("in_forum", [False, True])
async def test_posts_sent_but_not_recorded_are_not_sent_again(club, monkeypatch, in_forum):
    forum = club.guild.create_forum_channel("puzzles") if in_forum else None
    await club.env.settle()

    async def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(club.store.duties, "finish", fail)
    await one_answered_daily(club, forum)
    await club.tick()
    await club.let_pass(WEEK + DAY)
    once = {"Daily puzzle": 1, "Result": 1, "Best of the week": 1}
    assert everything_posted(club, forum or club.channel) == once
    await club.restart()
    await club.let_pass(3600)
    assert everything_posted(club, forum or club.channel) == once
    assert len(club.channel.threads) == (0 if in_forum else 1)
    assert not await club.owed()


async def test_a_result_that_fails_is_sent_later_although_the_closed_post_has_its_button(club):
    await one_answered_daily(club)
    await club.command("daily extras", by=club.admin, weekly=False)
    await club.store.database.write("UPDATE puzzles SET closes_at = served_at")
    await club.store.database.write("UPDATE duties SET due_at = 0 WHERE kind = 'close-daily'")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.tick()
    assert "My result" in labels(club.posts()[0])
    assert len(club.posts()) == 1
    await club.tick()
    assert list(map(kind_of, club.posts())) == ["Daily puzzle", "Result"]


async def test_a_refused_result_shows_in_the_status_and_is_not_lost(club):
    await one_answered_daily(club)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    await club.command("daily extras", by=club.admin, weekly=False)
    await club.let_pass(DAY + 1)
    assert "A result is waiting" in (await club.command("daily status", by=club.admin)).content
    await club.let_pass(60)
    assert everything_posted(club, club.channel)["Result"] == 1


@pytest.mark.parametrize("off", ["threads", "results", "weekly"])
async def test_each_can_be_turned_off_and_stays_off(club, off):
    assert (
        " off" in (await club.command("daily extras", by=club.admin, **{off: False})).content.splitlines()[1]
    )
    await one_answered_daily(club)
    await club.let_pass(WEEK + DAY)
    posted = everything_posted(club, club.channel)
    counts = {
        "threads": len(club.channel.threads),
        "results": posted["Result"],
        "weekly": posted["Best of the week"],
    }
    assert counts == {"threads": 1, "results": 1, "weekly": 1} | {off: 0}
    assert "Answer: Double, take" in club.posts()[0].content


async def test_without_the_permission_there_is_no_thread_and_the_status_says_so(club):
    strict = await club.channel_without("create_public_threads")
    asked = await club.admin.slash(club.channel, "daily setup", channel=strict, time="0", timezone="UTC")
    await club.tick()
    assert "Create Public Threads" in asked.response.content
    assert (len(club.posts(strict)), strict.threads) == (1, [])


async def test_results_wait_for_a_live_match_to_end(club):
    await one_answered_daily(club)
    await club.admin.slash(club.channel, "settings", live_match=True)
    await club.let_pass(WEEK + DAY)
    assert len(club.posts()) == 1
    await club.admin.slash(club.channel, "settings", live_match=False)
    await club.let_pass(61)
    assert list(map(kind_of, club.posts())) == ["Daily puzzle", "Result", "Best of the week"]


@needs_engine
async def test_a_queued_contact_position_goes_out_and_counts_even_if_the_engine_has_gone(club, monkeypatch):
    await club.command("daily queue", by=club.admin, position=OPENING.replace(":00:", ":31:"))
    monkeypatch.setenv("PIPPISH_ENGINE", "off")
    await club.restart()
    await one_answered_daily(club)
    await club.let_pass(DAY + 1)
    assert "## 8/5 6/5\n" in club.posts()[1].content
    assert "is number 1" in (await club.command("leaderboard", board="dailies", period="all")).content
    assert "Daily streak: **1**" in (await club.command("stats")).content


async def test_a_solution_that_a_live_match_held_back_shows_when_it_ends(club):
    await club.command("quiz", position=RACE)
    await club.admin.slash(club.channel, "settings", live_match=True)
    for minutes in (3, 5, 7):
        await club.tick(60 * minutes)
    assert "live-match" in club.posts()[0].content
    assert sum(each.method == "PATCH" and "/channels/" in each.path for each in club.env.http_requests) == 1
    await club.admin.slash(club.channel, "settings", live_match=False)
    await club.tick(60 * 7)
    assert "Answer: Double, take" in club.posts()[0].content


async def test_a_restore_repeats_no_result(club, tmp_path):
    await one_answered_daily(club)
    backup = back_up(str(tmp_path / "backup.sqlite3"), None)
    await club.let_pass(DAY + 1)
    await club.let_pass(WEEK)
    await club.env.bot.unload_extension("pippish.cogs")
    restore(backup)
    await club.env.restart_bot(PippishBot(shard_count=1))
    await club.let_pass(120)
    assert everything_posted(club, club.channel) == {"Daily puzzle": 1, "Result": 1, "Best of the week": 1}
    assert not await club.owed()
