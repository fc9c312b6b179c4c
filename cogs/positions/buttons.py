"""Answers a click on a button under a position."""

from dataclasses import replace

import discord

from pippish.render.words.blocks import Note
from pippish.render.words.markdown import markdown
from pippish.render.words.what_if import WHAT_IF

from ..shared.button import Button
from ..shared.custom_ids import PanelId, PanelName
from ..shared.errors import guarded
from ..shared.feature import place_of, services_of
from ..shared.message import Card
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_panel, deliver, open_form, shared_by
from ..shared.subject import Subject
from .forms import FORMS
from .panels import PANELS
from .rows import links, main_row, share_link


class PanelButton(Button, template=PanelId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        asked = PanelId.read(self.custom_id)
        if form := FORMS.get(asked.panel):
            # It must be the first response. Its answer is checked like any other.
            await open_form(interaction, form(asked))
        elif asked.share:
            await acknowledge(interaction, private=False)
            subject, card = await _show(interaction, asked)
            board, buttons = card.picture or await subject.board(), card.buttons or main_row(subject)
            notes = [*_change_named_in(interaction.message), shared_by(interaction)]
            await deliver(interaction, replace(card, picture=board, buttons=buttons), notes=notes)
        else:
            await acknowledge_panel(interaction)
            subject, card = await _show(interaction, asked)
            await deliver(interaction, replace(card, buttons=_private_row(subject, card, asked)))


def _change_named_in(message: discord.Message | None) -> list[str]:
    """A button's ID holds only the changed position, and the channel must hear what the change was."""
    lines = message.content.splitlines() if message else []
    return [line for line in lines if line.startswith(markdown([Note(WHAT_IF)]))]


async def _show(interaction: discord.Interaction, asked: PanelId) -> tuple[Subject, Card]:
    services, place = services_of(interaction), place_of(interaction)
    panel = PANELS[asked.panel]
    subject = await Subject.at(services, place, panel.about(asked.position), spoilered=asked.spoilered)
    if panel.gives_help:
        subject.require_open()
    if panel.doing and subject.position.contact:
        return subject, await with_progress(
            interaction,
            panel.doing,
            lambda progress: panel.show(
                replace(subject, progress=progress, requester=subject.requester.unmetered)
            ),
        )
    return subject, await panel.show(subject)


def _private_row(subject: Subject, card: Card, asked: PanelId) -> list[Button]:
    """Each panel replaces the last, so each needs a way back."""
    if asked.panel is PanelName.MORE:
        return list(card.buttons)
    way_back = [PanelName.MORE] if subject.disclosure.withheld else [PanelName.REVEAL, PanelName.MORE]
    buttons = list(card.buttons) or links(subject, way_back)
    cancelled = asked.panel is PanelName.DEEPER and not card.picture
    return buttons if cancelled else [*buttons, share_link(asked)]
