"""This is me: a member says which player they are, and so starts their record."""

from contextlib import suppress
from functools import partial

import discord
from discord import ButtonStyle

from pippish.bot.errors import BusyError, RefusalError, StoppedError
from pippish.bot.jobs.long_jobs import JobKind
from pippish.bot.matches.recording import claim, is_remembered, record_what_is_owed
from pippish.bot.models.records import MOST_MATCHES_KEPT
from pippish.render.words.blocks import Bold, Line, Name, Note
from pippish.render.words.markdown import markdown

from ..shared.button import Button
from ..shared.feature import now
from ..shared.message import Card
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from .buttons import ShowOverview
from .record import overview_card
from .view import ReviewView

_WHAT_IS_KEPT = (
    "**Which player are you?**\n"
    "I will know that name in the files that you bring. For each match I will keep your figures, your errors and your "
    f"opponent's name until you delete them, for your latest {MOST_MATCHES_KEPT:,} matches. Your blunders will join "
    "your practice.\n-# Only you can see your record. `/forget-me` exports it and deletes it."
)
_NOT_YOURS = (
    "Someone else brought that match, and your record holds only your own files. "
    "Post it yourself, or use Apps → Review match on their post."
)


async def _own(interaction: discord.Interaction, review: int) -> ReviewView:
    view = await ReviewView.by(interaction, review)
    if view.stored.member != interaction.user.id or view.stored.kept:
        raise RefusalError(_NOT_YOURS)
    return view


class AskWhichPlayer(Button, word="this-is-me"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        view = await _own(interaction, self.review)
        choices = {
            player: Claim(self.review, player).link(f"I am {name}", ButtonStyle.primary)
            for player, name in view.labels().items()
        }
        seat = await view.context.store.records.seat_in(interaction.user.id, self.review)
        if seat is None:
            await deliver(interaction, Card(_WHAT_IS_KEPT, buttons=list(choices.values())))
            return
        known = (
            "This match is in your record, with you as ",
            Bold(Name(view.whole.heading.players[seat])),
            ".",
        )
        await deliver(
            interaction,
            Card(markdown([Line(known)]), buttons=[ShowOverview().link("My matches"), choices[1 - seat]]),
        )


class Claim(Button, word="claim"):
    review: int
    player: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        view = await _own(interaction, self.review)
        services, name = view.context.services, view.whole.heading.players[self.player]
        await claim(services, view.stored, self.player, now())
        record = partial(record_what_is_owed, services, interaction.user.id, now())
        with suppress(
            RefusalError, BusyError, StoppedError
        ):  # The matches are owed, and will join by themselves.
            await with_progress(interaction, "Finding your matches", record, JobKind.FILES)
        outcome = (
            "I will know that name from now on."
            if is_remembered(name)
            else "Anyone may have that name, so I will ask each time."
        )
        note = markdown([Note(("You are ", Name(name), f". {outcome} `/matches` opens this page."))])
        await deliver(interaction, (await overview_card(view.context)).with_notes(note))
