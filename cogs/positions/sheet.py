"""The reply to several positions: one picture, and a line and a button for each."""

import asyncio
from functools import partial

from pippish.bot.settings import Replies
from pippish.render.board.sheet import sheet_png
from pippish.render.words.answer import gist_line
from pippish.render.words.blocks import Spoiler
from pippish.render.words.describe import sheet_alt_text, turn
from pippish.render.words.markdown import markdown

from ..shared.button import Link
from ..shared.message import Card, Picture
from ..shared.spoilers import hides_verdict
from ..shared.subject import Subject
from ..shared.verdicts import is_verdict_coming, prompt_verdict
from .buttons import ShowPanel


async def answer_sheet(subjects: list[Subject], replies: Replies) -> Card:
    picture = await sheet_picture(subjects)
    lines = await asyncio.gather(*(_line(subject, replies) for subject in subjects))
    text = "\n".join(f"**{number}** · {line.text}" for number, line in enumerate(lines, start=1))
    is_early = any(line.awaits_verdict for line in lines)
    return Card(text, picture, numbered_links(subjects, "reveal"), awaits_verdict=is_early)


async def _line(subject: Subject, replies: Replies) -> Card:
    if withheld := subject.disclosure.withheld:
        return Card(withheld.sentence)
    if replies is Replies.REVEAL:
        return Card(turn(subject.position))
    analysis = await prompt_verdict(subject)
    if gist := gist_line(analysis):
        return Card(markdown([Spoiler([gist]) if hides_verdict(subject, replies) else gist]))
    return Card(turn(subject.position), awaits_verdict=is_verdict_coming(subject, analysis))


def numbered_links(subjects: list[Subject], panel: str) -> list[Link]:
    """A position whose answer is withheld can still be seen at full size."""
    return [
        ShowPanel.of(subject, "more" if subject.disclosure.withheld else panel).link(str(number))
        for number, subject in enumerate(subjects, start=1)
    ]


async def sheet_picture(subjects: list[Subject], *, show_pips: bool = True) -> Picture:
    first, positions = subjects[0], [subject.position for subject in subjects]
    settings = first.disclosure.settings
    pips = [show_pips and not each.disclosure.withheld for each in subjects]
    draw = partial(
        sheet_png, positions, pips, theme=settings.theme, home_on_left=first.disclosure.settings.home_on_left
    )
    png = await first.context.in_thread(draw)
    return Picture(png, sheet_alt_text(positions), any(subject.spoilered for subject in subjects))
