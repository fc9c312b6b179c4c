"""Steps through a reviewed match, in private."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import TextInput

from pippish.backgammon.matches.replay import EITHER_PLAYER, ErrorFilter, Step, nearest_step, steps_of
from pippish.backgammon.position import Colour
from pippish.bot.errors import RefusalError
from pippish.bot.matches import library
from pippish.render.words import review as words
from pippish.render.words.blocks import Line
from pippish.render.words.markdown import markdown

from ..positions.buttons import main_row
from ..shared.boards import board_picture
from ..shared.button import Button, Link, chosen
from ..shared.errors import guarded
from ..shared.fields import Field, optional_field
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, open_form, shared_by
from ..shared.spoilers import as_lines
from ..shared.subject import Subject
from .pages import PagePanel
from .view import ReviewView

_FILTER_NAMES = {
    ErrorFilter.ERROR: "error",
    ErrorFilter.CUBE_ERROR: "cube error",
    ErrorFilter.BLUNDER: "blunder",
}


class Replay(NamedTuple):
    view: ReviewView
    steps: list[Step]  # Those that are withheld have no grade.

    @classmethod
    async def by(cls, interaction: discord.Interaction, review: int) -> "Replay":
        view = await ReviewView.by(interaction, review)
        match = await library.match_in(view.context, view.stored)
        steps = steps_of(match, view.shown)
        if not steps:
            raise RefusalError("I no longer have that match's moves. Post the file again.")
        return cls(view, steps)

    def step(self, number: int) -> Step:
        return self.steps[min(number, len(self.steps) - 1)]

    async def subject(self, step: Step) -> Subject:
        view = self.view
        if step.error:
            subject = await view.subject(step.error)
        else:
            subject = await Subject.at(
                view.context, step.turn.position, spoilered=view.stored.spoilered, plays=step.turn.plays
            )
        at_bottom = Colour.BLACK if await view.members_seat() else Colour.WHITE
        return replace(subject, players=view.whole.heading.players, at_bottom=at_bottom)

    async def page(self, number: int, subject: Subject) -> Card:
        step, place = self.step(number), f"step {number + 1} of {len(self.steps)}"
        if withheld := subject.disclosure.withheld:
            return Card(markdown([Line(withheld.sentence)]), await board_picture(subject))
        if step.error:
            card = await self.view.page(step.error, subject, place)
        else:
            text = as_lines(subject, words.step_page(self.view.whole.heading, step, place))
            card = Card(text, await board_picture(subject, play=step.turn.play), main_row(subject))
        return card.with_notes(
            as_lines(subject, [words.luck_note(step.luck)]) if step.luck is not None else ""
        )


class OpenReplay(Button, word="replay"):
    """Opens the replay in a new message. `player` and `error_filter` say which errors its Next button stops at."""

    review: int
    step: int
    player: int
    error_filter: ErrorFilter

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await self.show(interaction, await Replay.by(interaction, self.review))

    async def show(self, interaction: discord.Interaction, replay: Replay) -> None:
        subject = replace(
            await replay.subject(replay.step(self.step)), origin=StepPanel(*self.at(self.step), "more")
        )
        card = await replay.page(self.step, subject)
        await deliver(interaction, replace(card, menus=[self._menu(replay)], second_row=self._row(replay)))

    def at(self, step: int) -> tuple[int, int, int, ErrorFilter]:
        return self.review, step, self.player, self.error_filter

    def _row(self, replay: Replay) -> list[Link]:
        """A button with nowhere to go is disabled, and not left out, so that the others keep their places."""
        found = [
            number for number, step in enumerate(replay.steps) if self.error_filter.is_in(step, self.player)
        ]
        later = [number for number in found if number > self.step]
        error = (later or found or [self.step])[0]
        skip = f"{'Next' if later else 'First'} {_FILTER_NAMES[self.error_filter]}"
        return [
            TurnToStep(*self.at(self.step - 1)).link("Previous", disabled=not self.step),
            TurnToStep(*self.at(self.step + 1)).link(
                "Next", ButtonStyle.success, disabled=self.step + 1 >= len(replay.steps)
            ),
            SkipToStep(*self.at(error)).link(skip, ButtonStyle.primary, disabled=error == self.step),
            AskForMove(*self.at(self.step)).link("Go to"),
            ShareStep(*self.at(self.step)).link("Share"),
        ]

    def _menu(self, replay: Replay) -> Link:
        whose = {EITHER_PLAYER: "All"} | {
            player: f"{name}'s" for player, name in replay.view.labels().items()
        }
        options = []
        for player, error_filter in product(whose, ErrorFilter):
            count = sum(error_filter.is_in(step, player) for step in replay.steps)
            label, is_chosen = (
                f"{whose[player]} {_FILTER_NAMES[error_filter]}s",
                (player, error_filter) == (self.player, self.error_filter),
            )
            options.append(
                SelectOption(label=f"{label} ({count})", value=f"{player} {error_filter}", default=is_chosen)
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
        player, error_filter = chosen(interaction).split()
        narrowed = replace(self, player=int(player), error_filter=ErrorFilter(error_filter))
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
        subject = replace(await replay.subject(replay.step(self.step)), hidden=replay.view.stored.spoilered)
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
