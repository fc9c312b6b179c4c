"""The forms that change a position: What if, and Try a play."""

import sqlite3
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ui import TextInput

from pippish.backgammon.position import Position
from pippish.backgammon.typed.what_if import Change
from pippish.bot.settings import Replies
from pippish.render.words.markdown import markdown
from pippish.render.words.what_if import change_note

from ..shared.errors import guarded
from ..shared.feature import now
from ..shared.fields import Field, optional_field
from ..shared.responses import deliver
from ..shared.subject import Subject
from .buttons import PanelButton, links, share_link
from .editor import edit_card
from .reply import what_if_card


class ChangeForm(discord.ui.Modal):
    def __init__(self, button: PanelButton) -> None:
        super().__init__(timeout=600)
        self._button = button

    def change(self, position: Position) -> Change:
        raise NotImplementedError

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        await self._button.acknowledge(interaction)
        before = await self._button.subject(interaction)
        if (change := self.change(before.position)) == Change():
            await deliver(interaction, await edit_card(before))
            return
        what_if = await before.context.analyst.apply(change, before.position, before.context.requester)
        plays = what_if.plays_with(before.plays)
        after = await Subject.at(before.context, what_if.after, spoilered=before.spoilered, plays=plays)
        card = await what_if_card(after, what_if, Replies.OPEN)
        if not after.disclosure.withheld:
            card = replace(card, buttons=[*card.buttons, share_link(after, "reveal")])
        way_back = [before.origin.back()] if before.origin else []
        may_edit = not after.disclosure.withheld and not after.position.finished
        card = replace(card, second_row=[*way_back, *links(after, "board")] if may_edit else way_back)
        message = await deliver(interaction, card)
        if what_if.after != what_if.before:
            with suppress(sqlite3.Error):  # Only Share needs this, and the answer must not be lost for it.
                await before.context.store.what_ifs.add(
                    before.context.place, message.id, markdown([change_note(what_if)]), now()
                )


class PlayForm(ChangeForm, title="Try a play"):
    play: Field = TextInput(label="Your play", placeholder="13/7 8/7", max_length=60)

    def change(self, position: Position) -> Change:
        return Change().with_play(self.play.value, position, is_made=False)


class WhatIfForm(ChangeForm, title="What if (submit it blank to tap a board)"):
    dice = optional_field("Dice", "65, or none")
    score = optional_field("Score: points needed, the roller's first", "3a5a, 1a4a crawford, or money")
    cube = optional_field("Cube", "centred, white 2, or black 4")
    play = optional_field("Make a play; the other side is then on roll", "13/7 8/7")
    checkers = optional_field("Move, add or take off, by each side's points", "white 6/5, black -6 +1")

    def change(self, position: Position) -> Change:
        typed = [
            field.value.strip() for field in (self.checkers, self.score, self.cube, self.dice, self.play)
        ]
        checkers, score, cube, dice, play = typed
        change = Change.typed(position, checkers=checkers, score=score, cube=cube, dice=dice)
        return change.with_play(play, position, is_made=True) if play else change
