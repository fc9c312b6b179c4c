"""/settings for a server and its channels, and /theme for a member."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from pippish.backgammon import Position
from pippish.bot.disclosure import DEFAULTS, Replies, what_may_be_shown
from pippish.bot.store.settings import WHOLE_SERVER, Chosen

from .positions.panels import Subject
from .puzzles.delivery import ChannelId
from .shared.errors import guarded, require_admin
from .shared.feature import ANY_INSTALL, EVERYWHERE, IN_SERVERS, SERVER_INSTALL, Feature, place_of
from .shared.message import Card, acknowledge, deliver

# Each setting's values, as members read them.
_WORDS: dict[str, dict[str | bool, str]] = {
    "replies": {
        Replies.OPEN.value: "verdict in the open",
        Replies.SPOILER.value: "verdict under a spoiler",
        Replies.REVEAL.value: "board with a Reveal button",
        Replies.OFF.value: "no automatic replies",
    },
    "live_match": {True: "**live match**", False: "not a live match"},
    "theme": {"classic": "classic board", "midnight": "midnight board", "contrast": "high-contrast board"},
    "home": {"right": "bear off to the right", "left": "bear off to the left"},
}
_LIVE_MATCH_NOTE = (
    "-# In a live-match channel and its threads I draw boards, but give no verdict, pips or odds by any route. "
    "DMs and other channels are beyond that setting's reach."
)
_MOST_LISTED = 10
_SAMPLE = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")


def _choices(setting: str) -> list[Choice[str]]:
    return [Choice(name=words.capitalize(), value=str(value)) for value, words in _WORDS[setting].items()]


def _in_words(chosen: Chosen) -> str:
    return " · ".join(_WORDS[name][value] for name, value in chosen.items())


def _given(**options: object) -> Chosen:
    return {name: value for name, value in options.items() if value is not None}


class Settings(Feature):
    @app_commands.command(description="See or change how Pippish behaves in this server, or in one channel")
    @app_commands.describe(
        channel="Change only this channel and its threads (default: the whole server)",
        replies="How pasted positions are answered",
        live_match="Draw boards, but give no verdict by any route",
        theme="The board's colours",
        home="The bearing-off direction",
        reset="First forget what was chosen for this channel or server",
    )
    @app_commands.choices(replies=_choices("replies"), theme=_choices("theme"), home=_choices("home"))
    @app_commands.default_permissions(manage_guild=True)
    @IN_SERVERS
    @SERVER_INSTALL
    @guarded
    async def settings(
        self,
        interaction: discord.Interaction,
        channel: Transform[int, ChannelId] | None = None,
        replies: str | None = None,
        live_match: bool | None = None,
        theme: str | None = None,
        home: str | None = None,
        reset: bool = False,
    ) -> None:
        require_admin(interaction)
        await acknowledge(interaction, private=True)
        store, server = self.services.store.settings, place_of(interaction).server
        changes = _given(replies=replies, live_match=live_match, theme=theme, home=home)
        if changes or reset:
            await store.change_place(server, channel or WHOLE_SERVER, changes, reset=reset)
        chosen = await store.of_server(server)
        live = any(each.get("live_match") for each in chosen.values())
        lines = [f"**This server:** {_in_words(DEFAULTS | chosen.pop(WHOLE_SERVER, {}))}"]
        listed = sorted(chosen, key=lambda each: each != channel)
        lines += [f"<#{each}>: {_in_words(chosen[each])}" for each in listed[:_MOST_LISTED]]
        lines += [f"…and {len(listed) - _MOST_LISTED} more. Name a channel to see it."] * (
            len(listed) > _MOST_LISTED
        )
        await deliver(interaction, Card("\n".join(lines + [_LIVE_MATCH_NOTE] * live)))

    @app_commands.command(description="Choose how boards are drawn in replies to you")
    @app_commands.describe(
        theme="The board's colours", home="The bearing-off direction", reset="Go back to each server's"
    )
    @app_commands.choices(theme=_choices("theme"), home=_choices("home"))
    @EVERYWHERE
    @ANY_INSTALL
    @guarded
    async def theme(
        self,
        interaction: discord.Interaction,
        theme: str | None = None,
        home: str | None = None,
        reset: bool = False,
    ) -> None:
        await acknowledge(interaction, private=True)
        store, place = self.services.store.settings, place_of(interaction)
        await store.change_member(interaction.user.id, _given(theme=theme, home=home), reset=reset)
        chosen = _in_words(await store.of_member(interaction.user.id)) or "whatever each server has chosen"
        sample = Subject(_SAMPLE, await what_may_be_shown(self.services, place))
        picture = await self.services.workers.run(sample.board, server=place.server)
        await deliver(interaction, Card(f"**Your boards:** {chosen}", picture))
