"""The short reply that names a match, and offers to review it."""

import discord
from discord import ButtonStyle

from pippish.backgammon.matches.match import Heading
from pippish.render.words import review as words
from pippish.render.words.blocks import Line
from pippish.render.words.markdown import markdown

from .button import Link
from .custom_ids import ErrorId, ReviewId, StopReviewId
from .message import Card, has_button

NOTHING_TO_REVIEW = "It has no plays to review."
_MOST_NOTES = 2


def offer_card(heading: Heading, review: int | None, remark: str = "") -> Card:
    blocks = [*words.introduction(heading), *words.notes(heading, _MOST_NOTES)]
    if remark:
        blocks.append(Line(remark))
    return Card(
        markdown(blocks), buttons=[Link(ReviewId(review), "Review", ButtonStyle.primary)] if review else []
    )


def is_a_review(message: discord.Message) -> bool:
    """Whether an offer has been taken up, and so shows a review's progress or its summary."""
    return has_button(message, StopReviewId) or has_button(message, ErrorId)
