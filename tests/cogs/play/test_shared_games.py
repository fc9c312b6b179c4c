import json

from tests.club import labels, menus
from tests.outside import needs_engine
from tests.playing import RACE, begin_match, player_to_act, press_on, table_of, thread_of, type_a_turn

HOUR, DAY = 60 * 60, 24 * 60 * 60


def posts_in(club, table):
    return club.posts(thread_of(club, table))


@needs_engine
async def test_a_match_between_members_is_typed_in_its_thread_rated_reviewed_and_forgettable(club):
    table = await begin_match(club)
    assert table.dice.commitment in club.posts()[0].content
    while not table.ending:
        latest = posts_in(club, table)[-1]
        assert [each.id for each in latest.mentions] == [table.to_act.member]
        table = await type_a_turn(club, table)
    await club.tick()
    await club.tick()
    *turns, end, review = posts_in(club, table)
    assert not any(map(labels, turns))
    assert ("1500 → **1510**" in end.content, "PR" in review.content) == (True, True)
    assert [each.performance.opponent for each in await club.store.records.matches(club.bob.id)] == ["ann"]
    await club.click(await club.command("forget-me"), "Delete my data")
    assert [each.performance.opponent for each in await club.store.records.matches(club.bob.id)] == [
        "A former member"
    ]
    assert '"ann"' not in json.dumps(await club.export(by=club.bob))


async def test_only_the_player_acts_and_an_illegal_play_is_told_why(club):
    table, watcher = await begin_match(club, 3), club.member("cat")
    [turn] = posts_in(club, table)
    if menus(turn):
        assert "watching" in (await press_on(club, turn, by=watcher)).content
    assert (
        "no checker"
        in (
            await club.paste("22/20 22/21", by=player_to_act(club, table), channel=thread_of(club, table))
        ).content
    )
    assert not await club.paste("13/7 8/7", by=watcher, channel=thread_of(club, table))
    xgid = table.referee.game.position.to_xgid()
    assert (
        "no verdict on it in this thread"
        in (await club.paste(xgid, by=watcher, channel=thread_of(club, table))).content
    )
    assert "no verdict" not in (await club.paste(xgid, by=watcher)).content


async def test_a_player_who_has_only_rolled_gets_no_second_ping(club):
    await club.command("play", anyone=True, position="XGID=----BBC------------cbb----:0:0:1:00:0:0:0:0:10")
    assert "another member" in (await club.click(club.posts()[0], "Accept")).content
    await club.press(club.posts()[0], "Accept", by=club.bob)
    await club.tick()
    table = await table_of(club)
    await club.press(posts_in(club, table)[0], "Roll")
    await club.tick()
    table = await table_of(club)
    assert len(posts_in(club, table)) == (1 if table.step == 1 else 2)


async def test_the_clock_warns_once_and_a_time_out_is_rated(club):
    table = await begin_match(club, 7)
    for days in (1, 2, 3, 3.6, 3.7):
        await club.tick(days * DAY)
    assert ["⏰" in post.content for post in posts_in(club, table)] == [False, True]
    await club.tick(4.1 * DAY)
    end = posts_in(club, table)[-1]
    assert ("run out of time" in end.content, "**1526**" in end.content, table.seed.hex() in end.content) == (
        True,
    ) * 3
    assert {each.id for each in end.mentions} == {club.ann.id, club.bob.id}


async def test_time_beyond_the_day_comes_from_the_bank_but_not_while_the_bot_is_down(club):
    table = await begin_match(club, 3)
    mover, began = table.referee.to_act.seat, table.turn_began_at
    assert table.after(table.referee.choices[0], began + 2 * DAY).seats[mover].bank == 2 * DAY
    await club.env.bot.unload_extension("pippish.cogs")
    club.env.bot.heartbeat.cancel()
    await club.env.advance_time(5 * DAY)
    await club.env.bot.load_extension("pippish.cogs")
    assert (await table_of(club)).deadline > began + 8.9 * DAY


async def test_a_deleted_thread_ends_the_game_and_the_channel_is_told(club):
    table = await begin_match(club, 3)
    await club.env.bot.get_channel(table.venue).delete()
    await club.env.settle()
    await club.tick()
    assert "thread was deleted" in club.posts()[-1].content
    assert not await club.store.results.everything(club.guild.id)


async def test_forget_me_ends_a_running_match_and_the_opponent_is_told(club):
    table = await begin_match(club, 7)
    await club.click(await club.command("forget-me"), "Delete my data")
    await club.tick()
    assert "A former member has deleted their data" in posts_in(club, table)[-1].content
    assert "bob **1526**" in (await club.command("club", by=club.bob)).content


async def test_a_member_who_leaves_loses(club):
    table = await begin_match(club, 3)
    club.guild.remove_member(player_to_act(club, table))
    await club.tick(DAY + 1)
    assert "has left the server" in posts_in(club, table)[-1].content


async def test_a_challenge_expires(club):
    await club.command("play", opponent=club.bob)
    assert [each.id for each in club.posts()[0].mentions] == [club.bob.id]
    await club.tick(2 * DAY + 1)
    assert ("called off" in club.posts()[0].content, labels(club.posts()[0])) == (True, [])


async def test_the_club_votes_in_secret_and_each_post_gives_the_last_tally(club):
    start = RACE.replace(":00:", ":21:")
    assert "Manage Server" in (await club.command("play", club=1, position=start)).content
    await club.command("play", by=club.admin, club=1, position=start)
    await club.tick()
    post = club.posts()[-1]
    assert "club is voting" in (await club.paste(start)).content
    await club.tick(HOUR + 1)
    assert not (await table_of(club)).step  # With no votes, it runs again.
    await club.choose(post, "Choose", "5/2", exactly=True)
    assert "`3/off`" in (await club.choose(post, "Choose", "3/off", exactly=True)).content
    await club.fill_in(post, "Type it", by=club.bob, play="3/1 1/off")
    await club.choose(post, "Choose", "5/2", by=club.admin, exactly=True)
    hours = 2
    await club.tick(hours * HOUR + 2)
    assert (
        "`3/off` 2 votes · best\n`5/2` 1 vote · loses" in club.posts()[-1].content
        or "2 votes · best" in club.posts()[-2].content
    )
    while not (await table_of(club)).ending:
        await press_on(club, club.posts()[-1])
        await club.tick((hours := hours + 2) * HOUR)
    assert any("The best votes" in each.content for each in club.posts())
    assert club.posts()[-1].content.count("PR")
