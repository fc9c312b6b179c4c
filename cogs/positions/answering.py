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
from .reply import answer_card, reply_card, subjects_of, what_if_card


async def answer_reading(
    interaction: discord.Interaction,
    reading: Reading,
    *,
    private: bool,
    play: str | None = None,
    replies: Replies = Replies.OPEN,
) -> None:
    """A private reply waits for its verdict, since a late edit would overwrite a panel opened in its place."""
    context = context_of(interaction)

    async def answer(patience: float) -> Card:
        subjects = await subjects_of(context, reading, patience=patience)
        if play:
            subjects[0], card = await _cost_of_play(subjects[0], play)
        else:
            card = await reply_card(subjects, replies)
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
    change = Change(play=text, makes_play=False)
    what_if = await subject.context.analyst.apply(change, subject.position, subject.context.requester)
    subject = replace(subject, plays=what_if.plays)
    if not what_if.named[0].part:  # The verdict names a whole play, under any spoiler.
        return subject, await answer_card(subject, Replies.OPEN)
    return subject, await what_if_card(subject, what_if, Replies.OPEN)
