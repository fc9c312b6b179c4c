"""The course: its contents, and each lesson."""

import discord
from discord import ButtonStyle

from pippish.backgammon.puzzles import Kind
from pippish.bot.models.sets import PASS_MARK, Drill
from pippish.render.words.lessons import LESSONS, PARTS, lesson_after, lesson_drilled_by
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import KIND_NAMES
from pippish.render.words.teaching import contents, taught

from ..shared.boards import board_picture
from ..shared.button import Button, Link
from ..shared.feature import context_of, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, deliver
from ..shared.subject import Subject
from .buttons import drill_link


class OpenLesson(Button, word="lesson"):
    lesson: str = ""  # With none, it opens the contents.

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await show_course(interaction, self.lesson)


def after_drill(kind: Kind) -> list[Link]:
    """A drill of one step goes back to its lesson, and the last lesson's goes to the contents."""
    if lesson := lesson_drilled_by(kind):
        following = lesson_after(lesson)
        return [OpenLesson(following).link("Next lesson" if following else "Contents", ButtonStyle.primary)]
    return [OpenLesson(name).link("Lesson") for name, each in LESSONS.items() if each.first_step is kind]


async def show_course(interaction: discord.Interaction, lesson: str) -> None:
    await deliver(interaction, await (_lesson(interaction, lesson) if lesson else _contents(interaction)))


async def _contents(interaction: discord.Interaction) -> Card:
    drills = await services_of(interaction).store.sets.passed(
        place_of(interaction).server, interaction.user.id
    )
    passed = {name for name, lesson in LESSONS.items() if lesson.drill in drills}
    onward = [
        OpenLesson(name).link(
            f"{'Continue' if passed else 'Start'}: {LESSONS[name].title}", ButtonStyle.primary
        )
        for name in LESSONS
        if name not in passed
    ]
    parts = [OpenPart(names[0]).link(title) for title, names in PARTS.items()]
    return Card(markdown(contents(passed, PASS_MARK)), buttons=onward[:1], second_row=parts)


class OpenPart(OpenLesson, word="part"):
    """Opens a part's first lesson. It has a word of its own, because Continue may open the same one."""


async def _lesson(interaction: discord.Interaction, name: str) -> Card:
    lesson, analyst = LESSONS[name], services_of(interaction).analyst
    example = await Subject.at(context_of(interaction), lesson.position)
    example.require_open()
    analysis = await analyst.analyse_without_engine(example.position, example.context.requester)
    comparison = (
        await analyst.compare_plays(analysis, example.context.requester) if analysis.ranking else None
    )
    drills = [drill_link(Drill.after_lesson(lesson.drill), "Drill it")]
    if lesson.first_step:
        drills.append(drill_link(Drill.after_lesson(lesson.first_step), KIND_NAMES[lesson.first_step]))
    onward = [OpenLesson().link("Contents")]
    if following := lesson_after(name):
        onward.insert(0, OpenLesson(following).link("Next lesson"))
    board = await board_picture(example, play=comparison.better.play if comparison else None)
    return Card(markdown(taught(lesson, analysis, comparison)), board, drills, second_row=onward)
