"""Where a command may be used, and by whom."""

from dataclasses import dataclass
from typing import TypeVar

import discord
from discord import app_commands

from pippish.bot.connection.permissions import INVITED_WITH
from pippish.bot.errors import RefusalError

T = TypeVar("T")


@dataclass(frozen=True)
class Reach:
    """Decorates a command with where it works. Every command works in a server that has the bot."""

    dms: bool
    by_account: bool  # A member can add it to their own account, and use it anywhere.

    def __call__(self, command: T) -> T:
        app_commands.allowed_contexts(guilds=True, dms=self.dms, private_channels=self.by_account)(command)
        return app_commands.allowed_installs(guilds=True, users=self.by_account)(command)


EVERYWHERE = Reach(dms=True, by_account=True)
IN_SERVERS_AND_DMS = Reach(dms=True, by_account=False)
IN_SERVERS = Reach(dms=False, by_account=False)


def admin_group(name: str, description: str) -> app_commands.Group:
    """Makes a group that Discord shows only to those with Manage Server. Its commands must still check."""
    group = app_commands.Group(
        name=name, description=description, default_permissions=discord.Permissions(manage_guild=True)
    )
    return IN_SERVERS(group)


def require_admin(interaction: discord.Interaction) -> None:
    """Raises RefusalError for others. A server can show admin commands to anyone, and buttons have no guard."""
    if not interaction.guild_id or not interaction.permissions.manage_guild:
        raise RefusalError("Only members with Manage Server can do that.")


def require_bot_in_server(interaction: discord.Interaction) -> discord.Guild:
    """Raises RefusalError where only the commands were installed, which no permission can mend."""
    if guild := interaction.client.get_guild(interaction.guild_id or 0):
        return guild
    invite = discord.utils.oauth_url(interaction.application_id, permissions=INVITED_WITH)
    raise RefusalError(
        f"Only my commands were added to this server, and not me, so I can't post here. An admin can add me: <{invite}>"
    )
