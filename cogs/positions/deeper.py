"""A rollout, with its progress bar and Cancel."""

import time

import discord

from pippish.bot.errors import RefusalError
from pippish.render.words.figures import progress_bar

from ..shared.button import Button
from ..shared.custom_ids import CancelId
from ..shared.errors import guarded
from ..shared.feature import services_of
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, deliver
from ..shared.subject import Subject
from .panels import in_depth

_BETWEEN_EDITS = 1.5  # Seconds.


class CancelButton(Button, template=CancelId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        """The rollout's own interaction then rewrites the message."""
        await acknowledge_in_place(interaction)
        if not services_of(interaction).analyst.long_jobs.cancel(interaction.user.id):
            raise RefusalError("That rollout has already stopped.")


async def rollout_card(interaction: discord.Interaction, subject: Subject, *, show_progress: bool) -> Card:
    subject.require_open()
    next_edit = 0.0

    async def progress(share: float) -> None:
        nonlocal next_edit
        if show_progress and time.monotonic() >= next_edit:
            next_edit = time.monotonic() + _BETWEEN_EDITS
            cancel = CancelButton(CancelId(), "Cancel")
            await deliver(
                interaction, Card(f"Rolling out… `{progress_bar(share)}` {share:.0%}", buttons=[cancel])
            )

    analysis = await subject.services.analyst.roll_out(subject.position, subject.requester, progress)
    return await in_depth(subject, analysis) if analysis else Card("The rollout was cancelled.")
