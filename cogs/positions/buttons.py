"""The buttons under a position. Which ones it gets depends on its question, and never on its answer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import discord
from discord import ButtonStyle

from pippish.backgammon import Position
from pippish.backgammon.evaluator import evaluator_for
from pippish.bot.errors import StoppedError
from pippish.bot.jobs.long_jobs import Progress
from pippish.render.words.blocks import Prose

from ..shared.button import Button, Link
from ..shared.feature import place_of, services_of
from ..shared.message import Card
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, open_form, shared_by
from ..shared.subject import Subject

_ROOM_FOR_CHANGES = 700  # Characters.


class Panel(NamedTuple):
    """One thing that can be seen of a position. `panels.py` declares them all."""

    label: str
    is_offered: Callable[[Subject], object]  # It says whether More lists the panel.
    show: Callable[[Subject], Awaitable[Card]] | None = None
    form: Callable[["ShowPanel"], discord.ui.Modal] | None = None  # A panel has this or `show`.
    gives_help: bool = True  # It says more than the board does, so it may be withheld.
    doing: str | None = None  # The engine makes this panel as a long job, whose progress bar has this name.
    about: Callable[[Position], Position] = lambda position: position


PANELS: dict[str, Panel] = {}
"""The keys are the words in the buttons' IDs."""


class ShowPanel(Button, word=""):
    """Shows a panel in private, in place of the last one."""

    panel: str
    spoilered: int
    xgid: str

    @classmethod
    def of(cls, subject: Subject, panel: str) -> "ShowPanel":
        return cls(panel, int(subject.spoilered), subject.position.to_xgid().removeprefix("XGID="))

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)

    async def subject(self, interaction: discord.Interaction) -> Subject:
        panel = PANELS[self.panel]
        position = panel.about(Position.from_xgid(self.xgid))
        services, place = services_of(interaction), place_of(interaction)
        subject = await Subject.at(services, place, position, spoilered=bool(self.spoilered))
        if panel.gives_help:
            subject.require_open()
        return subject

    async def pressed(self, interaction: discord.Interaction) -> None:
        if form := PANELS[self.panel].form:  # A form must open at once, so only its answer is checked.
            await open_form(interaction, form(self))
            return
        await self.acknowledge(interaction)
        subject = await self.subject(interaction)
        way_back = (
            links(subject, "reveal", "more") if "reveal" in offered(subject) else links(subject, "more")
        )
        try:
            card = await _show(interaction, PANELS[self.panel], subject)
        except StoppedError:
            await deliver(interaction, Card("That was cancelled.", buttons=way_back))
            return
        if self.panel != "more":
            share = SharePanel(self.panel, self.spoilered, self.xgid).link("Share")
            card = replace(card, buttons=[*(card.buttons or way_back), share])
        await deliver(interaction, card)


class OpenPanel(ShowPanel, word="open"):
    """Shows a panel in a new private message, because its own is a page that the member will come back to."""

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)


class SharePanel(ShowPanel, word="share"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        subject = replace(await self.subject(interaction), is_shared=True)
        card = await _show(interaction, PANELS[self.panel], subject)
        card = replace(
            card, picture=card.picture or await subject.board(), buttons=card.buttons or main_row(subject)
        )
        await deliver(
            interaction, card.with_notes(await _changes_made(interaction, subject), shared_by(interaction))
        )


async def _show(interaction: discord.Interaction, panel: Panel, subject: Subject) -> Card:
    show = panel.show
    assert show
    if not panel.doing or not evaluator_for(subject.position).is_engine:
        return await show(subject)

    def work(progress: Progress) -> Awaitable[Card]:
        return show(replace(subject, requester=subject.requester.unmetered, progress=progress))

    return await with_progress(interaction, panel.doing, work)


async def _changes_made(interaction: discord.Interaction, subject: Subject) -> str:
    """Names what What if has changed in the message that is being shared, since the channel has not seen it."""
    assert interaction.message
    changes = await subject.services.store.what_ifs.made_in(interaction.message.id)
    text = "\n".join(changes)
    while len(text) > _ROOM_FOR_CHANGES:
        changes = changes[1:]
        text = "\n".join(["-# What if: more changes than there is room to name", *changes])
    return subject.text([Prose(text)])


def offered(subject: Subject) -> list[str]:
    """Lists the panels that will work for this position in this place, the most wanted first."""
    may_help = not subject.disclosure.withheld and not subject.position.finished
    return [
        word
        for word, panel in PANELS.items()
        if (may_help or not panel.gives_help) and panel.is_offered(subject)
    ]


def links(subject: Subject, *panels: str, kind: type[ShowPanel] = ShowPanel) -> list[Link]:
    return [kind.of(subject, panel).link(PANELS[panel].label) for panel in panels]


def main_row(subject: Subject, *, has_verdict: bool = True, kind: type[ShowPanel] = ShowPanel) -> list[Link]:
    """Returns the two most wanted buttons, and More."""
    panels = [panel for panel in offered(subject) if panel != "reveal"]
    if "what-if" not in panels:
        return links(subject, *panels, kind=kind)
    first = "engine" if subject.can_be_judged and not has_verdict else panels[0]
    # A button's ID does not carry the doubt, so only the first reply can offer to swap sides.
    second = "swap" if subject.position.turn_in_doubt else "what-if"
    return links(subject, first, second, "more", kind=kind)


def reveal_row(subject: Subject) -> list[Link]:
    return [ShowPanel.of(subject, "reveal").link("Reveal", ButtonStyle.primary), *main_row(subject)[1:]]
