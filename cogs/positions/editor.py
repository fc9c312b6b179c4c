"""The two pages of a board that has no verdict yet: one asks who is on roll, and one changes the checkers."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle, SelectOption

from pippish.backgammon import Colour, PositionError
from pippish.backgammon.draft import EMPTY, STARTING, Draft
from pippish.backgammon.position import BAR, CHECKERS
from pippish.backgammon.typed.follow_up import read_posts_words
from pippish.backgammon.typed.what_if import Change, Rolls
from pippish.bot.context import Context
from pippish.render.words import drafts as words
from pippish.render.words.blocks import Line, Note
from pippish.render.words.markdown import markdown

from ..shared.button import Link, chosen
from ..shared.feature import context_of
from ..shared.message import Card
from ..shared.responses import deliver
from ..shared.subject import Subject
from .reading import Pictured
from .setup import FinishEditing, Flags, Setup, SetupButton
from .stakes import SetStakes
from .turns import likely_turns, turns_menu


async def seen_card(context: Context, pictured: Pictured) -> Card:
    card = await turn_card(
        context,
        await context.in_thread(
            partial(_with_its_conditions, Setup.as_pictured(context.place, pictured), pictured.words)
        ),
    )
    return card if pictured.seen.is_sure else replace(card, text=f"{words.UNSURE}\n{card.text}")


def _with_its_conditions(setup: Setup, words: str) -> Setup:
    """Takes the score, cube and dice from the words beside a picture. The rest must wait for the board's turn."""
    with suppress(PositionError):
        position = setup.draft.with_turn(setup.bottom).position()  # "I" is the player at the bottom.
        change = read_posts_words(words, position).change
        first = change.happenings[0] if change.happenings else None
        setup = setup.with_stakes(Change(score=change.score, cube=change.cube))
        if isinstance(first, Rolls):
            return replace(setup, draft=setup.draft.with_turn(setup.draft.conditions.colour, first.dice))
    return setup


async def turn_card(context: Context, setup: Setup) -> Card:
    """Saying who is on roll confirms the board, so every route from here to a verdict is two taps at most."""
    blocks, picture = await setup.shown(context, "Is this the position?")
    if setup.doubtful:
        blocks.append(words.to_check(setup.doubtful))
    blocks.append(Line("If it is, say who is on roll."))
    sides = (setup.bottom, setup.bottom.other)
    return Card(
        markdown(blocks),
        picture,
        likely_turns(setup, sides),
        menus=[turns_menu(setup, colour) for colour in sides],
        second_row=[
            EditBoard.of(setup).link("Correct the board"),
            SetStakes.of(setup).link("Score and cube"),
        ],
    )


async def edit_card(subject: Subject) -> Card:
    """Opens the editor on a position that has been answered."""
    flags = Flags.KNOWS_THE_TURN | Flags.SPOILERED if subject.spoilered else Flags.KNOWS_THE_TURN
    setup = await Setup.at(subject.context, Draft.of(subject.position), flags)
    return await editor_card(subject.context, setup)


async def editor_card(context: Context, setup: Setup) -> Card:
    blocks, picture = await setup.shown(context, "Set up the board", marks_the_point=True)
    blocks += [Line(setup.draft.fault or words.HOW_TO_EDIT), Note(words.DIRECTIONS)]
    other_side = "right" if setup.home_on_left else "left"
    buttons = [
        FinishEditing.of(setup).link("Done", ButtonStyle.primary),
        EditBoard.of(setup.with_board_of(EMPTY)).link("Empty"),
        EditBoard.of(setup.with_board_of(STARTING)).link("Start"),
        EditBoard.of(setup.with_home_on_the_other_side()).link(f"Home {other_side}"),
        EditBoard.of(setup.with_homes_swapped()).link("Swap homes"),
    ]
    counts = [_counts_menu(setup, colour) for colour in (setup.bottom, setup.bottom.other)]
    return Card(markdown(blocks), picture, menus=[_points_menu(setup), *counts], second_row=buttons)


def _points_menu(setup: Setup) -> Link:
    options = []
    for point in dict.fromkeys([*setup.doubtful, *range(1, BAR + 1)]):
        there = [f"{count} {colour.value}" for colour in Colour if (count := setup.count(colour, point))]
        label = f"{words.place_name(point).capitalize()}: {', '.join(there) or 'empty'}"
        query = " (?)" if point in setup.doubtful else ""
        options.append(SelectOption(label=label + query, value=str(point), default=point == setup.point))
    return ChoosePoint.of(setup).menu("Choose a point", options)


def _counts_menu(setup: Setup, colour: Colour) -> Link:
    place = words.place_name(setup.point)
    options = [
        SelectOption(label=f"{count or 'No'} {colour.value} on {place}", value=str(count))
        for count in range(CHECKERS + 1)
    ]
    kind = CountWhite if colour is Colour.WHITE else CountBlack
    return kind.of(setup).menu(f"How many {colour.value} on {place}?", options)


class EditBoard(SetupButton, word="edit"):
    def changed(self, interaction: discord.Interaction) -> Setup:
        return self.setup

    async def pressed(self, interaction: discord.Interaction) -> None:
        await self.acknowledge(interaction)
        card = await editor_card(context_of(interaction), self.changed(interaction))
        await deliver(interaction, card)


class ChoosePoint(EditBoard, word="point"):
    def changed(self, interaction: discord.Interaction) -> Setup:
        return replace(self.setup, point=int(chosen(interaction)))


class CountWhite(EditBoard, word="white"):
    def changed(self, interaction: discord.Interaction) -> Setup:
        return self.setup.with_count(Colour.WHITE, int(chosen(interaction)))


class CountBlack(EditBoard, word="black"):
    def changed(self, interaction: discord.Interaction) -> Setup:
        return self.setup.with_count(Colour.BLACK, int(chosen(interaction)))


@FinishEditing.on_press
async def _finish(button: FinishEditing, interaction: discord.Interaction) -> None:
    if fault := button.setup.draft.fault:
        raise PositionError(fault)
    await button.acknowledge(interaction)
    await deliver(interaction, await turn_card(context_of(interaction), button.setup))
