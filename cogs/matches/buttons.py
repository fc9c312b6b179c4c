"""The buttons that start and stop a review."""

from typing import TYPE_CHECKING, cast

import discord
from discord.ext import commands

from ..shared.button import Button

if TYPE_CHECKING:
    from .reviewer import Reviewer


def _reviewer(interaction: discord.Interaction) -> "Reviewer":
    """Finds the cog by its name, since it sends these buttons and so cannot be imported here."""
    return cast("Reviewer", cast(commands.Bot, interaction.client).get_cog("Pippish.Reviewer"))


class StartReview(Button, word="batch"):
    batch: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).start(interaction, self.batch)


class StopReview(Button, word="stop-batch"):
    batch: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).stop(interaction, self.batch)


class FinishReview(Button, word="review"):
    """Has one match reviewed again, because its review has gaps."""

    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).finish(interaction, self.review)
