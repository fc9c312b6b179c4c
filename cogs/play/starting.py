"""Starts a game of each kind, from the command, a challenge, a position or the end of another."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from pippish.backgammon.ids.play_code import position_code, read_position_code
from pippish.backgammon.match_table import covers
from pippish.backgammon.position import Colour
from pippish.bot.connection.permissions import THREAD_NEEDS, missing, posting_needs
from pippish.bot.errors import RefusalError
from pippish.bot.models.tables import Ending, Seat, Sitter, Terms
from pippish.bot.play.tables import ANYONE, THE_BOT, THE_CLUB, begin, line_of, open_table

from ..positions.buttons import PANELS, Panel
from ..shared.button import Button
from ..shared.checks import require_admin, require_bot_in_server
from ..shared.feature import context_of, now
from ..shared.message import Card
from ..shared.responses import (
    acknowledge,
    acknowledge_to_replace,
    deliver,
    post_with_pings,
    require_right_to_post,
)
from ..shared.subject import Subject
from .buttons import AnswerChallenge, PlayAgain
from .cards import opening_card
from .turns import at_table, show_private_table


def seat_of_presser(interaction: discord.Interaction) -> Seat:
    return Seat(Sitter.MEMBER, interaction.user.display_name, interaction.user.id)


async def start_against_the_bot(
    interaction: discord.Interaction, terms: Terms, colour: Colour = Colour.WHITE
) -> None:
    """The interaction must have been acknowledged, in private."""
    context, member = context_of(interaction), seat_of_presser(interaction)
    table = await open_table(context, (THE_BOT, member) if colour.seat else (member, THE_BOT), terms, now())
    async with line_of(context.services, table.id):
        message = await deliver(interaction, opening_card(table))
        await show_private_table(interaction, await begin(context, table, message.id, now()))


def _require_room(interaction: discord.Interaction, needs: list[str]) -> None:
    require_bot_in_server(interaction)
    require_right_to_post(interaction)
    if needed := missing(interaction.app_permissions, [*posting_needs(interaction.channel), *needs]):
        raise RefusalError(f"To run a game here I need {needed}.")


async def challenge(interaction: discord.Interaction, opponent: Seat, terms: Terms) -> None:
    if not isinstance(interaction.channel, discord.TextChannel):
        raise RefusalError(
            "A match gets a thread of its own, so make the challenge in a server's text channel."
        )
    if opponent.member == interaction.user.id:
        raise RefusalError("You can't play yourself. `/play` alone starts a match against me.")
    _require_room(interaction, [*THREAD_NEEDS, "send_messages_in_threads"])
    context = context_of(interaction)
    table = await open_table(context, (seat_of_presser(interaction), opponent), terms, now())
    message = await post_with_pings(interaction, opening_card(table))
    await context.store.game_tables.note_first_message(table.id, message.id)


async def start_for_the_club(interaction: discord.Interaction, terms: Terms) -> None:
    require_admin(interaction)
    _require_room(interaction, [])
    await acknowledge(interaction, private=False)
    context = context_of(interaction)
    table = await open_table(context, (THE_CLUB, THE_BOT), terms, now())
    async with at_table(interaction, table.id):
        message = await deliver(interaction, opening_card(table))
        await begin(context, table, message.id, now())


@AnswerChallenge.on_press
async def _answer_challenge(button: AnswerChallenge, interaction: discord.Interaction) -> None:
    assert interaction.message
    await acknowledge_to_replace(interaction)
    context, member = context_of(interaction), interaction.user.id
    async with at_table(interaction, button.table) as table:
        if table.ending or table.has_begun:
            raise RefusalError("That challenge is no longer open.")
        challenger, challenged = table.seats
        if (
            button.accepts
            and member != challenger.member
            and (challenged == ANYONE or challenged.member == member)
        ):
            if challenger.sitter is Sitter.FORGOTTEN:
                raise RefusalError("That challenge is no longer open.")
            table = await begin(
                context,
                replace(table, seats=(challenger, seat_of_presser(interaction))),
                interaction.message.id,
                now(),
            )
        elif not button.accepts and member in table.members:
            table = await context.store.game_tables.save(table.ended(Ending.CALLED_OFF), now())
        else:
            raise RefusalError("That is for another member to answer. `/play` makes a challenge of your own.")
        await deliver(interaction, opening_card(table))


@PlayAgain.on_press
async def _play_again(button: PlayAgain, interaction: discord.Interaction) -> None:
    async with at_table(interaction, button.table) as table:
        terms, colour = table.terms._replace(fixture=None), table.colour_of(interaction.user.id)
    if table.is_the_clubs:
        await start_for_the_club(interaction, terms)
    else:
        await acknowledge(interaction, private=True)
        await start_against_the_bot(interaction, terms, colour or Colour.WHITE)


class PlayOn(Button, word="play-on"):
    seat: int
    is_cube_only: int
    code: str

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        position, _ = read_position_code(self.code)
        terms = Terms(position.match_length, position, is_cube_only=bool(self.is_cube_only))
        await start_against_the_bot(interaction, terms, list(Colour)[self.seat])


async def _choose_a_side(subject: Subject) -> Card:
    position, code = subject.position, position_code(subject.position, ())
    sides = [
        PlayOn(colour.seat, 0, code).link(f"Play {colour.value}", ButtonStyle.success) for colour in Colour
    ]
    text = "Choose a side, and I will play the other at my best, in a message that only you see."
    if not position.is_race:
        return Card(text, buttons=sides)
    cubes = [PlayOn(colour.seat, 1, code).link(f"{colour.value}'s cube only") for colour in Colour]
    return Card(f"{text} With the cube only, I move your checkers too.", buttons=sides, second_row=cubes)


PANELS["game"] = Panel(
    "Play on from here",
    lambda subject: subject.can_be_judged and covers(subject.position),
    _choose_a_side,
    may_be_shared=False,
)
