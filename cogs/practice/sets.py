"""Plays a set: starting it, going on, and its summary."""

import discord
from discord import ButtonStyle

from pippish.bot.models.puzzles import Mode
from pippish.bot.models.sets import PASS_MARK, Drill, Entry, PuzzleSet, Source
from pippish.bot.practice import practice
from pippish.render.words.blocks import Block, Bold, Line, Note, Text, Title
from pippish.render.words.figures import duration
from pippish.render.words.lessons import LESSONS, lesson_drilled_by
from pippish.render.words.markdown import as_plain_name, markdown
from pippish.render.words.puzzles import KIND_NAMES, named
from pippish.render.words.teaching import pass_mark_rule

from ..shared.button import Button
from ..shared.feature import context_of, now, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from .answers import question_card
from .buttons import CarryOn, StartDrill, StartPastDailies, drill_link
from .course import after_drill
from .results import ShowResult, subject_of

_SOURCES = {
    Source.MISTAKES: "Past mistakes",
    Source.BLUNDERS: "Your own positions",
    Source.MATCH: "A match's errors",
    Source.DAILIES: "Past dailies",
}


@StartDrill.on_press
async def _start_drill(button: StartDrill, interaction: discord.Interaction) -> None:
    await start_drill(interaction, button.drill)


class StartMistakes(Button, word="mistakes"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        played = await practice.start_mistakes(context_of(interaction), now())
        await show_set(interaction, played)


@StartPastDailies.on_press
async def _start_past_dailies(_: StartPastDailies, interaction: discord.Interaction) -> None:
    await start_past_dailies(interaction, None)


@CarryOn.on_press
async def _carry_on(button: CarryOn, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    await show_set(interaction, await practice.carry_on(context_of(interaction), button.set_id, now()))


class ShareSet(Button, word="share-set"):
    set_id: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        played = await practice.own_set(context_of(interaction), self.set_id)
        credit = Note(f"Played by {as_plain_name(interaction.user.display_name)}")
        invitation = drill_link(played.drill, "Play a set")
        await deliver(interaction, Card(markdown([*_score(played), credit]), buttons=[invitation]))


async def start_drill(interaction: discord.Interaction, drill: Drill) -> None:
    await acknowledge(interaction, private=True)
    played = await practice.start_drill(context_of(interaction), drill, now())
    await show_set(interaction, played)


async def start_past_dailies(interaction: discord.Interaction, number: int | None) -> None:
    await acknowledge(interaction, private=True)
    played = await practice.start_past_dailies(context_of(interaction), number, now())
    await show_set(interaction, played)


async def show_set(interaction: discord.Interaction, played: PuzzleSet) -> None:
    """Shows the set's waiting puzzle or, at the end, its summary."""
    if played.waiting:
        subject = await subject_of(context_of(interaction), played.waiting)
        await deliver(interaction, await question_card(subject, played.waiting, played))
    else:
        mistakes = await services_of(interaction).store.members.unmended_mistakes(
            played.server, played.member, 1
        )
        await deliver(interaction, _summary(played, has_mistakes=bool(mistakes)))


def _summary(played: PuzzleSet, *, has_mistakes: bool) -> Card:
    misses = {
        number: entry for number, entry in enumerate(played.answered, start=1) if not entry.chosen.right
    }
    lines = [Line((f"#{number}: ", _miss(entry))) for number, entry in misses.items()]
    buttons = [ShowResult(entry.served.id).link(f"#{number}") for number, entry in misses.items()]
    buttons.append(ShareSet(played.id).link("Share"))
    if played.source is Source.DRILL:
        buttons += [drill_link(played.drill, "Again"), *after_drill(played.drill.kind)]
    elif has_mistakes:
        buttons.append(StartMistakes().link("Past mistakes", ButtonStyle.success))
    return Card(markdown([*_score(played), *lines, *_lesson_passed(played)]), buttons=buttons)


def _lesson_passed(played: PuzzleSet) -> list[Block]:
    if played.source is not Source.DRILL or not (lesson := lesson_drilled_by(played.drill.kind)):
        return []
    title = LESSONS[lesson].title
    if played.passes:
        return [Line(("You have passed ", Bold(title), "."))]
    return [Note(pass_mark_rule(PASS_MARK))]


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
    if played.source is not Source.DRILL:
        return f"{_SOURCES[played.source]}, unranked"
    ranked = sum(entry.served.mode is Mode.RANKED for entry in played.answered)
    if not ranked:
        return " · ".join(filter(None, [KIND_NAMES[played.drill.kind], played.drill.level, "unranked"]))
    return "Ranked" if ranked == played.size else f"{ranked} ranked, and {played.size - ranked} tried again"


def _miss(entry: Entry) -> Text:
    puzzle, chosen = entry.served.puzzle, entry.chosen
    if puzzle.kind.is_counting:
        return (
            f"{puzzle.best.label}, not {chosen.label if entry.answer.typed is None else entry.answer.typed}"
        )
    return (
        named(chosen),
        f" lost {chosen.loss:.3f}",
        " (the method's miss)" if entry.is_the_methods_miss else "",
    )
