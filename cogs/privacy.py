"""/forget-me."""

import json
import re
import zipfile
from functools import partial
from io import BytesIO
from typing import Any, Self

import discord
from discord import app_commands

from pippish.render.words.figures import counted

from .shared.errors import guarded
from .shared.feature import ANY_INSTALL, EVERYWHERE, Feature, place_of, services_of
from .shared.message import Button, Card, acknowledge, acknowledge_in_place, deliver, reply_at_once

_LARGEST_UPLOAD = 8 * 2**20
_WARNING = (
    "This deletes your answers, standings and board choices, in **every** server, for good. "
    "You can export them first."
)


class Privacy(Feature):
    @app_commands.command(
        name="forget-me", description="Export or delete everything that Pippish holds about you"
    )
    @EVERYWHERE
    @ANY_INSTALL
    @guarded
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await reply_at_once(
            interaction, Card(_WARNING, buttons=[MyDataButton("export"), MyDataButton("delete")])
        )


class MyDataButton(Button, template=r"pippish:my-data:(?P<action>export|delete)"):
    """Acts on whoever clicks it."""

    def __init__(self, action: str) -> None:
        self.action = action
        style = discord.ButtonStyle.danger if action == "delete" else discord.ButtonStyle.secondary
        label = f"{action.capitalize()} my data"
        super().__init__(discord.ui.Button(label=label, style=style, custom_id=f"pippish:my-data:{action}"))

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(match["action"])

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        services, member = services_of(interaction), interaction.user.id
        if self.action == "delete":
            await acknowledge_in_place(interaction)
            answers = counted(await services.store.members.forget(member), "answer")
            await deliver(interaction, Card(f"Done. I deleted {answers}, and everything else about you."))
            return
        await acknowledge(interaction, private=True)
        held = await services.store.members.export(member)
        file = await services.workers.run(partial(_as_file, held), server=place_of(interaction).server)
        await interaction.edit_original_response(attachments=[file])


def _as_file(held: dict[str, Any]) -> discord.File:
    text = json.dumps(held, indent=1).encode()
    if len(text) <= _LARGEST_UPLOAD:
        return discord.File(BytesIO(text), "pippish.json")
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pippish.json", text)
    return discord.File(BytesIO(packed.getvalue()), "pippish.zip")
