"""/matches: a member's record, and where their equity goes."""

from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle, SelectOption, app_commands

from pippish.backgammon.matches.career import Career
from pippish.backgammon.matches.stages import WEAKNESSES, Stage, Weakness
from pippish.bot.disclosure import require_open
from pippish.bot.place import Place
from pippish.bot.quizzes.blunders import start_blunders
from pippish.bot.services import Services
from pippish.bot.store.duties import DutyKind
from pippish.bot.work.queue import Requester
from pippish.render.charts.career import career_png
from pippish.render.words import career as words
from pippish.render.words.figures import counted
from pippish.render.words.lessons import LESSONS
from pippish.render.words.markdown import markdown
from pippish.render.words.terms import with_terms

from ..practice.course import OpenLesson
from ..practice.sets import show_set
from ..shared.button import Button, Link, chosen
from ..shared.checks import IN_SERVERS_AND_DMS
from ..shared.errors import guarded
from ..shared.feature import Feature, now, place_of, services_of
from ..shared.message import Card, Picture
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, shared_by
from . import listing  # The overview leads to the list, and the list back to it.

_NO_RECORD = (
    "You have no matches in your record yet. Post a match file or a zip of them, press **Review**, "
    "and then press **This is me**."
)
_STILL_TO_COME = (
    "I still have {} to add to your record, which needs nothing from you. "
    "A short file that holds an open puzzle is added when that closes."
)
_LESSON_FOR: dict[Weakness, str] = {Stage.RACE: "isight", Stage.BEARING_IN: "shots", Stage.HOLDING: "shots"}
_ANY = "any"


class Matches(Feature, name="Pippish.Matches"):
    @app_commands.command(
        description="Your record over all your matches: PR, luck and weaknesses. For a new file, use /review"
    )
    @IN_SERVERS_AND_DMS
    @guarded
    async def matches(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await deliver(interaction, await overview_card(self.services, place_of(interaction)))


async def _career(services: Services, place: Place) -> Career:
    assert place.member
    await require_open(services.store, place)
    return Career([each.showing for each in reversed(await services.store.careers.matches(place.member))])


async def overview_card(services: Services, place: Place) -> Card:
    assert place.member
    career, picture = await _career(services, place), None
    owed = len(await services.store.duties.owed_to(place.member, DutyKind.RECORD))
    to_come = _STILL_TO_COME.format(words.matches(owed)) if owed else ""
    if not career.showings:
        has_names = await services.store.careers.names(place.member)
        return Card(to_come or _NO_RECORD, buttons=[listing.ShowNames().link("Names")] if has_names else [])
    if len(career.showings) > 1:
        png = await services.threads.run(partial(career_png, career.showings), Requester.at(place))
        picture = Picture(
            png,
            "A chart of your PR for checkers and cube over time, and of each match's net luck and result.",
        )
    buttons = [ShowWeaknesses().link("Where it goes", ButtonStyle.primary), listing.ShowList(0).link("List")]
    if await services.store.careers.blunders_left(place.member):
        buttons.append(PractiseBlunders(_ANY).link("My blunders", ButtonStyle.success))
    text = markdown(with_terms(words.overview(career)))
    return Card(
        text, picture, buttons, second_row=[listing.ShowNames().link("Names"), ShareOverview().link("Share")]
    ).with_notes(to_come)


class ShowOverview(Button, word="matches"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await deliver(interaction, await overview_card(services_of(interaction), place_of(interaction)))


class ShareOverview(Button, word="share-matches"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        card = await overview_card(services_of(interaction), place_of(interaction))
        await deliver(
            interaction, replace(card, buttons=(), second_row=()).with_notes(shared_by(interaction))
        )


class ShowWeaknesses(Button, word="weaknesses"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        services, place = services_of(interaction), place_of(interaction)
        career, left = (
            await _career(services, place),
            await services.store.careers.blunders_left(interaction.user.id),
        )
        blocks = await services.threads.run(partial(words.where_it_goes, career), Requester.at(place))
        options = [
            SelectOption(label=f"{words.WEAKNESS_NAMES[kind]}: {counted(count, 'blunder')}", value=kind)
            for kind, count in left.items()
        ]
        menus = [ChooseBlunders().menu("Practise your blunders in…", options)] if options else []
        remedies = _remedies(career.weaknesses, left)
        back = [ShowOverview().link("Back")]
        await deliver(interaction, Card(markdown(blocks), buttons=remedies, menus=menus, second_row=back))


def _remedies(weaknesses: list[Weakness], blunders_left: dict[Weakness, int]) -> list[Link]:
    """Offers a set of each weakness's blunders, and the lessons that bear on them."""
    sets = [
        PractiseBlunders(kind).link(f"Practise: {words.WEAKNESS_NAMES[kind]}", ButtonStyle.success)
        for kind in weaknesses
        if kind in blunders_left
    ]
    lessons = dict.fromkeys(_LESSON_FOR[kind] for kind in weaknesses if kind in _LESSON_FOR)
    return [*sets, *(OpenLesson(name).link(f"Lesson: {LESSONS[name].title}") for name in lessons)][:5]


class PractiseBlunders(Button, word="blunders"):
    kind: str

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        start = partial(
            start_blunders, services_of(interaction), place_of(interaction), WEAKNESSES.get(self.kind), now
        )
        await show_set(interaction, await with_progress(interaction, "Confirming each blunder", start))


class ChooseBlunders(Button, word="choose-blunders"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await PractiseBlunders(chosen(interaction)).pressed(interaction)
