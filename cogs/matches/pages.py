"""The buttons that page through a player's errors, worst first, and that make them a quiz or a vote."""

from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle

from pippish.bot.matches.error_puzzles import error_for_vote, start_quiz
from pippish.bot.store.servers import KEPT_FOR
from pippish.render.words import review as words

from ..positions.buttons import PANELS, PanelButton
from ..practice.own_positions import VOTE_MINUTES
from ..practice.quiz import post_vote, require_room_for_a_vote, vote_card
from ..practice.sets import show_set
from ..shared.button import Button, Link
from ..shared.feature import now
from ..shared.message import Card
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, shared_by
from ..shared.subject import Subject
from .view import ReviewView


class OpenErrors(Button, word="error"):
    """Opens a player's errors in a new message, so that the summary stays for the other player's."""

    review: int
    player: int
    page: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await self.show(interaction)

    async def show(self, interaction: discord.Interaction) -> None:
        """Shows this page or, if its position is withheld, the next."""
        view = await ReviewView.by(interaction, self.review)
        pages = view.pages(self.player)
        page = min((each for each in pages if each >= self.page), default=max(pages, default=0))
        error = view.error(self.player, page)
        row: list[Link] = []
        if earlier := [each for each in pages if each < page]:
            row.append(TurnToError(self.review, self.player, earlier[-1]).link("Previous"))
        if page < max(pages):
            row.append(TurnToError(self.review, self.player, page + 1).link("Next", ButtonStyle.success))
        if interaction.client.get_guild(view.context.place.server) and view.context.analyst.can_ask_about(
            error
        ):
            row.append(VoteOnError(self.review, self.player, page).link("Vote"))
        row.append(ShareError(self.review, self.player, page).link("Share"))
        subject = replace(
            await view.subject(error), origin=ErrorPanel(self.review, self.player, page, "more")
        )
        await deliver(interaction, replace(await view.page(error, subject), second_row=row))


class TurnToError(OpenErrors, word="turn-to-error"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await self.show(interaction)


class ShareError(OpenErrors, word="share-error"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        view = await ReviewView.by(interaction, self.review)
        error = view.error(self.player, self.page)
        card = await view.page(error, replace(await view.subject(error), hidden=view.stored.spoilered))
        await deliver(interaction, card.with_notes(shared_by(interaction)))


class PagePanel(PanelButton):
    async def acknowledge(self, interaction: discord.Interaction) -> None:
        """A form's answer is about another position, so it leaves the page for the member to come back to."""
        if PANELS[self.panel].form or self.panel == "board":
            await acknowledge(interaction, private=True)
        else:
            await acknowledge_in_place(interaction)


class ErrorPanel(PagePanel, Button, word="error-panel"):
    """Shows a panel in place of an error's page. It is also the origin of the panels that follow."""

    review: int
    player: int
    page: int
    panel: str

    async def find_subject(self, interaction: discord.Interaction) -> Subject:
        view = await ReviewView.by(interaction, self.review)
        return replace(await view.subject(view.error(self.player, self.page)), origin=self)

    def to_panel(self, panel: str) -> Button:
        return ErrorPanel(self.review, self.player, self.page, panel)

    def to_share(self, panel: str) -> Button:
        return ShareErrorPanel(self.review, self.player, self.page, panel)

    def back(self) -> Link:
        return TurnToError(self.review, self.player, self.page).link("Back")


class ShareErrorPanel(ErrorPanel, word="share-error-panel"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await self.share(interaction)


class VoteOnError(OpenErrors, word="vote-on-error"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        require_room_for_a_vote(interaction)
        await acknowledge(interaction, private=False)
        view = await ReviewView.by(interaction, self.review)
        error = view.error(self.player, self.page)
        graded = await error_for_vote(view.context, error)
        is_own = await view.members_seat() == self.player
        card = await vote_card(
            view.context,
            graded,
            VOTE_MINUTES,
            unless_since=now() - KEPT_FOR,
            played_by=interaction.user.id if is_own else None,
            show_pips=True,
            spoilered=view.stored.spoilered,
            played=words.what_was_played(error.turn),
        )
        await post_vote(interaction, card)


class QuizMe(Button, word="quiz-me"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        view = await ReviewView.by(interaction, self.review)
        buttons = [
            QuizOn(self.review, player).link(label, ButtonStyle.primary)
            for player, label in view.labels().items()
            if view.questions(player)
        ]
        await deliver(interaction, Card("Whose errors would you like to be asked?", buttons=buttons))


class QuizOn(Button, word="quiz-on"):
    review: int
    player: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        view = await ReviewView.by(interaction, self.review)
        start = partial(start_quiz, view.context, view.questions(self.player), now)
        await show_set(interaction, await with_progress(interaction, "Confirming each error", start))
