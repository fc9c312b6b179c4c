"""Puts any position to the channel's vote, or saves it to a member's own practice."""

import discord

from pippish.backgammon.match_table import covers
from pippish.backgammon.position import Offer
from pippish.backgammon.why.flips import can_flip
from pippish.bot.models.records import SAVED
from pippish.bot.models.sets import Drill
from pippish.bot.place import NO_SERVER
from pippish.bot.practice.blunders import start_blunders
from pippish.bot.practice.selection import puzzle_for_vote
from pippish.bot.practice.stock import with_its_text

from ..positions.buttons import PANELS, Panel, PanelButton
from ..shared.button import Button
from ..shared.feature import context_of, now
from ..shared.message import Card
from ..shared.responses import acknowledge
from ..shared.subject import Subject
from .quiz import post_vote, require_room_for_a_vote, vote_card
from .sets import show_set

VOTE_MINUTES = 10


def _is_a_puzzle(subject: Subject) -> bool:
    position = subject.position
    if position.offer in (Offer.BEAVER, Offer.RACCOON):
        return False  # The double has been answered, so nothing is left to ask.
    return subject.can_be_judged and covers(position) and can_flip(position)


async def _vote(subject: Subject) -> Card:
    context = subject.context
    graded = await puzzle_for_vote(context, Drill(), subject.position)
    since = now() - 60 * VOTE_MINUTES
    return await vote_card(
        context, graded, VOTE_MINUTES, unless_since=since, show_pips=True, spoilered=subject.spoilered
    )


async def _post_vote(button: PanelButton, interaction: discord.Interaction) -> None:
    require_room_for_a_vote(interaction)
    await acknowledge(interaction, private=False)
    await post_vote(interaction, await _vote(await button.subject(interaction)))


async def _save(subject: Subject) -> Card:
    context = subject.context
    graded = with_its_text(await context.analyst.puzzle_on(subject.position, context.requester))
    await context.store.records.save(context.member, graded, now())
    text = "Saved. From tomorrow it comes back in your `/quiz`, until you have had it right three times."
    return Card(text, buttons=[PractiseSaved().link("My saved positions")])


class PractiseSaved(Button, word="saved"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await show_set(interaction, await start_blunders(context_of(interaction), SAVED, now, lambda _: None))


PANELS["vote"] = Panel(
    "Vote",
    lambda subject: (
        _is_a_puzzle(subject) and subject.context.place.server != NO_SERVER and not subject.origin
    ),
    _vote,
    press=_post_vote,
)
PANELS["save"] = Panel("Save", _is_a_puzzle, _save, may_be_shared=False)
