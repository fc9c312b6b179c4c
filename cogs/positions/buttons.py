"""The buttons under a position. Each carries the position in its ID, so it outlives a restart."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Self

import discord

from pippish.backgammon import Position
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.position import Owner
from pippish.bot.disclosure import what_may_be_shown

from ..shared.errors import guarded, require_open
from ..shared.feature import place_of, services_of
from ..shared.message import Button, Card, acknowledge, deliver
from . import panels as views
from .panels import Subject
from .typed_play import PlayForm


class Panel(NamedTuple):
    label: str
    view: Callable[[Subject], Card] | None  # None where it takes more than a worker thread.
    gives_help: bool = True  # Whether it says more than the board does.


# The keys are in the IDs of buttons already posted, so they must never change.
PANELS = {
    "reveal": Panel("Reveal", views.reveal),
    "working": Panel("Working", views.working),
    "play": Panel("Best play", views.best_play),
    "rolls": Panel("Rolls", views.rolls),
    "scores": Panel("Scores", views.scores),
    "swap": Panel("Swap sides", views.reveal),
    "compare": Panel("Compare methods", views.compare),
    "shots": Panel("Shots", views.shots),
    "engine": Panel("Engine", None),
    "try": Panel("Try a play", None),
    "ids": Panel("IDs", views.ids, gives_help=False),
    "flip": Panel("Flip", views.flip, gives_help=False),
}
BOARD_PANELS = ["flip", "ids"]


def panels_for(position: Position) -> list[str]:
    """The helpful panels, most wanted first. They depend on the question, and never on its answer."""
    question = question_of(position)
    swap = ["swap"] * (position.offer is not None and position.owner is Owner.CENTRE)
    if question is Question.FINISHED:
        return []
    if position.contact:
        return ["engine", *swap, "shots", *["try"] * (question is Question.PLAY)]
    if question is Question.PLAY:
        return ["play", "try", "working"]
    return ["working", *swap, *["compare"] * (question is not Question.NO_CUBE), "rolls", "scores"]


class PanelButton(
    Button, template=r"pippish:(?P<share>share:)?(?P<panel>[a-z]+):(?P<spoilered>[01]):(?P<xgid>.{26}:.+)"
):
    def __init__(
        self, panel: str, position: Position, *, spoilered: bool = False, share: bool = False
    ) -> None:
        self.panel, self.position, self.spoilered, self.share = panel, position, spoilered, share
        xgid = position.to_xgid().removeprefix("XGID=")
        super().__init__(
            discord.ui.Button(
                label="Share" if share else PANELS[panel].label,
                style=discord.ButtonStyle.primary
                if panel == "reveal" and not share
                else discord.ButtonStyle.secondary,
                custom_id=f"pippish:{'share:' * share}{panel}:{spoilered:d}:{xgid}",
            )
        )

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        position = Position.from_xgid(match["xgid"])
        return cls(match["panel"], position, spoilered=match["spoilered"] == "1", share=bool(match["share"]))

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        if self.panel == "try":  # A form must be the first response. Its answer is checked like any other.
            await interaction.response.send_modal(PlayForm(self.position))
            return
        if self.panel == "swap":  # The same double, read as made by the other player.
            self.panel, self.position = "reveal", replace(self.position.turned(), offer=self.position.offer)
        await acknowledge(interaction, private=not self.share)
        services, place, panel = services_of(interaction), place_of(interaction), PANELS[self.panel]
        showing = await (require_open if panel.gives_help else what_may_be_shown)(
            services, place, self.position
        )
        subject = Subject(self.position, showing, self.spoilered)
        view = panel.view or partial(
            views.in_depth, analysis=await services.engine.analyse(self.position, server=place.server)
        )
        card = await services.workers.run(partial(view, subject), server=place.server)
        more = buttons(subject, panels_for(self.position)) if self.panel == "reveal" else []
        if self.share:
            await deliver(
                interaction, replace(card, buttons=more), notes=[f"-# Shared by {interaction.user.mention}"]
            )
        else:
            await deliver(interaction, replace(card, buttons=[*more, share_button(subject, self.panel)]))


def buttons(subject: Subject, panels: list[str]) -> list[Button]:
    return [PanelButton(panel, subject.position, spoilered=subject.spoilered) for panel in panels]


def share_button(subject: Subject, panel: str) -> Button:
    return PanelButton(panel, subject.position, spoilered=subject.spoilered, share=True)
