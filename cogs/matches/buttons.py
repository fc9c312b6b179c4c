"""The buttons of a finished review."""

from dataclasses import replace

import discord

from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.review import Review
from pippish.bot.errors import RefusalError
from pippish.bot.reviews import library
from pippish.bot.reviews.error_puzzles import error_for_vote, start_quiz
from pippish.bot.store.reviews import StoredReview

from ..puzzles.quiz import post_vote, require_room_for_a_vote
from ..puzzles.sets import show_set
from ..shared.button import Button
from ..shared.custom_ids import ErrorId, QuizMeId, QuizOnId, ShareErrorId, ShareReviewId, VoteOnErrorId
from ..shared.errors import guarded
from ..shared.feature import now, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, is_on_a_review_page, shared_by
from ..shared.subject import Subject
from .pages import error_card, page_row, summary_card, whose_errors_card

_VOTE_MINUTES = 10


class ErrorButton(Button, template=ErrorId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        page = ErrorId.read(self.custom_id)
        if is_on_a_review_page(interaction):
            await acknowledge_in_place(interaction)
        else:  # The summary stays, for the other player's errors.
            await acknowledge(interaction, private=True)
        stored, review = await _review(interaction, page.review)
        card = await _error_card(interaction, stored, review, _error(review, page), public=False)
        row = page_row(page, len(review.errors_of(page.player)), may_vote=interaction.guild_id is not None)
        await deliver(interaction, replace(card, buttons=row, second_row=card.buttons))


class ShareErrorButton(Button, template=ShareErrorId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        page = ShareErrorId.read(self.custom_id)
        stored, review = await _review(interaction, page.review)
        card = await _error_card(interaction, stored, review, _error(review, page), public=True)
        await deliver(interaction, card, notes=[shared_by(interaction)])


class VoteOnErrorButton(Button, template=VoteOnErrorId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        require_room_for_a_vote(interaction)
        await acknowledge(interaction, private=False)
        page = VoteOnErrorId.read(self.custom_id)
        stored, review = await _review(interaction, page.review)
        graded = await error_for_vote(services_of(interaction), place_of(interaction), _error(review, page))
        await post_vote(interaction, graded, _VOTE_MINUTES, show_pips=True, spoilered=stored.spoilered)


class ShareReviewButton(Button, template=ShareReviewId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        stored, review = await _review(interaction, ShareReviewId.read(self.custom_id).review)
        card = await summary_card(
            services_of(interaction), place_of(interaction), stored, review, private=False
        )
        await deliver(interaction, card, notes=[shared_by(interaction)])


class QuizMeButton(Button, template=QuizMeId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        stored, review = await _review(interaction, QuizMeId.read(self.custom_id).review)
        await deliver(interaction, whose_errors_card(stored, review))


class QuizOnButton(Button, template=QuizOnId.PATTERN):
    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        asked = QuizOnId.read(self.custom_id)
        _, review = await _review(interaction, asked.review)
        await deliver(interaction, Card("Confirming each error at 3-ply…"))
        services, place = services_of(interaction), place_of(interaction)
        await show_set(interaction, await start_quiz(services, place, review.errors_of(asked.player), now))


async def _review(interaction: discord.Interaction, review: int) -> tuple[StoredReview, Review]:
    services, place = services_of(interaction), place_of(interaction)
    stored = await library.find(services, place, review, now())
    return stored, await library.review_in(services, place, stored)


def _error(review: Review, page: ErrorId | ShareErrorId | VoteOnErrorId) -> Grade:
    errors = review.errors_of(page.player)
    if page.place >= len(errors):
        raise RefusalError("That match has been reviewed again since. Open its errors from the new summary.")
    return errors[page.place]


async def _error_card(
    interaction: discord.Interaction, stored: StoredReview, review: Review, error: Grade, *, public: bool
) -> Card:
    subject = await Subject.at(
        services_of(interaction), place_of(interaction), error.turn.position, spoilered=stored.spoilered
    )
    return await error_card(subject, review, error, public=public)
