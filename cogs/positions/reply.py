"""The reply to the positions in a post or a command."""

import asyncio
from dataclasses import replace

from pippish.backgammon.position import PositionError
from pippish.backgammon.typed.follow_up import Request
from pippish.backgammon.typed.positions import PipCounts
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import WhatIf
from pippish.bot.context import Context
from pippish.bot.errors import EngineError, OverAllowanceError, RefusalError
from pippish.bot.settings import Replies
from pippish.bot.work.analyst import LONG_PATIENCE
from pippish.render.words.answer import answer
from pippish.render.words.asked_figures import of_the_board, of_the_verdict
from pippish.render.words.blocks import Folded, Line, Spoiler
from pippish.render.words.describe import introduction
from pippish.render.words.markdown import markdown
from pippish.render.words.what_if import change_note
from pippish.render.words.working import working_from_pips

from ..shared.boards import board_picture
from ..shared.errors import explain
from ..shared.message import Card
from ..shared.spoilers import hides_verdict
from ..shared.subject import Subject
from ..shared.verdicts import board_and_verdict, is_verdict_coming, prompt_verdict
from .asked import asked_card, nearest_readings_card
from .buttons import main_row, reveal_row
from .reading import Reading
from .sheet import answer_sheet


async def subjects_of(
    context: Context,
    reading: Reading,
    *,
    patience: float = LONG_PATIENCE,
) -> list[Subject]:
    return [
        replace(
            await Subject.at(context, position, spoilered=spoilered, plays=plays),
            request=reading.request,
            pasted=pasted,
            is_on_show=reading.is_on_show,
            patience=patience,
        )
        for position, spoilered, plays, pasted in reading.positions
    ]


async def reading_card(subjects: list[Subject], reading: Reading, replies: Replies) -> Card:
    """Answers some positions, and any words about them."""
    if not subjects:
        return Card("")
    if not reading.what_if:
        return (
            Card("", buttons=main_row(subjects[0]))
            if reading.asks is Asks.HELP
            else await reply_card(subjects, replies)
        )
    try:
        if reading.request.unused:
            return await nearest_readings_card(subjects[0], reading.what_if)
        return await what_if_card(subjects[0], reading.what_if, replies)
    except (
        EngineError,
        OverAllowanceError,
        PositionError,
        RefusalError,
    ) as error:  # The member is waiting to hear.
        return Card(explain("Answering a follow-up", error), buttons=main_row(subjects[0]))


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
        board = None if subject.is_on_show else await board_picture(subject)
        return Card(markdown(introduction(subject.position)), board, reveal_row(subject))
    if before:
        (board, analysis), was = await asyncio.gather(board_and_verdict(subject), prompt_verdict(before))
    else:
        (board, analysis), was = await board_and_verdict(subject), None
    request, is_hidden = subject.request, hides_verdict(subject, replies)
    blocks = answer(analysis, spoiler=is_hidden, before=was, chosen=request.chosen, pasted=subject.pasted)
    text = markdown(blocks if is_hidden else [*blocks, *of_the_verdict(analysis, request.figures)])
    is_early = is_verdict_coming(subject, analysis) or bool(before and was and is_verdict_coming(before, was))
    return Card(text, board, main_row(subject, has_verdict=analysis.has_verdict), awaits_verdict=is_early)


async def what_if_card(subject: Subject, what_if: WhatIf, replies: Replies) -> Card:
    """Says how a member's words were read, and answers them. A changed verdict comes with what it had been."""
    heading, asks = change_heading(what_if, subject.request, subject.spoilered), subject.request.asks
    before = replace(await Subject.at(subject.context, what_if.before), patience=subject.patience)
    # A small change would give the answer away, and so would a play that was picked for the member.
    for position in (what_if.before, *what_if.chosen_in):
        if withheld := (await subject.context.disclosure(position)).withheld:
            return Card(withheld.sentence)
    if what_if.chosen_in:
        subject = replace(subject, spoilered=hides_verdict(subject, replies))
    if asks is Asks.VERDICT or subject.disclosure.withheld or subject.position.finished:
        is_comparable = what_if.after != what_if.before and not subject.request.change.restart
        card = await answer_card(subject, replies, before=before if is_comparable else None)
    else:
        card = await asked_card(subject, replies)
    return card if card.vote else replace(card, text=f"{heading}\n{card.text}".strip())


def change_heading(what_if: WhatIf, request: Request, spoilered: bool) -> str:
    """Under a spoilered position it hides any plays, which may be a member's answer."""
    if request.asks is Asks.COUNTS and what_if.after == what_if.before:
        return ""
    note = change_note(what_if, request.asks, request.chosen)
    is_hidden = spoilered and (what_if.made or what_if.named or request.chosen)
    features = [] if request.asks is Asks.COUNTS else of_the_board(what_if.after, request.figures)
    return markdown([Spoiler([note]) if is_hidden else note, *features])


async def pips_card(context: Context, pips: PipCounts, *, is_public_reply: bool = False) -> Card:
    """Raises RefusalError where no verdict may be given. A reply in chat hides it as the channel has chosen."""
    settings = (await context.require_open(pips)).settings
    blocks = working_from_pips(pips)
    return Card(
        markdown([Folded(blocks)] if is_public_reply and settings.replies is not Replies.OPEN else blocks)
    )
