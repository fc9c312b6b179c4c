"""The reply to the positions in a post or a command."""

import asyncio
from dataclasses import replace

from pippish.backgammon.typed.positions import PipCounts
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import WhatIf
from pippish.bot.context import Context
from pippish.bot.settings import Replies
from pippish.bot.work.analyst import LONG_PATIENCE
from pippish.render.words.answer import answer
from pippish.render.words.blocks import Folded, Line, Spoiler
from pippish.render.words.describe import introduction
from pippish.render.words.markdown import markdown
from pippish.render.words.what_if import change_note
from pippish.render.words.working import working_from_pips

from ..shared.boards import board_picture
from ..shared.message import Card
from ..shared.spoilers import hides_verdict
from ..shared.subject import Subject
from ..shared.verdicts import board_and_verdict, is_verdict_coming, prompt_verdict
from .asked import asked_card
from .buttons import main_row, reveal_row
from .reading import Reading
from .sheet import answer_sheet


async def subjects_of(
    context: Context,
    reading: Reading,
    *,
    patience: float = LONG_PATIENCE,
) -> list[Subject]:
    subjects = [
        await Subject.at(context, position, spoilered=spoilered, plays=plays)
        for position, spoilered, plays in reading.positions
    ]
    return [replace(subject, patience=patience) for subject in subjects]


async def reply_card(subjects: list[Subject], replies: Replies) -> Card:
    if len(subjects) > 1:
        return await answer_sheet(subjects, replies)
    return await answer_card(subjects[0], replies)


async def answer_card(subject: Subject, replies: Replies, *, before: Subject | None = None) -> Card:
    """Gives the board, a row of buttons, and the verdict as `replies` asks."""
    if withheld := subject.disclosure.withheld:
        text = markdown([*introduction(subject.position, show_pips=False), Line(withheld.sentence)])
        return Card(text, await board_picture(subject), main_row(subject))
    if replies is Replies.REVEAL and subject.can_be_judged:
        return Card(
            markdown(introduction(subject.position)), await board_picture(subject), reveal_row(subject)
        )
    if before:
        (board, analysis), was = await asyncio.gather(board_and_verdict(subject), prompt_verdict(before))
    else:
        (board, analysis), was = await board_and_verdict(subject), None
    text = markdown(answer(analysis, spoiler=hides_verdict(subject, replies), before=was))
    is_early = is_verdict_coming(subject, analysis) or bool(before and was and is_verdict_coming(before, was))
    return Card(text, board, main_row(subject, has_verdict=analysis.has_verdict), awaits_verdict=is_early)


async def what_if_card(
    subject: Subject, what_if: WhatIf, replies: Replies, asks: Asks = Asks.VERDICT
) -> Card:
    """Says how a member's words were read, and answers them. A changed verdict comes with what it had been."""
    heading = change_heading(what_if, asks, subject.spoilered)
    before = await Subject.at(subject.context, what_if.before)
    before = replace(before, patience=subject.patience)
    if withheld := before.disclosure.withheld:  # A small change would give its answer away.
        return Card(withheld.sentence)
    if what_if.made and what_if.made.part:  # Its board shows how best to finish the play.
        if withheld := (await subject.context.disclosure(what_if.made_in)).withheld:
            return Card(withheld.sentence)
        subject = replace(subject, spoilered=subject.spoilered or replies is not Replies.OPEN)
    if asks is Asks.VERDICT or subject.disclosure.withheld or subject.position.finished:
        card = await answer_card(subject, replies, before=before if what_if.after != what_if.before else None)
    else:
        card = await asked_card(subject, asks, replies)
    return replace(card, text=f"{heading}\n{card.text}")


def change_heading(what_if: WhatIf, asks: Asks, spoilered: bool) -> str:
    """Under a spoilered position it hides any plays, which may be a member's answer."""
    note = change_note(what_if, asks)
    return markdown([Spoiler([note]) if spoilered and (what_if.made or what_if.named) else note])


async def pips_card(context: Context, pips: PipCounts, *, is_public_reply: bool = False) -> Card:
    """Raises RefusalError where no verdict may be given. A reply in chat hides it as the channel has chosen."""
    settings = (await context.require_open(pips)).settings
    blocks = working_from_pips(pips)
    return Card(
        markdown([Folded(blocks)] if is_public_reply and settings.replies is not Replies.OPEN else blocks)
    )
