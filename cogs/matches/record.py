"""/matches: a member's record, and where their equity goes."""

from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle, SelectOption, app_commands

from pippish.backgammon.matches.record import Record
from pippish.backgammon.matches.stages import WEAKNESSES, CubeSlip, Stage, Weakness
from pippish.backgammon.phrases import counted
from pippish.backgammon.puzzles.puzzle import Kind
from pippish.bot.context import Context
from pippish.bot.models.sets import Drill
from pippish.bot.practice.blunders import start_blunders
from pippish.bot.store.duties import DutyKind
from pippish.render.charts.record import record_png
from pippish.render.words import record as words
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import SHORT_NAMES

from ..practice.buttons import drill_link
from ..practice.sets import show_set
from ..shared.button import Button, Link, chosen
from ..shared.checks import IN_SERVERS_AND_DMS
from ..shared.errors import guarded
from ..shared.feature import Feature, context_of, now
from ..shared.message import Card, Picture
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, shared_by
from .buttons import ShowOverview
from .listing import ShowList, ShowNames

_NO_RECORD = (
    "You have no matches in your record yet. Post a match file or a zip of them, press **Review**, "
    "and then press **This is me**."
)
_STILL_TO_COME = (
    "I still have {} to add to your record, which needs nothing from you. "
    "A short file that holds an open puzzle is added when that closes."
)
_DRILL_FOR: dict[Weakness, Kind] = {
    Stage.OPENING: Kind.REPLY,
    Stage.MIDDLE_GAME: Kind.CONTACT_PLAY,
    Stage.HOLDING: Kind.HOLDING,
    Stage.BEARING_IN: Kind.AGAINST_CONTACT,
    Stage.RACE: Kind.CUBE,
    **dict.fromkeys(CubeSlip, Kind.CONTACT_CUBE),
}
_ANY = "any"


class Matches(Feature, name="Pippish.Matches"):
    @app_commands.command(
        description="Your record over all your matches: PR, luck and weaknesses. For a new file, use /review"
    )
    @IN_SERVERS_AND_DMS
    @guarded
    async def matches(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await deliver(interaction, await overview_card(context_of(interaction)))


async def _record(context: Context) -> Record:
    await context.require_open()
    return Record(
        [each.performance for each in reversed(await context.store.records.matches(context.member))]
    )


async def overview_card(context: Context) -> Card:
    record, picture = await _record(context), None
    owed = len(await context.store.duties.owed_to(context.member, DutyKind.RECORD))
    to_come = _STILL_TO_COME.format(words.matches(owed)) if owed else ""
    if not record.performances:
        has_names = await context.store.records.names(context.member)
        return Card(to_come or _NO_RECORD, buttons=[ShowNames().link("Names")] if has_names else [])
    if len(record.performances) > 1:
        png = await context.in_thread(partial(record_png, record.performances))
        picture = Picture(
            png,
            "A chart of your PR for checkers and cube over time, and of each match's net luck and result.",
        )
    buttons = [ShowWeaknesses().link("Where it goes", ButtonStyle.primary), ShowList(0).link("List")]
    if await context.store.records.blunders_left(context.member):
        buttons.append(PractiseBlunders(_ANY).link("My blunders", ButtonStyle.success))
    text = markdown(words.overview(record))
    return Card(
        text, picture, buttons, second_row=[ShowNames().link("Names"), ShareOverview().link("Share")]
    ).with_notes(to_come)


@ShowOverview.on_press
async def _show_overview(_: ShowOverview, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    await deliver(interaction, await overview_card(context_of(interaction)))


class ShareOverview(Button, word="share-matches"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        card = await overview_card(context_of(interaction))
        await deliver(
            interaction, replace(card, buttons=(), second_row=()).with_notes(shared_by(interaction))
        )


class ShowWeaknesses(Button, word="weaknesses"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        context = context_of(interaction)
        record, left = (
            await _record(context),
            await context.store.records.blunders_left(interaction.user.id),
        )
        blocks = await context.in_thread(partial(words.where_it_goes, record))
        options = [
            SelectOption(label=f"{words.WEAKNESS_NAMES[kind]}: {counted(count, 'blunder')}", value=kind)
            for kind, count in left.items()
        ]
        menus = [ChooseBlunders().menu("Practise your blunders in…", options)] if options else []
        remedies = _remedies(record.weaknesses, left)
        back = [ShowOverview().link("Back")]
        await deliver(interaction, Card(markdown(blocks), buttons=remedies, menus=menus, second_row=back))


def _remedies(weaknesses: list[Weakness], blunders_left: dict[Weakness, int]) -> list[Link]:
    """Offers a set of each weakness's blunders, and its drill."""
    sets = [
        PractiseBlunders(kind).link(f"Practise: {words.WEAKNESS_NAMES[kind]}", ButtonStyle.success)
        for kind in weaknesses
        if kind in blunders_left
    ]
    kinds = dict.fromkeys(_DRILL_FOR[kind] for kind in weaknesses)
    drills = [drill_link(Drill.chosen(kind, show_pips=True), f"Drill: {SHORT_NAMES[kind]}") for kind in kinds]
    return [*sets[:3], *drills[:3]]


class PractiseBlunders(Button, word="blunders"):
    kind: str

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        start = partial(start_blunders, context_of(interaction), WEAKNESSES.get(self.kind), now)
        await show_set(interaction, await with_progress(interaction, "Confirming each blunder", start))


class ChooseBlunders(Button, word="choose-blunders"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await PractiseBlunders(chosen(interaction)).pressed(interaction)
