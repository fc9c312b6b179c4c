import re

import discord


async def test_help_names_every_command_and_no_other(club):
    text, tree = (await club.command("help")).content, club.env.bot.tree
    commands = {command.name for command in tree.get_commands(type=discord.AppCommandType.chat_input)}
    assert set(re.findall(r"`/([\w-]+)`", text)) == commands - {"help"}
    assert all(menu.name in text for menu in tree.get_commands(type=discord.AppCommandType.message))
