"""What every cog and button starts from: the services, and the place that it is answering in."""

from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from pippish.backgammon.solver import load_tables
from pippish.bot.disclosure import NO_SERVER, Place
from pippish.bot.services import Services

# Where commands work. Analysis needs nothing from a server, so it can go with a member's own account.
EVERYWHERE = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
ANY_INSTALL = app_commands.allowed_installs(guilds=True, users=True)
IN_SERVERS = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
IN_SERVERS_AND_DMS = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
SERVER_INSTALL = app_commands.allowed_installs(guilds=True, users=False)


def admin_group(name: str, description: str) -> app_commands.Group:
    """Commands that Discord shows only to those with Manage Server. Each must still call `require_admin`."""
    group = app_commands.Group(
        name=name, description=description, default_permissions=discord.Permissions(manage_guild=True)
    )
    return IN_SERVERS(SERVER_INSTALL(group))


class Feature(commands.Cog):
    """A cog whose name cannot clash with a host's."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__cog_name__ = f"Pippish.{cls.__name__}"

    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self.bot = bot
        self.services = services


class Pippish(Feature):
    """Owns the services. It is removed first, so that the other cogs finish their work before they go."""

    async def cog_load(self) -> None:
        await self.services.workers.run(load_tables, server=NO_SERVER)

    async def cog_unload(self) -> None:
        await self.services.close()


def services_of(interaction: discord.Interaction) -> Services:
    """For buttons, which discord.py builds from their IDs alone."""
    cogs = cast(commands.Bot, interaction.client).cogs.values()
    return next(cog.services for cog in cogs if isinstance(cog, Feature))


def now() -> float:
    return discord.utils.utcnow().timestamp()


def place_of(source: discord.Interaction | discord.Message) -> Place:
    channel = source.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    if isinstance(source, discord.Message):
        return Place(
            source.guild.id if source.guild else NO_SERVER, source.channel.id, parent, source.author.id
        )
    return Place(source.guild_id or NO_SERVER, source.channel_id or 0, parent, source.user.id)
