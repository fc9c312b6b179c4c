"""A finished review's messages, with their buttons: the summary, and a page for each error."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord
from discord import ButtonStyle

from pippish.backgammon import Play
from pippish.backgammon.matches.errors import analysis_of, formulas_that_were_right
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.review import Review
from pippish.bot.disclosure import open_puzzles
from pippish.bot.errors import RefusalError
from pippish.bot.place import Place
from pippish.bot.reviews import library
from pippish.bot.reviews.error_puzzles import error_for_vote, start_quiz
from pippish.bot.services import Services
from pippish.bot.store.reviews import StoredReview
from pippish.bot.store.servers import KEPT_FOR
from pippish.bot.work.queue import Requester
from pippish.render.charts.comparison import error_png
from pippish.render.charts.match import course_png
from pippish.render.words import review as words
from pippish.render.words.blocks import Spoiler
from pippish.render.words.markdown import markdown

from ..positions.buttons import PANELS, PanelButton, main_row
from ..practice.quiz import post_vote, require_room_for_a_vote
from ..practice.sets import show_set
from ..shared.button import Button, Link
from ..shared.feature import now, place_of, services_of
from ..shared.message import Card, Picture
from ..shared.progress import with_progress
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, shared_by
from ..shared.subject import Subject
from . import reviewer  # A review ends in its summary, and a summary with gaps offers to review again.

_MOST_NOTES = 4
_ROOM_IN_A_LABEL = 14
_VOTE_MINUTES = 10


class Opened(NamedTuple):
    """A review as it may be seen in one place."""

    services: Services
    place: Place
    stored: StoredReview
    whole: Review  # Buttons number the errors by this, so that they keep their meaning when a puzzle closes.
    shown: Review  # This leaves out the positions that are withheld.

    @classmethod
    async def at(cls, services: Services, place: Place, review: int) -> "Opened":
        stored = await library.find(services, place, review, now())
        whole = await library.review_in(services, place, stored)
        return cls(services, place, stored, whole, whole.without(await open_puzzles(services.store, place)))

    @classmethod
    async def by(cls, interaction: discord.Interaction, review: int) -> "Opened":
        return await cls.at(services_of(interaction), place_of(interaction), review)

    def pages(self, player: int) -> dict[int, Grade]:
        shown = set(self.shown.errors)
        return {page: error for page, error in enumerate(self.whole.errors_of(player)) if error in shown}

    def error(self, player: int, page: int) -> Grade:
        if error := self.pages(player).get(page):
            return error
        raise RefusalError("I can't show that error now. Open the errors again from the summary.")

    def questions(self, player: int) -> list[Grade]:
        return list(filter(self.services.analyst.can_ask_about, self.shown.errors_of(player)))

    def labels(self) -> dict[int, str]:
        """Gives each player a name that fits a button."""
        first, second = map(_shortened, self.whole.heading.players)
        return dict(enumerate(("White", "Black") if first == second else (first, second)))

    async def summary(self, *, private: bool) -> Card:
        review, review_id, picture = self.shown, self.stored.id, None
        blocks = [Spoiler(words.summary(review))] if self.stored.spoilered else words.summary(review)
        if len(review.course) > 1:
            png = await self.services.threads.run(partial(course_png, review), Requester.at(self.place))
            picture = Picture(png, words.course_alt_text(review), self.stored.spoilered)
        buttons = [
            OpenErrors(review_id, player, 0).link(f"{label}'s errors", ButtonStyle.primary)
            for player, label in self.labels().items()
            if review.errors_of(player)
        ]
        if self.questions(0) or self.questions(1):
            buttons.append(QuizMe(review_id).link("Quiz me"))
        if review.has_gaps and self.services.analyst.has_engine:
            buttons.append(reviewer.StartReview(review_id).link("Finish", ButtonStyle.success))
        if private:
            buttons.append(ShareSummary(review_id).link("Share"))
        return Card(markdown([*blocks, *words.notes(review.heading, _MOST_NOTES)]), picture, buttons)

    async def subject(self, error: Grade) -> Subject:
        """Returns the error's position with the review's own verdict, the play that was made and the best play."""
        position, spoilered = error.turn.position, self.stored.spoilered
        subject = await Subject.at(self.services, self.place, position, spoilered=spoilered)
        analysis = await subject.in_thread(partial(analysis_of, error))
        plays = (error.turn.play, error.best) if error.turn.play and isinstance(error.best, Play) else ()
        return replace(subject, judged=analysis, plays=plays, players=self.whole.heading.players)

    async def page(self, error: Grade, subject: Subject) -> Card:
        errors, analysis = self.shown.errors_of(error.turn.player), await subject.analyse()
        right_formulas = [] if error.turn.play else formulas_that_were_right(error, analysis)
        number = f"{errors.index(error) + 1} of {len(errors)}"
        blocks = words.error_page(self.shown.heading, error, analysis, right_formulas, number)
        return Card(subject.text(blocks), await self._picture(subject), main_row(subject))

    async def _picture(self, subject: Subject) -> Picture:
        if not subject.plays:
            return await subject.board()
        (made, best), position = subject.plays, subject.position
        draw = partial(
            error_png,
            position,
            best,
            made,
            self.whole.heading.players,
            theme=subject.disclosure.settings.theme,
            home_on_left=subject.home_on_left,
        )
        return await subject.picture(draw, words.error_alt_text(position, best, made))


def _shortened(name: str) -> str:
    return name if len(name) <= _ROOM_IN_A_LABEL else f"{name[: _ROOM_IN_A_LABEL - 1].rstrip()}…"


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
        opened = await Opened.by(interaction, self.review)
        pages = opened.pages(self.player)
        page = min((each for each in pages if each >= self.page), default=max(pages, default=0))
        error = opened.error(self.player, page)
        row: list[Link] = []
        if earlier := [each for each in pages if each < page]:
            row.append(TurnToError(self.review, self.player, earlier[-1]).link("Previous"))
        if page < max(pages):
            row.append(TurnToError(self.review, self.player, page + 1).link("Next", ButtonStyle.success))
        if interaction.client.get_guild(opened.place.server) and opened.services.analyst.can_ask_about(error):
            row.append(VoteOnError(self.review, self.player, page).link("Vote"))
        row.append(ShareError(self.review, self.player, page).link("Share"))
        subject = replace(
            await opened.subject(error), origin=ErrorPanel(self.review, self.player, page, "more")
        )
        await deliver(interaction, replace(await opened.page(error, subject), second_row=row))


class TurnToError(OpenErrors, word="turn-to-error"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await self.show(interaction)


class ShareError(OpenErrors, word="share-error"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        opened = await Opened.by(interaction, self.review)
        error = opened.error(self.player, self.page)
        card = await opened.page(error, replace(await opened.subject(error), hidden=opened.stored.spoilered))
        await deliver(interaction, card.with_notes(shared_by(interaction)))


class ErrorPanel(PanelButton, Button, word="error-panel"):
    """Shows a panel in place of an error's page. It is also the origin of the panels that follow."""

    review: int
    player: int
    page: int
    panel: str

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        """A form's answer is about another position, so it leaves the page for the member to come back to."""
        if PANELS[self.panel].form:
            await acknowledge(interaction, private=True)
        else:
            await acknowledge_in_place(interaction)

    async def find_subject(self, interaction: discord.Interaction) -> Subject:
        opened = await Opened.by(interaction, self.review)
        return replace(await opened.subject(opened.error(self.player, self.page)), origin=self)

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
        opened = await Opened.by(interaction, self.review)
        graded = await error_for_vote(opened.services, opened.place, opened.error(self.player, self.page))
        spoilered, since = opened.stored.spoilered, now() - KEPT_FOR
        await post_vote(
            interaction, graded, _VOTE_MINUTES, show_pips=True, spoilered=spoilered, unless_since=since
        )


class ShareSummary(Button, word="share-review"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        opened = await Opened.by(interaction, self.review)
        await opened.services.store.reviews.make_public(self.review, opened.place)
        card = await opened.summary(private=False)
        await deliver(interaction, card.with_notes(shared_by(interaction)))


class QuizMe(Button, word="quiz-me"):
    review: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        opened = await Opened.by(interaction, self.review)
        buttons = [
            QuizOn(self.review, player).link(label, ButtonStyle.primary)
            for player, label in opened.labels().items()
            if opened.questions(player)
        ]
        await deliver(interaction, Card("Whose errors would you like to be asked?", buttons=buttons))


class QuizOn(Button, word="quiz-on"):
    review: int
    player: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        opened = await Opened.by(interaction, self.review)
        start = partial(start_quiz, opened.services, opened.place, opened.questions(self.player), now)
        await show_set(interaction, await with_progress(interaction, "Confirming each error", start))
