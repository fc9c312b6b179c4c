"""Greets a server once, when the bot joins it."""

from datetime import timedelta

import discord
from discord.ext import commands

from pippish.backgammon import Position
from pippish.bot.connection.client import PippishBot
from pippish.bot.connection.permissions import missing, sending_needs
from pippish.bot.logs import log_once

from .daily.setting_up import OpenSetUp
from .help.pages import EXAMPLE, OpenHelp, try_a_position, ways_to_play
from .help.topics import how_to_ask
from .shared.boards import board_picture
from .shared.message import Card
from .shared.owed_posts import Poster
from .shared.subject import Subject

_STILL_NEW = timedelta(days=3)  # An operator often adds the bot before they first start it.
_GREETING = """\
Hello, I'm Pippish, a backgammon friend for this server.
{pasting} I give the verdict, and why. I also play, review match files, and run a ladder and a daily puzzle.

Here is one to try. **Black is on roll: double? Take?**"""


class Welcome(Poster, name="Pippish.Welcome"):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            await self.on_guild_join(guild)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_join(self, guild: discord.Guild) -> None:
        greets = self.services.config.greets
        if greets is None:
            greets = isinstance(self.bot, PippishBot)
        joined_at = guild.me and guild.me.joined_at
        if not greets or not joined_at or discord.utils.utcnow() - joined_at > _STILL_NEW:
            return
        try:
            with self.services.shutdown.waits_for_this():
                await self._greet(guild)
        except Exception as error:
            log_once("Greeting a server", error)

    async def _greet(self, guild: discord.Guild) -> None:
        if not (channel := _where_to_speak(guild)):
            return
        example = await Subject.at(self.context_in(channel), Position.from_xgid(EXAMPLE))
        card = Card(
            _GREETING.format(pasting=how_to_ask(self.bot)),
            await board_picture(example),
            [try_a_position("See the answer"), *ways_to_play(in_a_club=True), OpenHelp().link("Help")],
            second_row=[OpenSetUp().link("Admins: set up the daily")],
        )
        # The claim comes last, so that a failure to draw the board does not use up the one greeting.
        if await self.services.store.servers.claim_greeting(guild.id):
            await self.sender.post(channel, card)


def _where_to_speak(guild: discord.Guild) -> discord.TextChannel | None:
    """Prefers the server's own channel for arrivals, and then the first in which everyone may write."""

    def may_speak(channel: discord.TextChannel) -> bool:
        return not missing(channel.permissions_for(guild.me), [*sending_needs(channel), "attach_files"])

    def rank(channel: discord.TextChannel) -> tuple[bool, bool]:
        return channel != guild.system_channel, not channel.permissions_for(guild.default_role).send_messages

    return min(filter(may_speak, guild.text_channels), key=rank, default=None)
