"""/settings for a server and its channels, and /theme for a member."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from pippish.backgammon import Position
from pippish.bot.settings import Home, Overrides, Replies, Settings
from pippish.bot.store.settings import WHOLE_SERVER
from pippish.render import ThemeName

from .shared.boards import board_picture
from .shared.checks import EVERYWHERE, IN_SERVERS, require_admin
from .shared.errors import guarded
from .shared.feature import Feature, context_of, place_of
from .shared.message import Card
from .shared.options import ChannelId
from .shared.responses import acknowledge, deliver
from .shared.subject import Subject

_REPLIES = {
    Replies.OPEN: "verdict in the open",
    Replies.SPOILER: "verdict under a spoiler",
    Replies.REVEAL: "board with a Reveal button",
    Replies.OFF: "no automatic replies",
}
_THEMES = {
    ThemeName.CLASSIC: "classic board",
    ThemeName.MIDNIGHT: "midnight board",
    ThemeName.CONTRAST: "high-contrast board",
}
_HOMES = {Home.RIGHT: "bear off to the right", Home.LEFT: "bear off to the left"}
_LIVE_MATCH_NOTE = (
    "-# In a live-match channel and its threads I draw boards, but read no pictures "
    "and give no verdict, pips or odds by any route. "
    "DMs and other channels are beyond that setting's reach."
)
_MOST_LISTED = 10
_SAMPLE = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")


def _choices(words: Mapping[Any, str]) -> list[Choice[str]]:
    return [Choice(name=name.capitalize(), value=str(value)) for value, name in words.items()]


def _in_words(chosen: Settings | Overrides) -> str:
    words = []
    if chosen.replies:
        words.append(_REPLIES[chosen.replies])
    if chosen.live_match is not None:
        words.append("**live match**" if chosen.live_match else "not a live match")
    if chosen.pictures is not None:
        words.append("every picture is read" if chosen.pictures else "pictures are read only on request")
    if chosen.theme:
        words.append(_THEMES[chosen.theme])
    if chosen.home:
        words.append(_HOMES[chosen.home])
    return " · ".join(words)


def _summary(by_channel: dict[int, Overrides], first: int | None) -> str:
    """`first` is a channel to list before the others."""
    server = Settings().overridden_by(by_channel.get(WHOLE_SERVER, Overrides()))
    channels = sorted(by_channel.keys() - {WHOLE_SERVER}, key=lambda channel: (channel != first, channel))
    lines = [f"**This server:** {_in_words(server)}"]
    lines += [f"<#{channel}>: {_in_words(by_channel[channel])}" for channel in channels[:_MOST_LISTED]]
    if len(channels) > _MOST_LISTED:
        lines.append(f"…and {len(channels) - _MOST_LISTED} more. Name a channel to see it.")
    if any(chosen.live_match for chosen in by_channel.values()):
        lines.append(_LIVE_MATCH_NOTE)
    return "\n".join(lines)


class SettingsCommands(Feature, name="Pippish.Settings"):
    @app_commands.command(
        description="How Pippish behaves for everyone in this server or a channel. For yourself, use /theme"
    )
    @app_commands.describe(
        channel="Change only this channel and its threads (default: the whole server)",
        replies="How pasted positions are answered",
        live_match="Draw boards, but give no verdict by any route",
        theme="The board's colours",
        home="The bearing-off direction",
        pictures="Look for a board in every picture, without being asked",
        reset="First forget what was chosen for this channel or server",
    )
    @app_commands.choices(replies=_choices(_REPLIES), theme=_choices(_THEMES), home=_choices(_HOMES))
    @app_commands.default_permissions(manage_guild=True)
    @IN_SERVERS
    @guarded
    async def settings(
        self,
        interaction: discord.Interaction,
        channel: Transform[int, ChannelId] | None = None,
        replies: str | None = None,
        live_match: bool | None = None,
        theme: str | None = None,
        home: str | None = None,
        pictures: bool | None = None,
        reset: bool = False,
    ) -> None:
        require_admin(interaction)
        await acknowledge(interaction, private=True)
        store, server = self.services.store.settings, place_of(interaction).server
        changes = Overrides.read(replies, live_match, theme, home, pictures)
        if changes or reset:
            await store.change_place(server, channel or WHOLE_SERVER, changes, reset=reset)
            self.services.duties.try_again_soon(server)  # A live match may have ended.
        await deliver(interaction, Card(_summary(await store.of_server(server), first=channel)))

    @app_commands.command(
        description="How boards look in replies to you alone. Admins choose for everyone with /settings"
    )
    @app_commands.describe(
        theme="The board's colours", home="The bearing-off direction", reset="Go back to each server's"
    )
    @app_commands.choices(theme=_choices(_THEMES), home=_choices(_HOMES))
    @EVERYWHERE
    @guarded
    async def theme(
        self,
        interaction: discord.Interaction,
        theme: str | None = None,
        home: str | None = None,
        reset: bool = False,
    ) -> None:
        await acknowledge(interaction, private=True)
        store = self.services.store.settings
        await store.change_member(interaction.user.id, Overrides.read(theme=theme, home=home), reset=reset)
        chosen = _in_words(await store.of_member(interaction.user.id)) or "whatever each server has chosen"
        sample = await Subject.at(context_of(interaction), _SAMPLE)
        await deliver(interaction, Card(f"**Your boards:** {chosen}", await board_picture(sample)))
