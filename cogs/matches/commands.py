"""/review, and its message menu."""

from collections.abc import Sequence

import discord
from discord import app_commands

from pippish.backgammon.matches.match import MatchError
from pippish.bot.disclosure import require_open
from pippish.bot.reviews import library
from pippish.bot.reviews.files import HOW_TO_EXPORT, LARGEST_MATCH_FILE, TOO_LARGE
from pippish.bot.work.queue import Requester

from ..shared.attachments import Fetcher, files_of
from ..shared.checks import ANY_INSTALL, EVERYWHERE
from ..shared.errors import guarded
from ..shared.feature import Feature, cog_of, now, place_of
from ..shared.match_offer import NOTHING_TO_REVIEW, offer_card
from ..shared.responses import acknowledge, deliver
from .runner import ReviewRunner


class Matches(Feature, name="Pippish.Matches"):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Review match", callback=self.review_post)
        self.add_menu(EVERYWHERE(ANY_INSTALL(menu)), or_named="Review with Pippish")

    @app_commands.command(description="Review a whole match: each player's PR, and their worst errors")
    @app_commands.describe(file="A .mat, .txt or .xg file", private="Show it only to you")
    @EVERYWHERE
    @ANY_INSTALL
    @guarded
    async def review(
        self, interaction: discord.Interaction, file: discord.Attachment, private: bool = False
    ) -> None:
        await self._review(interaction, [file], private=private)

    @guarded
    async def review_post(self, interaction: discord.Interaction, post: discord.Message) -> None:
        await self._review(interaction, files_of(post), private=True)

    async def _review(
        self, interaction: discord.Interaction, files: Sequence[discord.Attachment], *, private: bool
    ) -> None:
        if files and all(file.size > LARGEST_MATCH_FILE for file in files):
            raise MatchError(TOO_LARGE)
        await acknowledge(interaction, private=private)
        place = place_of(interaction)
        await require_open(self.services.store, place)
        if not (posted := await Fetcher().first_match(self.services, files, Requester.at(place))):
            raise MatchError(f"I found no match there. {HOW_TO_EXPORT}")
        if not posted.has_decisions:
            await deliver(interaction, offer_card(posted.heading, None, NOTHING_TO_REVIEW))
            return
        review = await library.keep(self.services, place, posted, now())
        await cog_of(interaction, ReviewRunner).begin(interaction, review, private=private)
