"""Takes a member's answer, and shows how it was marked."""

import sqlite3
from contextlib import suppress
from dataclasses import replace

import discord
from discord import ButtonStyle
from discord.ui import TextInput

from pippish.backgammon.typed.notation import read_pip_count
from pippish.bot.errors import RefusalError
from pippish.bot.place import NO_SERVER
from pippish.bot.quizzes.puzzle_set import PuzzleSet
from pippish.bot.settings import Replies
from pippish.bot.store.puzzles import Outcome
from pippish.bot.store.records import Answer, Mode, ServedPuzzle, Stage
from pippish.render.words.blocks import Bold, Line
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import named

from ..positions.reply import answer_card
from ..shared.button import Button, Link
from ..shared.custom_ids import AnswerId, CountId, ExploreId, NextId, ResultId, StepsId
from ..shared.errors import guarded
from ..shared.feature import now, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, open_form
from ..shared.subject import Subject
from .cards import onward, result_card, subject_of, working_card

_REFUSALS = {
    Outcome.SPENT: "You have already answered this puzzle, and that answer was deleted.",
    Outcome.CLOSED: "This puzzle has closed.",
    Outcome.GONE: "I no longer have that puzzle. `/quiz` will give you a new one.",
}


class AnswerButton(Button, template=AnswerId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        clicked, clicked_at = AnswerId.read(self.custom_id), now()
        await acknowledge_in_place(interaction)
        served = await _puzzle(interaction, clicked.puzzle)
        card = await _take_answer(interaction, served, Answer(clicked.choice, clicked_at))
        if clicked.drill and not served.set_id:
            card = replace(
                card, buttons=[Link(NextId(clicked.drill), "Next", ButtonStyle.success), *card.buttons]
            )
        await deliver(interaction, card)


class CountButton(Button, template=CountId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await open_form(interaction, CountForm(CountId.read(self.custom_id).puzzle))


class CountForm(discord.ui.Modal, title="Count the pips"):
    count: TextInput[discord.ui.Modal] = TextInput(label="Pips", max_length=12)

    def __init__(self, puzzle: int) -> None:
        super().__init__(timeout=600)
        self._puzzle = puzzle

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        typed_at = now()
        await acknowledge_in_place(interaction)
        typed, served = read_pip_count(self.count.value), await _puzzle(interaction, self._puzzle)
        answer = Answer(served.puzzle.choice_for(typed), typed_at, typed)
        await deliver(interaction, await _take_answer(interaction, served, answer))


class ResultButton(Button, template=ResultId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        served = await _puzzle(interaction, ResultId.read(self.custom_id).puzzle)
        await deliver(interaction, await _result(interaction, served))


class StepsButton(Button, template=StepsId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        subject, served = await _answered(interaction, StepsId.read(self.custom_id).puzzle)
        await deliver(interaction, await working_card(subject, served, await _set_of(interaction, served)))


class ExploreButton(Button, template=ExploreId.PATTERN):
    """The position's own answer and buttons. They get a new message, so that the set keeps its place."""

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        subject, _ = await _answered(interaction, ExploreId.read(self.custom_id).puzzle)
        await deliver(interaction, await answer_card(subject, Replies.OPEN))


async def _take_answer(interaction: discord.Interaction, served: ServedPuzzle, answer: Answer) -> Card:
    store, member = services_of(interaction).store, interaction.user
    outcome = await store.puzzles.answer(
        served.server, served.id, member.id, answer.choice, answer.answered_at, typed=answer.typed
    )
    if outcome in _REFUSALS:
        raise RefusalError(_REFUSALS[outcome])
    if served.server != NO_SERVER:
        with suppress(sqlite3.Error):  # The answer is saved, and that is what the member must hear.
            await store.members.note_name(served.server, member.id, member.display_name)
    card = await _result(interaction, served)
    if outcome is Outcome.ALREADY_ANSWERED:
        return replace(card, text=f"Your first answer stands.\n{card.text}")
    return card


async def _result(interaction: discord.Interaction, served: ServedPuzzle) -> Card:
    answer = await _answer_of(interaction, served)
    chosen = named(served.puzzle, served.puzzle.choices[answer.choice])
    given = Bold(chosen if answer.typed is None else str(answer.typed))
    if served.mode is Mode.DAILY and served.stage is Stage.OPEN:
        marked = f"It is marked when the puzzle closes, <t:{served.closes_at:.0f}:R>."
        return Card(markdown([Line(("🔒 ", given, f" is locked in. {marked}"))]))
    subject = await subject_of(services_of(interaction), place_of(interaction), served)
    played = await _set_of(interaction, served)
    if withheld := subject.disclosure.withheld:
        return Card(
            markdown([Line(("🔒 ", given, f" is recorded. {withheld.sentence}"))]), buttons=onward(played)
        )
    return await result_card(subject, served, answer, played)


async def _answered(interaction: discord.Interaction, puzzle: int) -> tuple[Subject, ServedPuzzle]:
    """Raises RefusalError unless this member has answered it, and may see its solution here."""
    served = await _puzzle(interaction, puzzle)
    await _answer_of(interaction, served)
    subject = await subject_of(services_of(interaction), place_of(interaction), served)
    subject.require_open()
    return subject, served


async def _puzzle(interaction: discord.Interaction, puzzle: int) -> ServedPuzzle:
    if served := await services_of(interaction).store.puzzles.get(place_of(interaction).server, puzzle):
        return served
    raise RefusalError(_REFUSALS[Outcome.GONE])


async def _answer_of(interaction: discord.Interaction, served: ServedPuzzle) -> Answer:
    if answer := await services_of(interaction).store.puzzles.answer_of(served.id, interaction.user.id):
        return answer
    raise RefusalError("I have no answer from you to that puzzle.")


async def _set_of(interaction: discord.Interaction, served: ServedPuzzle) -> PuzzleSet | None:
    if not served.set_id:
        return None
    return await services_of(interaction).store.sets.get(served.server, interaction.user.id, served.set_id)
