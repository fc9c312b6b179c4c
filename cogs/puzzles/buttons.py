"""The buttons that answer a puzzle, and the cards that carry them."""

import sqlite3
from contextlib import suppress

import discord
from discord import ButtonStyle

from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import RefusalError
from pippish.bot.place import NO_SERVER, Place
from pippish.bot.quizzes.drill import Drill
from pippish.bot.quizzes.selection import next_for_member
from pippish.bot.services import Services
from pippish.bot.store.puzzles import Outcome
from pippish.bot.store.records import ServedPuzzle
from pippish.bot.work.queue import Lane

from ..positions.rows import main_row
from ..shared.button import Button
from ..shared.custom_ids import AnswerId, NextId, ResultId
from ..shared.errors import guarded
from ..shared.feature import now, place_of, services_of
from ..shared.message import Card
from ..shared.names import names_of
from ..shared.responses import acknowledge, deliver
from ..shared.subject import Subject
from .messages import closed_text, closed_without_solution, first_right, question_text, result_text

_REFUSALS = {
    Outcome.SPENT: "You have already answered this puzzle, and that answer was deleted.",
    Outcome.CLOSED: "This puzzle has closed.",
    Outcome.GONE: "I no longer have that puzzle. `/quiz` will give you a new one.",
}


class AnswerButton(Button, template=AnswerId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        clicked, clicked_at = AnswerId.read(self.custom_id), now()
        await acknowledge(interaction, private=True)
        store, place = services_of(interaction).store, place_of(interaction)
        outcome = await store.puzzles.answer(
            place.server, clicked.puzzle, interaction.user.id, clicked.choice, clicked_at
        )
        if outcome in _REFUSALS:
            raise RefusalError(_REFUSALS[outcome])
        if place.server != NO_SERVER:
            with suppress(sqlite3.Error):  # The answer is saved, and that is what the member must hear.
                await store.members.note_name(
                    place.server, interaction.user.id, interaction.user.display_name
                )
        text = await result_text(store, place, clicked.puzzle)
        if outcome is Outcome.ALREADY_ANSWERED:
            text = f"Your first answer stands.\n{text}"
        await deliver(interaction, Card(text, buttons=[next_button(clicked.drill)] if clicked.drill else []))


class ResultButton(Button, template=ResultId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        store, puzzle = services_of(interaction).store, ResultId.read(self.custom_id).puzzle
        await deliver(interaction, Card(await result_text(store, place_of(interaction), puzzle)))


class NextButton(Button, template=NextId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await ask_member(interaction, NextId.read(self.custom_id).drill)


def next_button(drill: Drill, label: str = "Next") -> Button:
    return NextButton(NextId(drill), label, ButtonStyle.success)


async def ask_member(interaction: discord.Interaction, drill: Drill) -> None:
    await acknowledge(interaction, private=True)
    services, place = services_of(interaction), place_of(interaction)
    served = await next_for_member(services, place, drill, now())
    await deliver(interaction, await question_card(services, place, served, drill=drill))


async def question_card(
    services: Services,
    place: Place,
    served: ServedPuzzle,
    *,
    drill: Drill | None = None,
    lane: Lane = Lane.ASKED,
) -> Card:
    subject = await Subject.at(services, place, served.puzzle.position, spoilered=served.spoilered, lane=lane)
    choices = [
        AnswerButton(AnswerId(served.id, index, drill), choice.label, ButtonStyle.primary)
        for index, choice in enumerate(served.puzzle.choices)
    ]
    return Card(question_text(served), await subject.board(show_pips=served.show_pips), choices)


async def closed_card(services: Services, guild: discord.Guild, place: Place, served: ServedPuzzle) -> Card:
    """What a shared puzzle's post becomes. The post keeps its picture."""
    position = served.puzzle.position
    my_result = ResultButton(ResultId(served.id), "My result", ButtonStyle.primary)
    if withheld := (await what_may_be_shown(services.store, place, position)).withheld:
        return Card(closed_without_solution(served, withheld.sentence), buttons=[my_result])
    votes = await services.store.puzzles.votes(served.id)
    names = await names_of(services, guild, guild.id, first_right(served, votes))
    subject = await Subject.at(services, place, position, spoilered=served.spoilered)
    return Card(closed_text(served, votes, names), buttons=[my_result, *main_row(subject)])
