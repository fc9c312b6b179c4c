import re
from dataclasses import replace

import discord
import pytest

from pippish.cogs.help.topics import TOPICS
from tests.club import labels, lines_on_a_phone, menus
from tests.outside import needs_engine


async def test_help_names_every_command_and_no_other(club):
    page, tree, text = await club.command("help"), club.env.bot.tree, ""
    for topic in TOPICS.values():
        page = await club.choose(page, "More help", topic.title)
        text += page.content
    commands = {command.name for command in tree.get_commands(type=discord.AppCommandType.chat_input)}
    assert set(re.findall(r"`/([\w-]+)`", text)) == commands - {"help"}
    assert all(menu.name in text for menu in tree.get_commands(type=discord.AppCommandType.message))
    assert "**PR** is 500" in text


async def test_help_opens_on_a_row_of_things_to_press(club):
    page = await club.command("help")
    assert lines_on_a_phone(page.content) <= 12
    assert labels(page) == ["Try a position", "Try a match", "Play a set", "Play me", "The club"]
    assert "Double, take" in (await club.click(page, "Try a position")).content
    assert "1 of 10" in (await club.click(page, "Play a set")).content


@needs_engine
async def test_the_example_match_is_reviewed_in_private(club):
    summary = await club.click(await club.command("help"), "Try a match")
    assert (summary.ephemeral, summary.content[:5]) == (True, "## PR")


@pytest.mark.parametrize("words", ["help", " Help!", "/help", "what can you do?"])
async def test_help_by_mention_or_dm(club, words):
    assert menus(await club.paste(f"<@{club.env.bot.user.id}> {words}"))
    assert not await club.paste(words)
    await club.ann.send_dm(words)
    assert "Try a position" in labels(club.ann.user.dm_channel.last_message)


async def test_a_dm_is_as_good_as_a_mention(club):
    await club.ann.send_dm("79 v 86")
    assert "Benjamin" in club.ann.user.dm_channel.last_message.content


async def test_help_links_the_privacy_policy_and_the_operator(club):
    club.env.bot.application.privacy_policy_url = "https://example.org/privacy"
    object.__setattr__(club.services, "config", replace(club.services.config, contact="ops@example.org"))
    text = (await club.command("help")).content
    assert "(<https://example.org/privacy>)" in text
    assert "ops@example.org" in text
