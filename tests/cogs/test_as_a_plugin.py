import asyncio
import threading

import discord
import pytest
from discord.ext import commands

from tests.positions import RACE


class Host(commands.Bot):
    """Someone else's bot, with a /help, a /quiz, a Help cog and an error handler of its own."""

    def __init__(self):
        super().__init__("!", intents=discord.Intents(guilds=True, messages=True, message_content=True))
        self.errors = []

    async def setup_hook(self):
        @self.tree.command(name="help")
        async def own_help(interaction):
            await interaction.response.send_message(
                "The host's help", allowed_mentions=discord.AllowedMentions.none()
            )

        @self.tree.command(name="quiz")
        async def own_quiz(interaction):
            await interaction.response.send_message("The host's quiz")

        @self.tree.error
        async def on_error(interaction, error):
            self.errors.append(error)

        await self.add_cog(type("Help", (commands.Cog,), {})())
        await self.load_extension("pippish.cogs")
        await self.tree.sync()


@pytest.fixture
def simcord_bot():
    return Host()


async def test_it_leaves_the_hosts_commands_and_error_handler_alone(club):
    assert (await club.command("help")).content == "The host's help"
    assert "Paste an XGID" in (await club.command("pippish-help")).content
    assert "4 characters" in (await club.command("analyse", position="XGID=-EDB:0")).content
    assert not club.env.bot.errors


async def test_its_help_names_a_command_that_gave_way_to_the_hosts(club):
    assert "`/pippish-quiz` tests you" in (await club.command("pippish-help")).content


async def test_it_reloads_and_unloads_leaving_nothing_behind(club):
    bot = club.env.bot
    reply = await club.paste(RACE)
    await bot.reload_extension("pippish.cogs")
    assert "Last take" in (await club.click(reply, "Working")).content
    assert await club.paste(RACE)

    await bot.unload_extension("pippish.cogs")
    assert not await club.paste(RACE)
    assert ([command.name for command in bot.tree.get_commands()], list(bot.cogs)) == (
        ["help", "quiz"],
        ["Help"],
    )
    assert not bot._connection._view_store._dynamic_items
    assert not [
        task
        for task in asyncio.all_tasks()
        if "Scheduler" in task.get_name() or "pippish" in repr(task.get_coro())
    ]
    for thread in threading.enumerate():
        if thread.name.startswith("pippish") or "_connection_worker" in thread.name:
            await asyncio.to_thread(thread.join, 30)
            assert not thread.is_alive()
    await bot.load_extension("pippish.cogs")
