"""Playing a set: starting it, going on, and its score card."""

import discord
from discord import ButtonStyle

from pippish.bot.quizzes import practice
from pippish.bot.quizzes.drill import Drill
from pippish.bot.quizzes.puzzle_set import Entry, PuzzleSet, Source
from pippish.bot.store.records import Mode
from pippish.render.words.blocks import Block, Line, Note, Text, Title
from pippish.render.words.figures import duration
from pippish.render.words.markdown import as_plain_name, markdown
from pippish.render.words.puzzles import KIND_NAMES, named

from ..shared.button import Button, Link
from ..shared.custom_ids import MistakesId, NextId, ResultId, SetId, ShareSetId
from ..shared.errors import guarded
from ..shared.feature import now, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from .cards import question_card, subject_of


class DrillButton(Button, template=NextId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await start_drill(interaction, NextId.read(self.custom_id).drill)


class MistakesButton(Button, template=MistakesId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await show_set(
            interaction, await practice.start_mistakes(services_of(interaction), place_of(interaction), now())
        )


class SetButton(Button, template=SetId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        services, set_id = services_of(interaction), SetId.read(self.custom_id).set_id
        await show_set(interaction, await practice.carry_on(services, place_of(interaction), set_id, now()))


class ShareSetButton(Button, template=ShareSetId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        services, set_id = services_of(interaction), ShareSetId.read(self.custom_id).set_id
        played = await practice.own_set(services, place_of(interaction), set_id)
        credit = Note(f"Played by {as_plain_name(interaction.user.display_name)}")
        invitation = drill_link(played.drill, "Play a set")
        await deliver(interaction, Card(markdown([*_score(played), credit]), buttons=[invitation]))


def drill_link(drill: Drill, label: str) -> Button:
    return Link(NextId(drill), label, ButtonStyle.success)


async def start_drill(interaction: discord.Interaction, drill: Drill) -> None:
    await acknowledge(interaction, private=True)
    played = await practice.start_drill(services_of(interaction), place_of(interaction), drill, now())
    await show_set(interaction, played)


async def show_set(interaction: discord.Interaction, played: PuzzleSet) -> None:
    """Its waiting puzzle or, at the end, its score card."""
    if played.waiting:
        subject = await subject_of(services_of(interaction), place_of(interaction), played.waiting)
        await deliver(interaction, await question_card(subject, played.waiting, played))
    else:
        await deliver(interaction, _score_card(played))


def _score_card(played: PuzzleSet) -> Card:
    misses = {
        number: entry for number, entry in enumerate(played.answered, start=1) if not entry.chosen.right
    }
    lines = [Line((f"#{number}: ", _miss(entry))) for number, entry in misses.items()]
    buttons: list[Button] = [
        Link(ResultId(entry.served.id), f"#{number}") for number, entry in misses.items()
    ]
    buttons.append(Link(ShareSetId(played.id), "Share"))
    if played.source is Source.MISTAKES:
        buttons.append(Link(MistakesId(), "Again", ButtonStyle.success))
    elif played.source is Source.MATCH:
        buttons.append(Link(MistakesId(), "Past mistakes"))
    else:
        buttons.append(drill_link(played.drill, "Again"))
    return Card(markdown([*_score(played), *lines]), buttons=buttons)


def _score(played: PuzzleSet) -> list[Block]:
    figures = [duration(played.seconds), f"{duration(played.seconds / played.size)} each"]
    if played.pr is not None:
        figures.insert(0, f"PR {played.pr:.1f}")
    return [
        Title(f"{played.right} of {played.size} right"),
        Line("".join("✅" if entry.chosen.right else "❌" for entry in played.answered)),
        Line(" · ".join(figures)),
        Note(_name(played)),
    ]


def _name(played: PuzzleSet) -> str:
    if played.source is Source.MISTAKES:
        return "Past mistakes, unranked"
    if played.source is Source.MATCH:
        return "A match's errors, unranked"
    ranked = sum(entry.served.mode is Mode.RANKED for entry in played.answered)
    if not ranked:
        return " · ".join(filter(None, [KIND_NAMES[played.drill.kind], played.drill.level, "unranked"]))
    return "Ranked" if ranked == played.size else f"{ranked} ranked, and {played.size - ranked} for review"


def _miss(entry: Entry) -> Text:
    puzzle, chosen = entry.served.puzzle, entry.chosen
    if puzzle.kind.is_counting:
        return (
            f"{puzzle.best.label}, not {chosen.label if entry.answer.typed is None else entry.answer.typed}"
        )
    return named(puzzle, chosen), f" lost {chosen.loss:.3f}"
