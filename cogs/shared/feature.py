"""What every cog and button starts from: the services, the time, and the place that it is answering in."""

from typing import cast

import discord
from discord.ext import commands

from pippish.bot.place import NO_SERVER, Place
from pippish.bot.services import Services


class Feature(commands.Cog):
    """Name each one `Pippish.Something`, so that it cannot clash with a host's cog."""

    def __init__(self, bot: commands.Bot, services: Services) -> None:
        self.bot = bot
        self.services = services


class Pippish(Feature, name="Pippish.Pippish"):
    """Owns the services. It is removed first, so that the other cogs finish their work before they go."""

    async def cog_load(self) -> None:
        await self.services.analyst.warm_up()
        self.services.stock.start()

    async def cog_unload(self) -> None:
        await self.services.close()


def services_of(interaction: discord.Interaction) -> Services:
    """For buttons, which discord.py builds from their IDs alone."""
    cogs = cast(commands.Bot, interaction.client).cogs.values()
    return next(cog.services for cog in cogs if isinstance(cog, Feature))


def now() -> float:
    return discord.utils.utcnow().timestamp()


def place_of(source: discord.Interaction | discord.Message) -> Place:
    if isinstance(source, discord.Message):
        server = source.guild.id if source.guild else NO_SERVER
        return Place(server, source.channel.id, _parent_of(source.channel), source.author.id)
    server = source.guild_id or NO_SERVER
    return Place(server, source.channel_id or 0, _parent_of(source.channel), source.user.id)


def place_in(channel: discord.abc.GuildChannel | discord.Thread) -> Place:
    """For a post that answers nobody."""
    return Place(channel.guild.id, channel.id, _parent_of(channel))


def _parent_of(channel: object) -> int | None:
    return channel.parent_id if isinstance(channel, discord.Thread) else None
