"""The message that ends a review: one match's summary, or a batch's."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import ButtonStyle, SelectOption

from pippish.backgammon import Position
from pippish.backgammon.matches.replay import EITHER_PLAYER, ErrorFilter
from pippish.backgammon.matches.review import Judge, Review
from pippish.backgammon.matches.saved import figures_from_json, review_without
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.matches import library
from pippish.bot.store.reviews import MOST_PER_MEMBER, Batch, StoredReview
from pippish.bot.work.queue import Requester
from pippish.render.charts.match import course_png
from pippish.render.words import review as words
from pippish.render.words.blocks import Block, Name, Note, Spoiler
from pippish.render.words.markdown import markdown
from pippish.render.words.record import (
    batch_summary,
    files_left_out,
    most_frequent_player,
    reviews_pushed_out,
    short_day,
)

from ..shared.button import LONGEST_MENU, Button, Link, chosen
from ..shared.message import Card, Picture
from ..shared.responses import acknowledge, deliver, shared_by
from .buttons import FinishReview, OpenWhole, StartReview
from .claims import AskWhichPlayer
from .pages import OpenErrors, QuizMe
from .replay import OpenReplay
from .view import ReviewView

_MOST_NOTES = 4


async def summary_card(view: ReviewView, *, private: bool) -> Card:
    services, review, stored, picture = view.context.services, view.shown, view.stored, None
    if stored.kept:
        raise RefusalError("That match is in `/matches`.")
    blocks = [Spoiler(words.summary(review))] if stored.spoilered else words.summary(review)
    if len(review.course) > 1:
        png = await services.threads.run(partial(course_png, review), Requester.at(view.context.place))
        picture = Picture(png, words.course_alt_text(review), stored.spoilered)
    buttons = [
        OpenErrors(stored.id, player, 0).link(f"{label}'s errors", ButtonStyle.primary)
        for player, label in view.labels().items()
        if review.errors_of(player)
    ]
    if view.questions(0) or view.questions(1):
        buttons.append(QuizMe(stored.id).link("Quiz me"))
    if review.has_gaps and services.analyst.has_engine:
        buttons.append(FinishReview(stored.id).link("Finish", ButtonStyle.success))
    more = [OpenReplay(stored.id, 0, EITHER_PLAYER, ErrorFilter.ERROR).link("Replay")]
    if review.judge is not Judge.SOLVER:
        more.append(AskWhichPlayer(stored.id).link("This is me"))
    if private:
        more.append(ShareSummary(stored.id).link("Share"))
    text = markdown([*blocks, *words.notes(review.heading, _MOST_NOTES)])
    return Card(text, picture, buttons, second_row=more)


async def batch_card(context: Context, batch_id: int, found: Sequence[StoredReview]) -> Card:
    """Raises RefusalError if none of the batch has been reviewed."""
    read = partial(_figures, found, await context.open_puzzles())
    if not (reviews := await context.unmetered.in_thread(read)):
        raise RefusalError("None of those matches has been reviewed.")
    blocks: list[Block] = batch_summary(list(reviews.values()))
    if any(stored.spoilered for stored in found):
        blocks = [Spoiler(blocks)]
    buttons = []
    if unreviewed := [stored for stored in found if not stored.review]:
        first, second = (await library.match_in(context, unreviewed[0])).heading.players
        others = f", nor of {len(unreviewed) - 1} more" if unreviewed[1:] else ""
        blocks.append(Note(("There is no review yet of ", Name(first), " v ", Name(second), f"{others}.")))
    if unreviewed or (context.analyst.has_engine and any(review.has_gaps for review in reviews.values())):
        buttons.append(StartReview(batch_id).link("Finish", ButtonStyle.success))
    name = most_frequent_player(list(reviews.values()))
    claimable = (
        each
        for each in reviews
        if name in reviews[each].heading.players and reviews[each].judge is not Judge.SOLVER
    )
    if review := next(claimable, None):
        buttons.append(AskWhichPlayer(review).link("This is me"))
    return Card(markdown(blocks), menus=_menus(batch_id, reviews), second_row=buttons)


def batch_notes(batch: Batch) -> list[Block]:
    return [*files_left_out(batch.faults), *reviews_pushed_out(batch.pushed_out, MOST_PER_MEMBER)]


def _figures(found: Sequence[StoredReview], is_withheld: Callable[[Position], object]) -> dict[int, Review]:
    return {
        each.id: figures_from_json(review_without(is_withheld, each.review)) for each in found if each.review
    }


def _menus(batch: int, reviews: dict[int, Review]) -> list[Link]:
    options = []
    for number, (review, figures) in enumerate(reviews.items(), start=1):
        first, second = (name[:40] for name in figures.heading.players)
        day = short_day(figures.heading.day) if figures.heading.day else None
        options.append(
            SelectOption(label=f"{number}. {first} v {second}", description=day, value=str(review))
        )
    return [
        OpenSummary(batch, first).menu(
            f"Open a match, from number {first + 1}" if first else "Open a match",
            options[first : first + LONGEST_MENU],
        )
        for first in range(0, len(options), LONGEST_MENU)
    ]


class OpenSummary(Button, word="open-review"):
    """Its fields only keep one menu's ID apart from another's. The choice names the review."""

    batch: int
    first: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        view = await ReviewView.by(interaction, int(chosen(interaction)))
        await deliver(interaction, await summary_card(view, private=True))


class ShareSummary(Button, word="share-review"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        view = await ReviewView.by(interaction, self.review)
        await view.context.store.reviews.make_public(self.review, view.context.place)
        card = await summary_card(view, private=False)
        await deliver(interaction, card.with_notes(shared_by(interaction)))


@OpenWhole.on_press
async def _open_whole(button: OpenWhole, interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    await deliver(
        interaction, await summary_card(await ReviewView.by(interaction, button.review), private=True)
    )
