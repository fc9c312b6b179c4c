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


class StartReview(Button, word="review"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).start(interaction, self.review, is_batch=False)


class StopReview(Button, word="stop-review"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).stop(interaction, self.review, is_batch=False)


class StartBatch(Button, word="batch"):
    batch: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).start(interaction, self.batch, is_batch=True)


class StopBatch(Button, word="stop-batch"):
    batch: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _reviewer(interaction).stop(interaction, self.batch, is_batch=True)
