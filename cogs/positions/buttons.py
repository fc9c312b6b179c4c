"""The buttons under a position. Which ones it gets depends on its question, and never on its answer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

import discord
from discord import ButtonStyle

from pippish.backgammon import Position
from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.ids.play_code import position_code, read_position_code
from pippish.bot.errors import RefusalError, StoppedError
from pippish.render.words.blocks import Prose

from ..shared.boards import board_picture
from ..shared.button import Button, Link
from ..shared.feature import context_of
from ..shared.message import Card
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, open_form, shared_by
from ..shared.spoilers import as_lines
from ..shared.subject import Subject

_ROOM_FOR_CHANGES = 700  # Characters.


class Panel(NamedTuple):
    """One thing that can be seen of a position. `panels.py` declares most, and other features add theirs."""

    label: str
    is_offered: Callable[[Subject], object]  # It says whether More lists the panel.
    show: Callable[[Subject], Awaitable[Card]] | None = None
    brief: Callable[[Subject], Awaitable[Card]] | None = None  # A spoken question gets this under spoilers.
    press: Callable[["PanelButton", discord.Interaction], Awaitable[None]] | None = (
        None  # It replaces the usual press.
    )
    form: Callable[["PanelButton"], discord.ui.Modal] | None = None  # A panel has this or `show`.
    gives_help: bool = True  # It says more than the board does, so it may be withheld.
    spans_the_dice: bool = False  # It would give away a puzzle that differs only in its dice.
    leads_back: bool = True  # It gets buttons back to the answer, unless it is one or has its own.
    may_be_shared: bool = True
    doing: str | None = None  # The engine makes this panel as a long job, whose progress bar has this name.
    about: Callable[[Position], Position] = lambda position: position


PANELS: dict[str, Panel] = {}
"""The keys are the words in the buttons' IDs, which have room for seven letters."""


class PanelButton:
    """What a button does to show a panel in private, in place of the last one, wherever it gets its subject."""

    panel: str

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)

    async def find_subject(self, interaction: discord.Interaction) -> Subject:
        raise NotImplementedError

    async def subject(self, interaction: discord.Interaction) -> Subject:
        subject = await self.find_subject(interaction)
        if PANELS[self.panel].gives_help:
            subject.require_open()
        if PANELS[self.panel].spans_the_dice and (withheld := subject.disclosure.withheld_at_other_dice):
            raise RefusalError(withheld.sentence)
        return subject

    async def pressed(self, interaction: discord.Interaction) -> None:
        panel = PANELS[self.panel]
        if panel.press:
            await panel.press(self, interaction)
            return
        if panel.form:  # A form must open at once, so only its answer is checked.
            await open_form(interaction, panel.form(self))
            return
        await self.acknowledge(interaction)
        subject = await self.subject(interaction)
        try:
            card = await _show(interaction, panel, subject)
        except StoppedError:
            await deliver(interaction, Card("That was cancelled.", buttons=_way_back(subject)))
            return
        buttons = list(card.buttons)
        if panel.leads_back:
            buttons += _way_back(subject)
        if panel.may_be_shared:
            buttons.append(share_link(subject, self.panel))
        await deliver(interaction, replace(card, buttons=buttons))

    async def share(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        subject = await self.subject(interaction)
        subject = replace(subject, hidden=subject.spoilered, origin=None)  # Others may not see its origin.
        card = await _show(interaction, PANELS[self.panel], subject)
        card = replace(card, picture=card.picture or await board_picture(subject), buttons=main_row(subject))
        await deliver(
            interaction, card.with_notes(await _changes_made(interaction, subject), shared_by(interaction))
        )


class ShowPanel(PanelButton, Button, word=""):
    panel: str
    spoilered: int
    code: str  # This is the position and its named plays.

    def __post_init__(self) -> None:
        if self.panel not in PANELS:
            raise ValueError("There is no such panel.")

    @classmethod
    def of(cls, subject: Subject, panel: str) -> Self:
        return cls(panel, int(subject.spoilered), position_code(subject.position, subject.plays))

    async def find_subject(self, interaction: discord.Interaction) -> Subject:
        position, plays = read_position_code(self.code)
        context = context_of(interaction)
        position = PANELS[self.panel].about(position)
        return await Subject.at(context, position, spoilered=bool(self.spoilered), plays=plays)


class OpenPanel(ShowPanel, word="open"):
    """Shows a panel in a new private message, so that the page that it is on stays."""

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)


class SharePanel(ShowPanel, word="share"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await self.share(interaction)


async def _show(interaction: discord.Interaction, panel: Panel, subject: Subject) -> Card:
    show = panel.show
    assert show
    if not panel.doing or not evaluator_for(subject.position).is_engine:
        return await show(subject)
    return await with_progress(
        interaction, panel.doing, lambda progress: show(subject.in_a_long_job(progress))
    )


async def _changes_made(interaction: discord.Interaction, subject: Subject) -> str:
    """Names what What if has changed in the message that is being shared, since the channel has not seen it."""
    assert interaction.message
    changes = await subject.context.store.what_ifs.made_in(interaction.message.id)
    text = "\n".join(changes)
    while len(text) > _ROOM_FOR_CHANGES:
        changes = changes[1:]
        text = "\n".join(["-# What if: more changes than there is room to name", *changes])
    return as_lines(subject, [Prose(text)])


def offered(subject: Subject) -> list[str]:
    """Lists the panels that will work for this position in this place, the most wanted first."""
    may_help = not subject.disclosure.withheld and not subject.position.finished
    return [
        word
        for word, panel in PANELS.items()
        if (may_help or not panel.gives_help) and panel.is_offered(subject)
    ]


def links(subject: Subject, *panels: str) -> list[Link]:
    to_panel = subject.origin.to_panel if subject.origin else partial(ShowPanel.of, subject)
    return [to_panel(panel).link(PANELS[panel].label) for panel in panels]


def share_link(subject: Subject, panel: str) -> Link:
    button = subject.origin.to_share(panel) if subject.origin else SharePanel.of(subject, panel)
    return button.link("Share")


def _way_back(subject: Subject) -> list[Link]:
    if subject.origin:
        return [subject.origin.back(), *links(subject, "more")]
    return links(subject, "reveal", "more") if "reveal" in offered(subject) else links(subject, "more")


def main_row(subject: Subject, *, has_verdict: bool = True) -> list[Link]:
    """Returns the two most wanted buttons, and More."""
    panels = [panel for panel in offered(subject) if panel != "reveal"]
    if "what-if" not in panels:
        return links(subject, *panels)
    first = "engine" if subject.can_be_judged and not has_verdict else panels[0]
    # A button's ID does not carry the doubt, so only the first reply can offer to swap sides.
    second = "swap" if subject.position.turn_in_doubt else "what-if"
    return links(subject, first, second, "more")


def reveal_row(subject: Subject, panel: str = "reveal") -> list[Link]:
    return [ShowPanel.of(subject, panel).link("Reveal", ButtonStyle.primary), *main_row(subject)[1:]]
