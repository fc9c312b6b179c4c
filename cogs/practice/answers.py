"""Asks a puzzle's question, and takes a member's answer."""

import sqlite3
from contextlib import suppress
from dataclasses import replace

import discord
from discord import ButtonStyle
from discord.ui import TextInput

from pippish.backgammon.typed.notation import read_pip_count
from pippish.bot.errors import RefusalError
from pippish.bot.models.puzzles import Answer, ServedPuzzle
from pippish.bot.models.sets import PuzzleSet
from pippish.bot.place import NO_SERVER
from pippish.bot.store.puzzles import Outcome
from pippish.render.words.markdown import markdown

from ..shared.boards import board_picture
from ..shared.button import Button, Link
from ..shared.errors import guarded
from ..shared.feature import now, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, deliver, open_form
from ..shared.subject import Subject
from .results import PUZZLE_GONE, find_puzzle, result_card, set_of
from .wording import open_status, question_blocks

_REFUSALS = {
    Outcome.SPENT: "You have already answered this puzzle, and that answer was deleted.",
    Outcome.CLOSED: "This puzzle has closed.",
    Outcome.GONE: PUZZLE_GONE,
}


def answer_buttons(served: ServedPuzzle) -> list[Link]:
    if served.puzzle.is_typed:
        return [TypeCount(served.id).link("Type the count", ButtonStyle.primary)]
    choices = enumerate(served.puzzle.choices)
    return [Choose(served.id, index).link(choice.label, ButtonStyle.primary) for index, choice in choices]


async def question_card(subject: Subject, served: ServedPuzzle, played: PuzzleSet | None = None) -> Card:
    if not played:
        status = open_status(served, answers=0)
    elif played.answered:
        status = f"{len(played.answered) + 1} of {played.size} · {played.right} right"
    else:
        status = f"1 of {played.size}"
    board = await board_picture(subject, show_pips=served.show_pips)
    return Card(markdown(question_blocks(served, status)), board, answer_buttons(served))


class Choose(Button, word="answer"):
    puzzle: int
    choice: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        answer = Answer(self.choice, now())
        await acknowledge_in_place(interaction)
        served = await find_puzzle(interaction, self.puzzle)
        await deliver(interaction, await _take_answer(interaction, served, answer))


class TypeCount(Button, word="count"):
    puzzle: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await open_form(interaction, CountForm(self.puzzle))


class CountForm(discord.ui.Modal, title="Count the pips"):
    count: TextInput[discord.ui.Modal] = TextInput(label="Pips", max_length=12)

    def __init__(self, puzzle: int) -> None:
        super().__init__(timeout=600)
        self._puzzle = puzzle

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        typed_at = now()
        await acknowledge_in_place(interaction)
        typed, served = read_pip_count(self.count.value), await find_puzzle(interaction, self._puzzle)
        answer = Answer(served.puzzle.choice_for(typed), typed_at, typed)
        await deliver(interaction, await _take_answer(interaction, served, answer))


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
    played = await set_of(interaction, served)
    if played and played.passes:
        with suppress(sqlite3.Error):
            await store.sets.note_pass(played)
    card = await result_card(interaction, served, played)
    if outcome is Outcome.ALREADY_ANSWERED:
        return replace(card, text=f"Your first answer stands.\n{card.text}")
    return card
