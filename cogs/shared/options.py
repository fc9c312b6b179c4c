"""Options that several commands take."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from pippish.backgammon.puzzles import Level
from pippish.render.words.puzzles import KIND_NAMES

KINDS = [Choice(name=name, value=kind.value) for kind, name in KIND_NAMES.items()]
LEVELS = [Choice(name=level.capitalize(), value=level.value) for level in Level]


class ChannelId(app_commands.Transformer):
    """A command's option for a text channel, a thread or a forum. It gives the ID, cached or not."""

    type = discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "forum", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[name] for name in names]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> int:
        return value.id
