"""/forget-me."""

import asyncio
from functools import partial
from io import BytesIO

import discord
from discord import ButtonStyle, app_commands

from pippish.backgammon.matches.saved import review_without
from pippish.backgammon.phrases import counted

from .shared.button import Button
from .shared.checks import EVERYWHERE
from .shared.errors import guarded
from .shared.feature import Feature, context_of, now, services_of
from .shared.message import Card
from .shared.responses import acknowledge, acknowledge_in_place, deliver, reply_at_once

_WARNING = (
    "This deletes your name, answers, standings, games, match reviews, match record and board choices, "
    "in **every** server, for good. You lose any running match, and leave any competition. Your club results stay, "
    "under no name, so that others' ratings stand. You can export all of it first."
)


class ForgetMe(Feature, name="Pippish.ForgetMe"):
    @app_commands.command(
        name="forget-me", description="Export or delete everything that Pippish holds about you"
    )
    @EVERYWHERE
    @guarded
    async def forget_me(self, interaction: discord.Interaction) -> None:
        buttons = [
            MyData("export").link("Export my data"),
            MyData("delete").link("Delete my data", ButtonStyle.danger),
        ]
        await reply_at_once(interaction, Card(_WARNING, buttons=buttons))


class MyData(Button, word="my-data"):
    """Acts on the data of whoever presses it."""

    action: str

    async def pressed(self, interaction: discord.Interaction) -> None:
        await {"delete": _delete, "export": _export}[self.action](interaction)


async def _delete(interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    services, member = services_of(interaction), interaction.user.id
    # These go together, so that a job can neither store more after the deletion nor offer what is being deleted.
    deleted, _ = await asyncio.gather(
        services.store.privacy.forget(member),
        services.long_jobs.stop(lambda job: member in (job.place.member, job.owner)),
    )
    services.duties.start_tick(now())  # Their opponents are told.
    await deliver(
        interaction, Card(f"Done. I deleted {counted(deleted, 'answer')}, and everything else about you.")
    )


async def _export(interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    context = context_of(interaction)
    requester, is_withheld = context.requester, await context.open_puzzles()
    parts = context.store.privacy.export(interaction.user.id, partial(review_without, is_withheld))
    next_part = partial(next, parts, None)
    first = await context.services.threads.run(next_part, requester)
    assert first
    await interaction.edit_original_response(attachments=[discord.File(BytesIO(first.contents), first.name)])
    # Once an export has begun, it must not be cut short by the member's allowance.
    while part := await context.services.threads.run(next_part, requester.unmetered):
        await interaction.followup.send(
            file=discord.File(BytesIO(part.contents), part.name),
            ephemeral=True,
            allowed_mentions=discord.AllowedMentions.none(),
        )
