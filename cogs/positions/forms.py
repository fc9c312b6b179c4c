"""The forms that change a position: What if, and Try a play."""

from dataclasses import replace
from functools import partial

import discord
from discord.ui import TextInput

from pippish.backgammon import PositionError
from pippish.backgammon.typed.what_if import Change
from pippish.bot.settings import Replies

from ..shared.custom_ids import PanelId, PanelName
from ..shared.errors import guarded
from ..shared.feature import place_of, services_of
from ..shared.responses import acknowledge_panel, deliver
from ..shared.subject import Subject
from .reply import what_if_card
from .rows import share_link

Field = TextInput[discord.ui.Modal]


class ChangeForm(discord.ui.Modal):
    def __init__(self, asked: PanelId) -> None:
        super().__init__(timeout=600)
        self._asked = asked

    def change(self) -> Change:
        raise NotImplementedError

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        await acknowledge_panel(interaction)
        services, place = services_of(interaction), place_of(interaction)
        before = await Subject.at(services, place, self._asked.position)
        before.require_open()
        what_if = await services.threads.run(
            partial(self.change().applied_to, before.position), before.requester
        )
        after = await Subject.at(services, place, what_if.after, spoilered=self._asked.spoilered)
        card = await what_if_card(after, place, what_if, Replies.OPEN)
        if not what_if.tried:  # Share's ID has no room for a play.
            share = share_link(PanelId(PanelName.REVEAL, what_if.after, self._asked.spoilered))
            card = replace(card, buttons=[*card.buttons, share])
        await deliver(interaction, card)


class PlayForm(ChangeForm, title="Try a play"):
    play: Field = TextInput(label="Your play", placeholder="13/7 8/7", max_length=60)

    def change(self) -> Change:
        return Change(play=self.play.value, makes_play=False)


def _optional(label: str, example: str) -> Field:
    return TextInput(label=label, placeholder=example, required=False, max_length=100)


class WhatIfForm(ChangeForm, title="What if"):
    dice = _optional("Dice", "65, or none")
    score = _optional("Score: points needed, the roller's first", "3a5a, 1a4a crawford, or money")
    cube = _optional("Cube", "centred, white 2, or black 4")
    play = _optional("Make a play; the other side is then on roll", "13/7 8/7")
    checkers = _optional("Move, add or take off, by each side's points", "white 6/5, black -6 +1")

    def change(self) -> Change:
        typed = [
            field.value.strip() for field in (self.checkers, self.score, self.cube, self.dice, self.play)
        ]
        if not any(typed):
            raise PositionError("Fill in at least one change.")
        checkers, score, cube, dice, play = typed
        return Change(checkers, score, cube, dice, play)


FORMS: dict[PanelName, type[ChangeForm]] = {PanelName.TRY_A_PLAY: PlayForm, PanelName.WHAT_IF: WhatIfForm}
