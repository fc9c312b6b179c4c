"""Where a command may be used, and by whom."""

import discord
from discord import app_commands

from pippish.bot.connection.permissions import INVITED_WITH
from pippish.bot.errors import RefusalError

# Analysis needs nothing from a server, so it can go with a member's own account.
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
