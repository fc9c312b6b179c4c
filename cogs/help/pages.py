"""/help: three things to try, and a page for each topic."""

import re
from functools import partial
from importlib.resources import files
from typing import cast

import discord
from discord import ButtonStyle, SelectOption, app_commands
from discord.ext import commands

from pippish.bot.matches.library import Upload, read_posted
from pippish.bot.models.sets import Drill
from pippish.bot.services import Services

from ..club.buttons import ShowLadder
from ..daily.setting_up import OpenSetUp
from ..matches.reviewer import Reviewer
from ..play.command import NewMatch
from ..positions.buttons import OpenPanel
from ..practice.buttons import drill_link
from ..shared.button import Button, Link, chosen
from ..shared.checks import EVERYWHERE
from ..shared.errors import guarded
from ..shared.feature import RENAMED_PREFIX, Feature, cog_of, context_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, reply_at_once
from .topics import THE_REST, TOPICS, how_to_ask

# This is a close take that the route gets right, since it is the first answer that a member sees.
EXAMPLE = "----CDCAAA--------addca---:0:0:-1:00:0:0:3:0:10"
_START = "start"


class Help(Feature, name="Pippish.Help"):
    @app_commands.command(description="Start here: what Pippish does, with examples to press")
    @EVERYWHERE
    @guarded
    async def help(self, interaction: discord.Interaction) -> None:
        await reply_at_once(interaction, help_card(self.bot, self.services, interaction.guild_id))


def try_a_position(label: str) -> Link:
    return OpenPanel("reveal", 0, EXAMPLE).link(label, ButtonStyle.primary)


def ways_to_play(*, in_a_club: bool) -> list[Link]:
    return [NewMatch().link("Play me"), *([ShowLadder(0).link("The club")] if in_a_club else [])]


def help_card(bot: discord.Client, services: Services, server: int | None, topic: str = _START) -> Card:
    is_a_member = not server or bot.get_guild(server)  # A member's own install works where the bot is not.
    if page := TOPICS.get(topic):
        text = f"## {page.title}\n{page.text}"
        buttons = (
            [OpenSetUp().link("Set up the daily")] if topic == "admins" and server and is_a_member else []
        )
    else:
        text = f"{how_to_ask(bot)} {THE_REST}"
        buttons = [try_a_position("Try a position"), TryReview().link("Try a match", ButtonStyle.primary)]
        if is_a_member:
            buttons.append(drill_link(Drill(), "Play a set"))
    titles = {_START: "Start here"} | {name: each.title for name, each in TOPICS.items()}
    options = [SelectOption(label=title, value=name) for name, title in titles.items() if name != topic]
    onward = [] if page else ways_to_play(in_a_club=bool(server and is_a_member))
    card = Card(
        _as_named_here(text, bot),
        buttons=buttons,
        menus=[ChooseTopic().menu("More help", options)],
        second_row=onward,
    )
    return card.with_notes(_small_print(bot, services))


def _as_named_here(text: str, bot: discord.Client) -> str:
    """Gives each command the name that it has in this bot, which may be a host that had taken the usual one."""
    tree = cast(commands.Bot, bot).tree
    for name in set(re.findall(r"`/([\w-]+)", text)):
        if tree.get_command(RENAMED_PREFIX + name):
            text = text.replace(f"`/{name}", f"`/{RENAMED_PREFIX}{name}")
    return text


def _small_print(bot: discord.Client, services: Services) -> str:
    """The operator wrote both of these, so they may hold links."""
    parts = []
    if bot.application and bot.application.privacy_policy_url:
        parts.append(f"[Privacy policy](<{bot.application.privacy_policy_url}>)")
    if services.config.contact:
        parts.append(f"To report a problem: {services.config.contact}")
    return f"-# {' · '.join(parts)}" if parts else ""


class OpenHelp(Button, word="help"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await reply_at_once(
            interaction, help_card(interaction.client, services_of(interaction), interaction.guild_id)
        )


class ChooseTopic(Button, word="topic"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        card = help_card(
            interaction.client, services_of(interaction), interaction.guild_id, chosen(interaction)
        )
        await deliver(interaction, card)


class TryReview(Button, word="try-review"):
    """Reviews a short match between two programs, as if the member had brought it."""

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        context = context_of(interaction)
        read = partial(
            read_posted, "example.mat", (files(__package__) / "example.mat").read_bytes(), spoilered=False
        )
        posted = await context.in_thread(read)
        assert posted
        await cog_of(interaction, Reviewer).review_upload(interaction, Upload((posted,)), private=True)
