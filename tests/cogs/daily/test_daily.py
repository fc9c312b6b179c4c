import sqlite3
import sys
from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import cycle
from zoneinfo import ZoneInfo

import pytest

from pippish.backgammon import Colour, Position, analyse
from pippish.backgammon.position import points_of
from pippish.backgammon.puzzles import puzzle_from
from pippish.backgammon.puzzles.misses import Worked
from pippish.bot.store.duties import DutyKind
from pippish.bot.store.servers import DAY
from tests.club import Club, labels
from tests.positions import RACE, position


@pytest.fixture(autouse=True)
def only_ticks_that_a_test_asks_for(club):
    club.upkeep.ticker.cancel()


async def set_up(club, *, channel=None, **options):
    """The daily is due at once, unless the options say otherwise."""
    options = {"time": "00:00", "timezone": "UTC", "kind": "koca", "marks": "at-the-close"} | options
    return (
        await club.admin.slash(club.channel, "daily setup", channel=channel or club.channel, **options)
    ).response


async def open_daily(club):
    await club.command("daily queue", by=club.admin, position=RACE)
    await set_up(club)
    await club.tick()
    return club.posts()[-1]


async def status(club):
    return (await club.command("daily status", by=club.admin)).content


async def test_answers_are_marked_and_counted_only_at_the_close(club):
    post = await open_daily(club)
    right, wrong = await club.click(post, "Double, take"), await club.click(post, "Double, pass", by=club.bob)
    assert right.content.replace("take", "pass") == wrong.content
    assert "No answers to count" in (await club.command("stats")).content
    assert "XGID" not in str(await club.export())

    await club.tick(DAY + 1)
    closed = club.posts()[0]
    assert "**Answer: Double, take**" in closed.content
    assert "Double, take: 1 right; Double, pass: 1" in club.posts()[1].attachments[0].description
    assert (await club.click(closed, "My result", by=club.bob)).content.startswith("❌")
    assert "1\\. ann **0.0**" in (await club.command("leaderboard", board="dailies", period="all")).content
    assert "Daily streak: **1**" in (await club.command("stats")).content


async def test_no_route_analyses_an_open_dailys_checkers(club):
    earlier = await club.paste(RACE)
    panels = await club.click(earlier, "More")
    await open_daily(club)
    disguised = replace(Position.from_xgid(RACE).at_score((5, 3)), colour=Colour.WHITE).to_xgid()
    menu = await club.ann.context_menu(club.channel, "Analyse position", club.channel.history()[0])
    for reply in (
        await club.paste(disguised),
        await club.command("analyse", position=RACE, score="2a2a"),
        await club.command("quiz", position=RACE),
        await club.command("analyse", position="19 v 38"),
        menu.response,
        await club.paste("after 32: 3/off 2/off", reply_to=earlier),
        await club.fill_in(earlier, "What if", move="white 6/5"),
        *[await club.click(panels, label) for label in ("Working", "Rolls", "Scores")],
    ):
        assert "daily puzzle" in reply.content
        assert not [word for word in ("wins", "pips", "EPC") if word in reply.content]
    assert not labels(await club.paste("after 32: 3/off 2/off", reply_to=earlier))
    assert "pips" not in (await club.command("board", position=RACE)).attachments[0].description

    other = Club(club.env)
    await club.env.settle()
    assert "## ||" in (await other.paste(RACE)).content
    await club.tick(DAY + 1)
    assert "Last take" in (await club.click(earlier, "Working")).content


async def test_forget_me_buys_no_second_answer(club):
    post = await open_daily(club)
    await club.click(post, "Double, pass")
    await club.ann.click(await club.command("forget-me"), label="Delete my data")
    assert "already answered" in (await club.click(post, "Double, take")).content
    await club.tick(DAY + 1)
    assert "Nobody answered" in club.posts()[1].content
    assert not await club.store.database.reader.run("SELECT * FROM spent_answers")


async def test_one_post_a_day_through_restarts_and_changes(club):
    await open_daily(club)
    await club.restart()
    await club.tick()
    await club.command("daily off", by=club.admin)
    await set_up(club, time="00:01", channel=club.channel)
    await club.tick()
    assert "already been posted" in (await club.command("daily post-now", by=club.admin)).content
    assert len(club.posts()) == 1
    await club.tick(5 * DAY + 60)
    assert sum("Daily puzzle" in post.content for post in club.posts()) == 2


async def test_posting_early_pausing_and_resuming(club):
    await set_up(club, time="23:59")
    assert "Posted." in (await club.command("daily post-now", by=club.admin)).content
    await club.command("daily pause", by=club.admin)
    await club.tick(3 * DAY)
    assert sum("Daily puzzle" in post.content for post in club.posts()) == 1
    assert "Next post" in (await club.command("daily resume", by=club.admin)).content


@pytest.mark.parametrize("in_forum", [False, True])
async def test_a_post_sent_but_not_recorded_is_adopted(club, monkeypatch, in_forum):
    channel = club.guild.create_forum_channel("puzzles") if in_forum else club.channel
    await club.env.settle()
    await set_up(club, channel=channel)

    async def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as crash:
        crash.setattr(club.store.puzzles, "note_sent", fail)
        await club.tick()
    await club.restart()
    await club.tick()
    [post] = [post for each in (channel.threads if in_forum else [channel]) for post in club.posts(each)]
    assert (await club.puzzle_in(post)).message == post.id
    await club.tick(DAY + 1)
    assert "My result" in labels(club.posts(channel.threads[0] if in_forum else channel)[0])


async def test_a_failed_send_is_tried_again(club):
    await set_up(club)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.tick()
    assert not club.posts()
    await club.tick()
    await club.tick()
    assert len(club.posts()) == 1


async def test_a_refused_server_stops_and_holds_up_no_other(club):
    other = Club(club.env)
    await club.env.settle()
    for each in (club, other):
        await set_up(each)
    club.env.inject_error(
        "POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, message="Missing Permissions"
    )
    await club.tick()
    await club.tick()
    assert (len(club.posts()), len(other.posts())) == (0, 1)
    assert "**Stopped.** Discord refused the post: Missing Permissions" in await status(club)
    await club.command("daily resume", by=club.admin)
    await club.tick()
    assert len(club.posts()) == 1


async def test_a_deleted_channel_shows_in_the_status(club):
    doomed = club.guild.create_text_channel("doomed")
    await club.env.settle()
    await set_up(club, channel=doomed)
    club.env.backend.delete_channel(doomed.id)
    await club.env.settle()
    await club.tick()
    assert "has been deleted" in await status(club)


async def test_setting_up_names_what_is_wrong(club):
    silent = club.guild.create_role("Silent", mentionable=False)
    for options, says in [
        ({"channel": await club.channel_without("attach_files")}, "Attach Files"),
        ({"time": "25:00"}, "read that time"),
        ({"timezone": "Narnia"}, "time zone"),
        ({"role": silent}, "let anyone mention it"),
        ({"role": club.guild.default_role}, "never ping everyone"),
    ]:
        assert says in (await set_up(club, **options)).content
    assert "**off**" in await status(club)
    forced = position("1", "66", dice=(2, 1)).to_xgid()
    assert "only one play" in (await club.command("daily queue", by=club.admin, position=forced)).content
    assert "honour" in (await set_up(club, timezone="new york")).content
    choices = await club.admin.autocomplete(club.channel, "daily setup", "timezone", "lond")
    assert [choice["value"] for choice in choices] == ["Europe/London"]


async def test_only_its_one_role_is_pinged(club):
    role = club.guild.create_role("Puzzlers", mentionable=True)
    await set_up(club, role=role)
    await club.tick()
    sent = next(each.json for each in reversed(club.env.http_requests) if each.path.endswith("/messages"))
    assert role.mention in sent["content"]
    assert sent["allowed_mentions"] == {"parse": [], "roles": [role.id]}


async def test_the_bot_checks_manage_server_itself(club):
    for command in await club.env.bot.tree.fetch_commands():
        club.guild.set_command_permissions(command.id, {club.ann: True})
    for name in ("daily off", "daily status", "standings new-season", "settings"):
        assert "Manage Server" in (await club.command(name)).content


async def test_a_year_in_several_zones_has_one_post_each_local_day(club, monkeypatch):
    """Each time is in an hour that its zone skips or repeats. Nuuk skips the last hour of a day."""
    zones = {
        "America/New_York": "02:30",
        "Europe/London": "01:30",
        "America/Nuuk": "23:30",
        "Australia/Lord_Howe": "02:15",
    }
    clubs, days = {}, {zone: Counter() for zone in zones}
    for zone, time in zones.items():
        clubs[zone] = Club(club.env)
        await club.env.settle()
        await set_up(clubs[zone], time=time, timezone=zone)
        await clubs[zone].command("daily extras", by=clubs[zone].admin, threads=False, results=False)
    clock = club.services.duties
    # What is posted does not matter here. A solution waits for a later daily with its checkers, so they vary.
    analyses = [analyse(position("66", f"{n}")) for n in (444, 445, 446, 455, 456, 466, 555)]
    puzzles = cycle([Worked(puzzle_from(each), each) for each in analyses])

    async def make_puzzle(*_):
        return next(puzzles)

    monkeypatch.setattr(club.services.analyst, "make_puzzle", make_puzzle)
    monkeypatch.setattr(sys.modules["pippish.cogs.shared.boards"], "board_png", lambda *_, **__: b"png")
    schedules = [(await club.store.dailies.get(each.guild.id))[0] for each in clubs.values()]
    start = datetime(2031, 1, 1, tzinfo=ZoneInfo("UTC")).timestamp()
    due = {each.time_on(each.today(start + day * DAY)) for each in schedules for day in range(367)}
    # Just before each time, at it, and an hour on, when a repeated hour shows the same time again.
    for time in sorted(each + offset for each in due for offset in (-1, 0, 3600)):
        seen = len(club.env.http_requests)
        await clock.tick(time)
        for request in club.env.http_requests[seen:]:
            for zone, each in clubs.items():
                if (request.method, request.path) == ("POST", f"/channels/{each.channel.id}/messages"):
                    days[zone][datetime.fromtimestamp(time, ZoneInfo(zone)).date()] += 1
    for posted in days.values():
        assert [count for day, count in posted.items() if day.year == 2031] == [1] * 365


async def test_a_servers_data_goes_30_days_after_a_recorded_removal_only(club):
    await club.answer(await club.command("quiz"), right=True)
    bot, guild = club.env.bot, club.env.bot.get_guild(club.guild.id)

    async def kept(days):
        await club.store.duties.owe(DutyKind.CLEAN_UP, 0)  # This test's clock also goes back.
        await club.tick(days * DAY + 60)
        return bool(await club.store.members.accuracy(club.guild.id, club.ann.id))

    bot._connection._remove_guild(guild)
    assert await kept(90), "it is only missing, as in an outage"
    await club.store.servers.note_removal(guild.id, bot.user.id + 1, club.env.now().timestamp())
    assert await kept(90), "another token's bot was removed"
    handlers = {"guild_remove": club.upkeep.on_guild_remove, "guild_join": club.upkeep.on_guild_present}
    for events, expected in ((["guild_remove", "guild_join"], True), (["guild_remove"], False)):
        for event in events:
            await handlers[event](guild)
        assert await kept(29)
        assert await kept(30) == expected


async def test_a_counting_daily_cannot_be_had_against_another_opponent(club):
    await set_up(club, kind="estimate")
    await club.tick()
    roller = (await club.puzzle_in(club.posts()[0])).puzzle.position.roller
    reply = await club.command("analyse", position=f"white {', '.join(map(str, points_of(roller)))}, black 1")
    assert "daily puzzle" in reply.content
    assert "EPC" not in reply.content


async def test_a_queued_position_outlasts_a_failed_post(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403)
    await club.command("daily queue", by=club.admin, position=RACE)
    await set_up(club)
    await club.tick()
    assert "Queued: 1 position" in await status(club)
    await club.command("daily resume", by=club.admin)
    await club.tick()
    assert "Queued" not in await status(club)


async def test_a_solution_waits_while_it_would_give_the_next_daily_away(club, monkeypatch):
    await open_daily(club)
    await club.command(
        "daily queue", by=club.admin, position=Position.from_xgid(RACE).at_score((2, 2)).to_xgid()
    )
    for _ in range(2):
        await club.tick(DAY + 1)
    assert ["wins" in post.content for post in club.posts()] == [False, False]
    with monkeypatch.context() as watching:
        watching.setattr(club.store.puzzles, "get", lambda *_: pytest.fail("it was tried again too soon"))
        await club.tick(DAY + 60)
    for _ in range(2):
        await club.tick(2 * DAY + 1)
    assert "wins" in club.posts()[0].content


async def test_a_solution_that_is_refused_shows_in_the_status_and_is_not_lost(club):
    post = await open_daily(club)
    await club.command("daily pause", by=club.admin)
    refusal = {"status": 403, "code": 50001, "message": "Missing Access", "times": 3}
    club.env.inject_error("PATCH", f"/channels/{club.channel.id}/messages/{post.id}", **refusal)
    for seconds in range(1, 21, 5):
        await club.tick(DAY + seconds)
    tries = [
        each
        for each in club.env.http_requests
        if each.method == "PATCH" and each.path.endswith(f"/{post.id}")
    ]
    assert len(tries) == 2, "it backs off"
    assert "A solution is waiting" in await status(club)
    assert "Missing Access" in await status(club)
    for minutes in (1, 3):
        await club.tick(DAY + 60 * minutes)
    assert "wins" in club.posts()[0].content
    assert "waiting" not in await status(club)


async def test_no_daily_is_posted_in_a_live_match_channel_until_the_match_is_over(club):
    await set_up(club)
    await club.admin.slash(club.channel, "settings", channel=club.channel, live_match=True)
    await club.tick()
    assert club.posts() == []
    assert "live-match mode" in await status(club)
    await club.admin.slash(club.channel, "settings", channel=club.channel, live_match=False)
    await club.tick()
    assert len(club.posts()) == 1


async def test_a_tick_during_a_stop_leaves_the_database_alone(club, monkeypatch):
    asked = []
    monkeypatch.setattr(club.store.duties, "due", lambda *_: asked.append(True))
    await club.services.shutdown.finish(0)
    await club.tick()
    assert not asked
