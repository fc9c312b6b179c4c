"""Fills in an acknowledged interaction with the answer to what was read."""

from dataclasses import replace

import discord

from pippish.backgammon.typed.what_if import Change
from pippish.bot.errors import RefusalError
from pippish.bot.settings import Replies
from pippish.bot.work.analyst import LONG_PATIENCE, PATIENCE

from ..shared.feature import context_of
from ..shared.message import Card
from ..shared.responses import deliver
from ..shared.subject import Subject
from .buttons import share_link
from .late_verdicts import verdict_owed
from .reading import Reading
from .reply import answer_card, reading_card, subjects_of, what_if_card
from .words import with_its_words

_UNDER_MORE = "-# More has the buttons to vote on it, save it or play it out."


async def answer_reading(
    interaction: discord.Interaction,
    reading: Reading,
    *,
    private: bool,
    play: str | None = None,
    replies: Replies = Replies.OPEN,
    has_its_conditions: bool = False,
) -> None:
    """A private reply waits for its verdict, since a late edit would overwrite a panel opened in its place."""
    context = context_of(interaction)
    asked = await with_its_words(context, reading, has_its_conditions=has_its_conditions)
    reading = replace(reading, notes=(*reading.notes, _UNDER_MORE)) if asked.asks.is_an_order else asked

    async def answer(patience: float) -> Card:
        subjects = await subjects_of(context, reading, patience=patience)
        if play and subjects:
            subjects[0], card = await _cost_of_play(subjects[0], play)
        else:
            card = await reading_card(subjects, reading, replies)
        if private and len(subjects) == 1 and not subjects[0].disclosure.withheld:
            card = replace(card, buttons=[*card.buttons, share_link(subjects[0], "reveal")])
        return card.with_notes(*reading.notes)

    card = await answer(LONG_PATIENCE if private else PATIENCE)
    message = await deliver(interaction, card)
    if card.awaits_verdict:
        async with verdict_owed(context, message.id, reading, replies):
            await deliver(interaction, await answer(LONG_PATIENCE))


async def _cost_of_play(subject: Subject, text: str) -> tuple[Subject, Card]:
    """Also returns the subject with the play that was read."""
    subject.require_open()
    if not subject.position.dice or subject.position.finished:
        raise RefusalError("That position has no dice to play.")
    change = Change().with_play(text, subject.position, is_made=False)
    what_if = await subject.context.analyst.apply(change, subject.position, subject.context.requester)
    subject = replace(subject, plays=what_if.plays)
    if not what_if.named[0].part:  # The verdict names a whole play, under any spoiler.
        return subject, await answer_card(subject, Replies.OPEN)
    return subject, await what_if_card(subject, what_if, Replies.OPEN)
