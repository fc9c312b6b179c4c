"""Options that several commands take."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from pippish.backgammon.phrases import joined
from pippish.backgammon.puzzles import Kind, Level
from pippish.bot.errors import RefusalError
from pippish.render.words.puzzles import KIND_NAMES, MAIN_KINDS

from .button import LONGEST_MENU

LEVELS = [Choice(name=level.capitalize(), value=level.value) for level in Level]


def _kinds_matching(typed: str) -> list[Kind]:
    words = typed.casefold().split()
    return [
        kind
        for kind, name in KIND_NAMES.items()
        if all(word in f"{kind} {name}".casefold() for word in words)
    ]


async def suggest_kinds(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    kinds = _kinds_matching(typed) if typed.strip() else MAIN_KINDS
    return [Choice(name=KIND_NAMES[kind], value=kind.value) for kind in kinds[:LONGEST_MENU]]


def read_kind(typed: str) -> Kind:
    """A member may send what they typed without picking a suggestion. Raises RefusalError unless it names one kind."""
    named = [kind for kind, name in KIND_NAMES.items() if typed.strip().casefold() in (kind, name.casefold())]
    kinds = named or _kinds_matching(typed)
    if len(kinds) != 1:
        raise RefusalError(
            f"Choose one kind from the list, such as {joined(KIND_NAMES[kind] for kind in (kinds or MAIN_KINDS)[:3])}."
        )
    return kinds[0]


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
