"""What makes the daily a habit for members, and easy for admins."""

import discord
import pytest
from simcord.backend.models import Overwrite

from pippish.backgammon import Position
from pippish.bot.store.servers import DAY
from tests.club import answer_to_button_id, labels, menus, open_daily_on, press_button_id
from tests.positions import RACE

OTHERS = [
    "XGID=-BCACBB--------------bdfb-:0:0:1:00:0:0:0:0:10",
    "XGID=-----CD------------dc-----:0:0:1:00:0:0:0:0:10",
]


async def set_up(club, **options):
    return (await club.admin.slash(club.channel, "daily setup", **options)).response


async def todays(club):
    await club.tick()
    return next(post for post in reversed(club.posts()) if "closes" in post.content)


async def test_an_answer_is_marked_at_once_with_why_and_nothing_that_shares_it(club):
    await open_daily_on(club, Position.from_xgid(RACE), marks="at-once")
    daily = await todays(club)
    assert "Daily puzzle #1" in daily.content
    await club.answer(daily, right=False, by=club.bob)
    result = await club.answer(daily, right=True)
    for said in ("✅ **Right", "The club so far", "**1** (50%)", "Pippish daily #1 ✅"):
        assert said in result.content
    assert not {"Share", "Analyse", "More"} & set(labels(result))
    assert (
        await club.click(result, "Post my line")
    ).content == "Pippish daily #1 ✅ · streak 1\n-# Shared by ann"
    why = await club.click(result, "Why")
    assert "take" in why.content
    assert not {"Share", "More"} & set(labels(why))
    assert "2 answered" in (await todays(club)).content
    assert "daily puzzle" in (await club.command("analyse", position=RACE)).content
    assert "daily puzzle" in (await answer_to_button_id(club, "pippish:explore:1")).content
    assert (
        "no answer from you"
        in (await answer_to_button_id(club, "pippish:why-result:1", by=club.admin)).content
    )
    assert "Nobody is ranked" in (await club.command("leaderboard")).content


async def test_marks_can_be_kept_until_the_close(club):
    await open_daily_on(club, Position.from_xgid(RACE))
    result = await club.answer(await todays(club), right=True)
    assert "locked in" in result.content
    assert "✅" not in result.content
    assert "Why" not in labels(result)
    assert (await club.click(result, "Post my line")).content.startswith("Pippish daily #1 🔒")
    assert "daily puzzle" in (await answer_to_button_id(club, "pippish:why-result:1")).content


async def test_a_streak_grows_and_past_dailies_are_played_unranked(club):
    await set_up(club, time="00:00", timezone="UTC", kind="koca")
    await todays(club)
    for _ in range(2):
        await club.let_pass(DAY)
        result = await club.answer(await todays(club), right=True)
    assert "Pippish daily #3 ✅ · streak 2 🔥" in result.content
    missed = await club.click(result, "Past dailies")
    assert "Daily puzzle #1, unranked · 1 of 1" in missed.content
    await club.answer(missed, right=True)
    assert "every past daily" in (await club.click(result, "Past dailies")).content
    assert "Daily puzzle #2, unranked" in (await club.command("quiz", daily=2)).content
    assert "no closed daily #3" in (await club.command("quiz", daily=3)).content
    assert await club.store.history.streaks(club.guild.id, [club.ann.id]) == {club.ann.id: 2}
    assert "ann needs 1 more" in (await club.command("leaderboard", board="dailies")).content


async def test_the_queue_is_listed_captioned_and_thinned(club):
    admin = {"by": club.admin}
    await club.command("daily queue", position=" ".join([OTHERS[0], RACE, OTHERS[1]]), **admin)
    listed = await club.command("daily queue", **admin)
    assert len(menus(listed)[0].options) == 3
    listed = await club.click(await club.choose(listed, "Open", "#1", **admin), "Remove", **admin)
    entry = await club.choose(listed, "Open", "#1", **admin)
    words = {"caption": "From *last* night @everyone", "explanation": "Count\nthe rolls."}
    await club.fill_in(entry, "Caption and explanation", **words, **admin)
    await set_up(club, time="00:00", timezone="UTC")
    daily = await todays(club)
    assert r"From \*last\* night" in daily.content
    assert "Count the rolls" not in daily.content
    assert "💬 Count the rolls" in (await club.answer(daily, right=True)).content
    await club.let_pass(DAY)
    assert sum("💬 Count the rolls" in post.content for post in club.posts()) == 1
    assert "Manage Server" in (await answer_to_button_id(club, "pippish:queue:0")).content


async def test_a_refused_position_is_named(club):
    finished = "XGID=------A-------------------:0:0:1:00:0:0:0:0:10"
    assert (
        finished in (await club.command("daily queue", position=f"{RACE} {finished}", by=club.admin)).content
    )
    assert not await club.store.dailies.queue(club.guild.id)


async def test_setup_keeps_what_is_left_out(club):
    assert "needs a `time` and a `timezone`" in (await set_up(club, time="9")).content
    role = club.guild.create_role("Players", mentionable=True)
    await set_up(
        club, time="23:59", timezone="UK", kind="koca", level="hard", role=role, marks="at-the-close"
    )
    report = (await set_up(club, timezone="Boston")).content
    for kept in ("23:59", "America/New_York", "Koca", "hard level", f"<@&{role.id}>", "marked at the close"):
        assert kept in report
    report = (await set_up(club, no_role=True, level="any")).content
    assert "pings" not in report
    assert "any level" in report
    assert "`America/Chicago`" in (await set_up(club, timezone="CST")).content


async def test_a_role_in_a_forum_gets_a_warning(club):
    role, forum = (
        club.guild.create_role("Players", mentionable=True),
        club.guild.create_forum_channel("puzzles"),
    )
    assert (
        "250 members" in (await set_up(club, channel=forum, time="23:59", timezone="UTC", role=role)).content
    )


@pytest.mark.parametrize("restart", [False, True])
async def test_a_daily_that_stops_tells_its_keeper_once_and_resumes_by_itself(club, restart):
    async def allow(attach_files):
        denied = discord.Permissions(attach_files=not attach_files).value
        club.env.backend.set_overwrite(
            club.channel.id, Overwrite(club.env.bot.user.id, type=1, allow=0, deny=denied)
        )
        await club.env.settle()

    await set_up(club, time="12:00", timezone="UTC", kind="koca")
    await allow(False)
    for _ in range(3):
        await club.let_pass(DAY / 2 + 60)
    [told] = club.admin.user.dm_channel.history()
    assert "Attach Files" in told.content
    assert "by itself" in told.content
    assert club.posts() == []
    if restart:
        await club.restart()
    await allow(True)
    await club.let_pass(180)
    assert "Daily puzzle #1" in club.posts()[0].content
    assert "Stopped" not in (await club.command("daily status", by=club.admin)).content


async def test_a_new_season_announces_the_winners_and_keeps_the_table(club):
    await set_up(club, time="00:00", timezone="UTC", kind="koca")
    daily = await todays(club)
    await club.answer(daily, right=True)
    await club.answer(daily, right=False, by=club.bob)
    await club.let_pass(DAY)
    opened = await club.command("leaderboard")
    assert opened.content.startswith("**Dailies · this month**\n1\\. ann")
    assert labels(opened) == ["Practice", "This week", "All time"]
    own = (await club.command("stats", by=club.bob)).content
    assert "Dailies this month: **number 2 of 2**" in own
    assert "for a rank" not in own
    await club.click(
        await club.command("standings new-season", by=club.admin), "Start a new season", by=club.admin
    )
    await club.restart()
    await club.tick()
    [winners] = [post for post in club.posts() if "Season 1's winners" in post.content]
    assert "🏆 **ann**" in winners.content
    assert "2\\. bob" in (await club.click(winners, "Dailies table")).content
    emptied = await club.command("leaderboard", board="dailies")
    assert "Nobody is ranked" in emptied.content
    assert "1\\. ann" in (await club.click(emptied, "Season 1")).content


async def test_the_count_of_answers_keeps_the_role_and_a_change_keeps_a_pause(club):
    role = club.guild.create_role("Players", mentionable=True)
    await set_up(club, time="00:00", timezone="UTC", kind="koca", role=role)
    await club.answer(await todays(club), right=True)
    assert (await todays(club)).content.endswith(f"<@&{role.id}>")
    await club.command("daily pause", by=club.admin)
    assert "Paused" in (await set_up(club, timezone="UK")).content
    form = (await press_button_id(club, "pippish:set-up-daily", by=club.admin)).modal
    assert [label["component"].get("value") for label in form["components"][1:3]] == [
        "00:00",
        "Europe/London",
    ]
