"""Plays a set: starting it, going on, and its summary."""

import discord
from discord import ButtonStyle

from pippish.backgammon.puzzles import Kind, Level
from pippish.bot.quizzes import practice
from pippish.bot.records.puzzles import Mode
from pippish.bot.records.sets import PASS_MARK, Drill, Entry, PuzzleSet, Source
from pippish.render.words.blocks import Block, Bold, Line, Note, Text, Title
from pippish.render.words.figures import duration
from pippish.render.words.lessons import LESSONS, lesson_drilled_by
from pippish.render.words.markdown import as_plain_name, markdown
from pippish.render.words.puzzles import KIND_NAMES, named
from pippish.render.words.teaching import pass_mark_rule
from pippish.render.words.terms import with_terms

from ..shared.button import Button, Link
from ..shared.feature import now, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from . import answers, course, results

_SOURCES = {
    Source.MISTAKES: "Past mistakes",
    Source.BLUNDERS: "Blunders from your matches",
    Source.MATCH: "A match's errors",
    Source.DAILIES: "Past dailies",
}


class StartDrill(Button, word="next"):
    kind: Kind
    level: str
    show_pips: int
    unranked: str = ""

    async def pressed(self, interaction: discord.Interaction) -> None:
        level = None if self.level == "any" else Level(self.level)
        await start_drill(interaction, Drill(self.kind, level, bool(self.show_pips), bool(self.unranked)))


class StartMistakes(Button, word="mistakes"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        played = await practice.start_mistakes(services_of(interaction), place_of(interaction), now())
        await show_set(interaction, played)


class StartPastDailies(Button, word="past-dailies"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await start_past_dailies(interaction, None)


class CarryOn(Button, word="set"):
    set_id: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        played = await practice.carry_on(services_of(interaction), place_of(interaction), self.set_id, now())
        await show_set(interaction, played)


class ShareSet(Button, word="share-set"):
    set_id: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        played = await practice.own_set(services_of(interaction), place_of(interaction), self.set_id)
        credit = Note(f"Played by {as_plain_name(interaction.user.display_name)}")
        invitation = drill_link(played.drill, "Play a set")
        await deliver(
            interaction, Card(markdown([*with_terms(_score(played)), credit]), buttons=[invitation])
        )


def drill_link(drill: Drill, label: str) -> Link:
    button = StartDrill(drill.kind, drill.level or "any", int(drill.show_pips), "1" if drill.unranked else "")
    return button.link(label, ButtonStyle.success)


def onward(played: PuzzleSet | None) -> list[Link]:
    if not played:
        return []
    return [CarryOn(played.id).link("Summary" if played.finished else "Next", ButtonStyle.success)]


async def start_drill(interaction: discord.Interaction, drill: Drill) -> None:
    await acknowledge(interaction, private=True)
    played = await practice.start_drill(services_of(interaction), place_of(interaction), drill, now())
    await show_set(interaction, played)


async def start_past_dailies(interaction: discord.Interaction, number: int | None) -> None:
    await acknowledge(interaction, private=True)
    played = await practice.start_past_dailies(services_of(interaction), place_of(interaction), number, now())
    await show_set(interaction, played)


async def show_set(interaction: discord.Interaction, played: PuzzleSet) -> None:
    """Shows the set's waiting puzzle or, at the end, its summary."""
    if played.waiting:
        subject = await results.subject_of(services_of(interaction), place_of(interaction), played.waiting)
        await deliver(interaction, await answers.question_card(subject, played.waiting, played))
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
    buttons = [results.ShowResult(entry.served.id).link(f"#{number}") for number, entry in misses.items()]
    buttons.append(ShareSet(played.id).link("Share"))
    if played.source is Source.DRILL:
        buttons += [drill_link(played.drill, "Again"), *course.after_drill(played.drill.kind)]
    elif has_mistakes:
        buttons.append(StartMistakes().link("Past mistakes", ButtonStyle.success))
    return Card(markdown(with_terms([*_score(played), *lines, *_lesson_passed(played)])), buttons=buttons)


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
