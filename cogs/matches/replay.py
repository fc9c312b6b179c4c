"""Steps through a reviewed match, in private."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import TextInput

from pippish.backgammon.matches.replay import EITHER_PLAYER, Sought, Step, nearest_step, steps_of
from pippish.bot.errors import RefusalError
from pippish.bot.reviews import library
from pippish.render.words import review as words
from pippish.render.words.blocks import Line
from pippish.render.words.markdown import markdown

from ..positions.buttons import main_row
from ..shared.button import Button, Link, chosen
from ..shared.errors import guarded
from ..shared.fields import Field, optional_field
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, open_form, shared_by
from ..shared.subject import Subject
from .opened import Opened
from .pages import PagePanel

_SOUGHT_NAMES = {Sought.ERROR: "error", Sought.CUBE_ERROR: "cube error", Sought.BLUNDER: "blunder"}


class Replay(NamedTuple):
    opened: Opened
    steps: list[Step]  # Those that are withheld have no grade.

    @classmethod
    async def by(cls, interaction: discord.Interaction, review: int) -> "Replay":
        opened = await Opened.by(interaction, review)
        match = await library.match_in(opened.services, opened.place, opened.stored)
        steps = steps_of(match, opened.shown)
        if not steps:
            raise RefusalError("I no longer have that match's moves. Post the file again.")
        return cls(opened, steps)

    def step(self, number: int) -> Step:
        return self.steps[min(number, len(self.steps) - 1)]

    async def subject(self, step: Step) -> Subject:
        opened = self.opened
        if step.error:
            return await opened.subject(step.error)
        subject = await Subject.at(
            opened.services,
            opened.place,
            step.turn.position,
            spoilered=opened.stored.spoilered,
            plays=step.turn.plays,
        )
        return replace(subject, players=opened.whole.heading.players)

    async def page(self, number: int, subject: Subject) -> Card:
        step, place = self.step(number), f"step {number + 1} of {len(self.steps)}"
        if withheld := subject.disclosure.withheld:
            return Card(markdown([Line(withheld.sentence)]), await subject.board())
        if step.error:
            card = await self.opened.page(step.error, subject, place)
        else:
            text = subject.text(words.step_page(self.opened.whole.heading, step, place))
            card = Card(text, await subject.board(play=step.turn.play), main_row(subject))
        return card.with_notes(subject.text([words.luck_note(step.luck)]) if step.luck is not None else "")


class OpenReplay(Button, word="replay"):
    """Opens the replay in a new message. `player` and `sought` say which errors its Next button stops at."""

    review: int
    step: int
    player: int
    sought: Sought

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await self.show(interaction, await Replay.by(interaction, self.review))

    async def show(self, interaction: discord.Interaction, replay: Replay) -> None:
        subject = replace(
            await replay.subject(replay.step(self.step)), origin=StepPanel(*self.at(self.step), "more")
        )
        card = await replay.page(self.step, subject)
        await deliver(interaction, replace(card, menus=[self._menu(replay)], second_row=self._row(replay)))

    def at(self, step: int) -> tuple[int, int, int, Sought]:
        return self.review, step, self.player, self.sought

    def _row(self, replay: Replay) -> list[Link]:
        row = []
        if self.step:
            row.append(TurnToStep(*self.at(self.step - 1)).link("Previous"))
        if self.step + 1 < len(replay.steps):
            row.append(TurnToStep(*self.at(self.step + 1)).link("Next", ButtonStyle.success))
        found = [number for number, step in enumerate(replay.steps) if self.sought.is_in(step, self.player)]
        if later := [number for number in found if number > self.step]:
            row.append(
                SkipToStep(*self.at(later[0])).link(f"Next {_SOUGHT_NAMES[self.sought]}", ButtonStyle.primary)
            )
        elif found and found[0] != self.step:
            row.append(SkipToStep(*self.at(found[0])).link(f"First {_SOUGHT_NAMES[self.sought]}"))
        return [
            *row,
            AskForMove(*self.at(self.step)).link("Go to"),
            ShareStep(*self.at(self.step)).link("Share"),
        ]

    def _menu(self, replay: Replay) -> Link:
        whose = {EITHER_PLAYER: "All"} | {
            player: f"{name}'s" for player, name in replay.opened.labels().items()
        }
        options = []
        for player, sought in product(whose, Sought):
            count = sum(sought.is_in(step, player) for step in replay.steps)
            label, is_chosen = (
                f"{whose[player]} {_SOUGHT_NAMES[sought]}s",
                (player, sought) == (self.player, self.sought),
            )
            options.append(
                SelectOption(label=f"{label} ({count})", value=f"{player} {sought}", default=is_chosen)
            )
        return NarrowErrors(*self.at(self.step)).menu("Stop at which errors?", options)


class TurnToStep(OpenReplay, word="step"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await self.show(interaction, await Replay.by(interaction, self.review))


class SkipToStep(TurnToStep, word="skip-to"):
    """It has a word of its own, because the next error may also be the next step."""


class NarrowErrors(OpenReplay, word="narrow"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        player, sought = chosen(interaction).split()
        narrowed = replace(self, player=int(player), sought=Sought(sought))
        await narrowed.show(interaction, await Replay.by(interaction, self.review))


class AskForMove(OpenReplay, word="go-to"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await open_form(interaction, MoveForm(self))


class MoveForm(discord.ui.Modal, title="Go to"):
    game: Field = TextInput(label="Game", placeholder="3", max_length=4)
    move = optional_field("Move, counting both players' rolls", "14")

    def __init__(self, button: OpenReplay) -> None:
        super().__init__(timeout=600)
        self._button = button

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        typed = self.game.value.strip(), self.move.value.strip() or "1"
        if not all(text.isdecimal() for text in typed):
            raise RefusalError("Give the game and the move as numbers.")
        await acknowledge_in_place(interaction)
        replay = await Replay.by(interaction, self._button.review)
        if (step := nearest_step(replay.steps, *map(int, typed))) is None:
            first, last = replay.steps[0].turn.game, replay.steps[-1].turn.game
            raise RefusalError(
                f"I have no moves from game {int(typed[0])}. This match has games {first} to {last}."
            )
        await replace(self._button, step=step).show(interaction, replay)


class ShareStep(OpenReplay, word="share-step"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        replay = await Replay.by(interaction, self.review)
        subject = replace(await replay.subject(replay.step(self.step)), hidden=replay.opened.stored.spoilered)
        await deliver(interaction, (await replay.page(self.step, subject)).with_notes(shared_by(interaction)))


class StepPanel(PagePanel, OpenReplay, word="step-panel"):
    """Shows a panel in place of a step's page. It is also the origin of the panels that follow."""

    panel: str

    async def find_subject(self, interaction: discord.Interaction) -> Subject:
        replay = await Replay.by(interaction, self.review)
        return replace(await replay.subject(replay.step(self.step)), origin=self)

    def to_panel(self, panel: str) -> Button:
        return StepPanel(*self.at(self.step), panel)

    def to_share(self, panel: str) -> Button:
        return ShareStepPanel(*self.at(self.step), panel)

    def back(self) -> Link:
        return TurnToStep(*self.at(self.step)).link("Back")


class ShareStepPanel(StepPanel, word="share-step-panel"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await self.share(interaction)
