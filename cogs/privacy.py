"""/forget-me."""

import json
import zipfile
from functools import partial
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from pippish.bot.work.queue import Requester
from pippish.render.words.figures import counted

from .shared.button import Button
from .shared.checks import (
    ANY_INSTALL,
    EVERYWHERE,
)
from .shared.custom_ids import MyData, MyDataId
from .shared.errors import guarded
from .shared.feature import Feature, place_of, services_of
from .shared.message import Card
from .shared.responses import acknowledge, acknowledge_in_place, deliver, reply_at_once

_LARGEST_UPLOAD = 8 * 2**20
_WARNING = (
    "This deletes your name, answers, standings, match reviews and board choices, in **every** server, for good. "
    "You can export them first."
)


class Privacy(Feature, name="Pippish.Privacy"):
    @app_commands.command(
        name="forget-me", description="Export or delete everything that Pippish holds about you"
    )
    @EVERYWHERE
    @ANY_INSTALL
    @guarded
    async def forget_me(self, interaction: discord.Interaction) -> None:
        buttons = [
            MyDataButton(MyDataId(MyData.EXPORT), "Export my data"),
            MyDataButton(MyDataId(MyData.DELETE), "Delete my data", ButtonStyle.danger),
        ]
        await reply_at_once(interaction, Card(_WARNING, buttons=buttons))


class MyDataButton(Button, template=MyDataId.PATTERN):
    """Acts on whoever clicks it."""

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        if MyDataId.read(self.custom_id).action is MyData.DELETE:
            await _delete(interaction)
        else:
            await _export(interaction)


async def _delete(interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    answers = counted(await services_of(interaction).store.members.forget(interaction.user.id), "answer")
    await deliver(interaction, Card(f"Done. I deleted {answers}, and everything else about you."))


async def _export(interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    services = services_of(interaction)
    held = await services.store.members.export(interaction.user.id)
    file = await services.threads.run(partial(_as_file, held), Requester.at(place_of(interaction)))
    await interaction.edit_original_response(attachments=[file])


def _as_file(held: dict[str, Any]) -> discord.File:
    text = json.dumps(held, indent=1).encode("utf-8")
    if len(text) <= _LARGEST_UPLOAD:
        return discord.File(BytesIO(text), "pippish.json")
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pippish.json", text)
    return discord.File(BytesIO(packed.getvalue()), "pippish.zip")
