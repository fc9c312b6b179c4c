"""The buttons and menus that say who is on roll. That confirms the board, and brings its verdict."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import ButtonStyle, SelectOption

from pippish.backgammon import Colour, Dice, Offer
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.dice import ROLLS, roll_name
from pippish.backgammon.typed.notation import read_dice
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.settings import Replies
from pippish.render.words.blocks import Code, Line, Spoiler
from pippish.render.words.describe import turn
from pippish.render.words.markdown import markdown

from ..shared.button import Link, chosen
from ..shared.feature import context_of
from ..shared.sender import Sender
from .answering import answer_reading
from .reading import Posted, Reading
from .setup import Flags, Setup, SetupButton

_DOUBLED = "doubled"


def _with_turn(setup: Setup, roller: Colour, dice: Dice | None = None, offer: Offer | None = None) -> Setup:
    return replace(setup, draft=setup.draft.with_turn(roller, dice, offer))


def _may_double(setup: Setup, roller: Colour) -> bool:
    return question_of(setup.draft.with_turn(roller).position()) is Question.DOUBLE


def likely_turns(setup: Setup, sides: tuple[Colour, Colour]) -> list[Link]:
    """Offers the roll that was seen, for its thrower or else for either side, and each side's cube decision."""
    conditions, links = setup.draft.conditions, []
    if conditions.dice:
        for roller in [conditions.colour] if Flags.KNOWS_THE_TURN in setup.flags else sides:
            rolled = _with_turn(setup, roller, conditions.dice)
            links.append(ConfirmTurn.of(rolled).link(turn(rolled.draft.conditions), ButtonStyle.primary))
    for roller in sides:
        label = f"{roller.value} to double?" if _may_double(setup, roller) else f"{roller.value} on roll"
        links.append(ConfirmTurn.of(_with_turn(setup, roller)).link(label))
    return links


def turns_menu(setup: Setup, roller: Colour) -> Link:
    rolls = sorted((roll_name(roll) for roll in ROLLS), reverse=True)
    options = [SelectOption(label=f"{roller.value} to play {roll}", value=roll) for roll in rolls]
    if _may_double(setup, roller):
        options.insert(0, SelectOption(label=f"{roller.value} doubled: take or pass?", value=_DOUBLED))
    return ChooseTurn.of(_with_turn(setup, roller)).menu(f"{roller.value} has rolled…", options)


class ConfirmTurn(SetupButton, word="judge"):
    def confirmed(self, interaction: discord.Interaction) -> Setup:
        return self.setup

    async def pressed(self, interaction: discord.Interaction) -> None:
        private, setup = await self.acknowledge(interaction), self.confirmed(interaction)
        position, spoilered = setup.draft.position(), Flags.SPOILERED in setup.flags
        xgid = Line(Code(position.to_xgid()))
        reading = Reading(
            (Posted(position, spoilered),),
            notes=(markdown([Spoiler([xgid]) if spoilered else xgid]),),
            words=await _words_beside_the_picture(interaction),
        )
        await answer_reading(
            interaction,
            reading,
            private=private,
            replies=await _replies(interaction, private),
            has_its_conditions=True,
        )


class ChooseTurn(ConfirmTurn, word="turn"):
    def confirmed(self, interaction: discord.Interaction) -> Setup:
        roller, choice = self.setup.draft.conditions.colour, chosen(interaction)
        if choice == _DOUBLED:
            return _with_turn(self.setup, roller, offer=Offer.DOUBLE)
        return _with_turn(self.setup, roller, read_dice(choice))


async def _replies(interaction: discord.Interaction, private: bool) -> Replies:
    """A reply to a post in a server hides its verdict as the channel has chosen. Any other shows it."""
    assert interaction.message
    if private or not interaction.guild_id or interaction.message.interaction_metadata:
        return Replies.OPEN
    return (await context_of(interaction).disclosure()).settings.replies


async def _words_beside_the_picture(interaction: discord.Interaction) -> str:
    """A button has no room for them, so they are read again from the post that had the picture."""
    reference = interaction.message and interaction.message.reference
    if reference and reference.message_id:
        with suppress(*NETWORK_ERRORS):
            post = await Sender.of(interaction).fetch(reference.channel_id, reference.message_id)
            return "" if post.author.bot else post.content
    return ""
