"""The buttons under a position."""

from collections.abc import Iterable
from dataclasses import replace

import discord
from discord import ButtonStyle

from pippish.backgammon import Position

from ..shared.button import Button
from ..shared.custom_ids import PanelId, PanelName
from ..shared.errors import guarded
from ..shared.feature import place_of, services_of
from ..shared.names import as_plain_name
from ..shared.responses import acknowledge, deliver, open_form
from ..shared.subject import Subject
from .panels import PANELS, Form, panels_for


class PanelButton(Button, template=PanelId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        asked = PanelId.read(self.custom_id)
        panel = PANELS[asked.panel]
        if isinstance(panel, Form):  # It must be the first response. Its answer is checked like any other.
            await open_form(interaction, panel.modal(asked.position))
            return
        await acknowledge(interaction, private=not asked.share)
        position = panel.about(asked.position)
        subject = await Subject.at(
            services_of(interaction), place_of(interaction), position, spoilered=asked.spoilered
        )
        if panel.gives_help:
            subject.require_open()
        card, buttons, notes = await panel.show(subject), [], []
        if panel.is_full_answer:
            buttons += panel_buttons(position, panels_for(position), spoilered=asked.spoilered)
        if asked.share:
            notes.append(f"-# Shared by {as_plain_name(interaction.user.display_name)}")
        else:
            buttons.append(share_button(asked))
        await deliver(interaction, replace(card, buttons=buttons), notes=notes)


def panel_buttons(
    position: Position, panels: Iterable[PanelName], *, spoilered: bool = False
) -> list[Button]:
    return [
        PanelButton(
            PanelId(name, position, spoilered),
            PANELS[name].label,
            ButtonStyle.primary if name is PanelName.REVEAL else ButtonStyle.secondary,
        )
        for name in panels
    ]


def share_button(private: PanelId) -> Button:
    return PanelButton(replace(private, share=True), "Share")
