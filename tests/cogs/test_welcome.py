"""A server's first minute."""

from datetime import timedelta

import discord
import pytest
from discord.ext import commands

from pippish.backgammon.puzzles import Kind
from pippish.bot.errors import BusyError
from pippish.bot.store.servers import DAY
from tests.club import labels, set_up_by_form


@pytest.fixture
async def greeted(club, monkeypatch):
    """The bot is started in a server that has just added it, as the README has an operator do."""
    monkeypatch.delenv("PIPPISH_GREET")
    await club.restart()
    return club


async def test_a_server_is_greeted_once(greeted):
    [greeting] = greeted.posts()
    assert greeting.attachments
    assert "ouble, take" not in greeting.content
    answer = (await greeted.click(greeting, "See the answer")).content
    assert "Double, take" in answer
    assert "At the board, Benjamin agrees" in answer
    assert "Try a match" in labels(await greeted.click(greeting, "Help"))
    await greeted.restart()
    await greeted.env.bot.get_cog("Pippish.Welcome").on_guild_join(
        greeted.env.bot.get_guild(greeted.guild.id)
    )
    assert len(greeted.posts()) == 1


async def test_a_greeting_that_could_not_be_drawn_is_still_owed(greeted, monkeypatch):
    async def too_busy(*_, **__):
        raise BusyError

    with monkeypatch.context() as patch:
        patch.setattr(greeted.services.threads, "run", too_busy)
        general = greeted.env.create_guild().create_text_channel("general")
        await greeted.env.settle()
    assert not greeted.posts(general)
    await greeted.restart()
    assert len(greeted.posts(general)) == 1


async def test_it_speaks_where_it_may(greeted):
    guild = greeted.env.create_guild()
    silenced = {guild.me: discord.PermissionOverwrite(send_messages=False)}
    strict, general = (
        guild.create_text_channel("rules", overwrites=silenced),
        guild.create_text_channel("general"),
    )
    await greeted.env.settle()
    assert (len(greeted.posts(general)), greeted.posts(strict)) == (1, [])


async def test_a_server_that_has_long_had_the_bot_is_not_greeted(club, monkeypatch):
    await club.let_pass(timedelta(days=4).total_seconds())
    monkeypatch.delenv("PIPPISH_GREET")
    await club.restart()
    assert not club.posts()


@pytest.mark.parametrize(("setting", "greetings"), [("", 0), ("on", 1)])
async def test_a_host_greets_only_if_it_asks(club, monkeypatch, setting, greetings):
    class Host(commands.Bot):
        async def setup_hook(self):
            await self.load_extension("pippish.cogs")

    monkeypatch.setenv("PIPPISH_GREET", setting)
    await club.env.bot.unload_extension("pippish.cogs")
    await club.env.restart_bot(Host("!", intents=discord.Intents.default()))
    assert len(club.posts()) == greetings


async def test_an_admin_sets_the_daily_up_in_one_form(greeted):
    [greeting] = greeted.posts()
    assert "Manage Server" in (await greeted.click(greeting, "Admins: set up the daily")).content
    report = await set_up_by_form(greeted, greeting, time="7pm", zone="Manchester", kind="pips")
    assert "19:00, `Europe/London`" in report.content
    assert "one DM" in report.content
    schedule, _ = await greeted.store.dailies.get(greeted.guild.id)
    assert (schedule.channel, schedule.kind, schedule.marks_at_once) == (greeted.channel.id, Kind.PIPS, True)


async def test_a_server_that_left_while_the_bot_was_down_starts_its_30_days(club):
    await club.command("settings", by=club.admin, replies="open")
    async with club.store.database.transaction() as connection:
        await connection.run(
            "INSERT INTO servers (id, seen_by) VALUES (1, ?), (2, 99), (3, NULL)", club.env.bot.user.id
        )
    await club.restart()
    await club.tick(31 * DAY)
    left = {server for (server,) in await club.store.database.reader.run("SELECT id FROM servers WHERE id")}
    assert left == {2, 3, club.guild.id}, "another bot's server, and one that never had a bot, both stay"
