"""What every cog and button starts from: the services, the time, and the place that it is answering in."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from pippish.bot.context import Context
from pippish.bot.place import NO_SERVER, Place
from pippish.bot.services import Services

from .checks import EVERYWHERE

RENAMED_PREFIX = "pippish-"
"""A command gets this in front of its name if a host bot has a command of that name already."""


class Feature(commands.Cog):
    """Name each one `Pippish.Something`, so that it cannot clash with a host's cog."""

    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self.bot = bot
        self.services = services
        self._menus: list[app_commands.ContextMenu] = []

    def add_menu(self, name: str, callback: Callable[..., Any], *, or_named: str) -> None:
        """discord.py does not tie a message menu to a cog. The second name is for when a host has the first."""
        menu = EVERYWHERE(app_commands.ContextMenu(name=name, callback=callback))
        if self.bot.tree.get_command(menu.name, type=menu.type):
            menu.name = or_named
        self.bot.tree.add_command(menu)
        self._menus.append(menu)

    async def cog_unload(self) -> None:
        for menu in self._menus:
            self.bot.tree.remove_command(menu.name, type=menu.type)


F = TypeVar("F", bound=Feature)


def cog_of(interaction: discord.Interaction, kind: type[F]) -> F:
    """Finds a cog for a button, which is built from its ID alone."""
    return next(cog for cog in cast(commands.Bot, interaction.client).cogs.values() if isinstance(cog, kind))


def services_of(interaction: discord.Interaction) -> Services:
    return cog_of(interaction, Feature).services


def context_of(interaction: discord.Interaction) -> Context:
    return Context.at(services_of(interaction), place_of(interaction))


def now() -> float:
    return discord.utils.utcnow().timestamp()


def place_of(source: discord.Interaction | discord.Message) -> Place:
    if isinstance(source, discord.Message):
        server = source.guild.id if source.guild else NO_SERVER
        return Place(server, source.channel.id, _parent_of(source.channel), source.author.id)
    server = source.guild_id or NO_SERVER
    return Place(server, source.channel_id or 0, _parent_of(source.channel), source.user.id)


def place_in(channel: discord.abc.GuildChannel | discord.Thread) -> Place:
    """Returns the place of a post that answers nobody."""
    return Place(channel.guild.id, channel.id, _parent_of(channel))


def _parent_of(channel: object) -> int | None:
    return channel.parent_id if isinstance(channel, discord.Thread) else None
