"""A finished review as it may be seen in one place, and the page that shows one of its errors."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from pippish.backgammon import Play
from pippish.backgammon.matches.errors import analysis_of, formulas_that_were_right
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.review import Review
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.matches import library
from pippish.bot.matches.recording import seat_of
from pippish.bot.store.reviews import StoredReview
from pippish.render.charts.comparison import error_png
from pippish.render.words import review as words
from pippish.render.words.figures import shortened

from ..positions.buttons import main_row
from ..shared.boards import answer_picture, board_picture
from ..shared.feature import context_of, now
from ..shared.message import Card, Picture
from ..shared.spoilers import as_lines
from ..shared.subject import Subject
from ..shared.verdicts import full_verdict

_ROOM_IN_A_LABEL = 14


class ReviewView(NamedTuple):
    """A review as it may be seen in one place."""

    context: Context
    stored: StoredReview
    whole: Review  # Buttons number the errors by this, so that they keep their meaning when a puzzle closes.
    shown: Review  # This leaves out the positions that are withheld.

    @classmethod
    async def at(cls, context: Context, review: int) -> "ReviewView":
        stored = await library.find(context, review, now())
        whole = await library.review_in(context, stored)
        return cls(context, stored, whole, whole.without(await context.open_puzzles()))

    @classmethod
    async def by(cls, interaction: discord.Interaction, review: int) -> "ReviewView":
        return await cls.at(context_of(interaction), review)

    def pages(self, player: int) -> dict[int, Grade]:
        shown = set(self.shown.errors)
        return {page: error for page, error in enumerate(self.whole.errors_of(player)) if error in shown}

    def error(self, player: int, page: int) -> Grade:
        if error := self.pages(player).get(page):
            return error
        raise RefusalError("I can't show that error now. Open the errors again from the summary.")

    def questions(self, player: int) -> list[Grade]:
        return list(filter(self.context.analyst.can_ask_about, self.shown.errors_of(player)))

    async def members_seat(self) -> int | None:
        """Returns which player the member here has said that they are."""
        assert self.context.place.member
        records = self.context.store.records
        if (seat := await records.seat_in(self.context.place.member, self.stored.id)) is not None:
            return seat
        return seat_of(await records.names(self.context.place.member), self.whole.heading.players)

    def labels(self) -> dict[int, str]:
        """Gives each player a name that fits a button."""
        first, second = (shortened(name, _ROOM_IN_A_LABEL) for name in self.whole.heading.players)
        return dict(enumerate(("White", "Black") if first == second else (first, second)))

    async def subject(self, error: Grade) -> Subject:
        """Returns the error's position with the review's own verdict, the play that was made and the best play."""
        position, spoilered = error.turn.position, self.stored.spoilered
        subject = await Subject.at(self.context, position, spoilered=spoilered)
        analysis = await subject.context.in_thread(partial(analysis_of, error))
        plays = (error.turn.play, error.best) if error.turn.play and isinstance(error.best, Play) else ()
        return replace(subject, judged=analysis, plays=plays, players=self.whole.heading.players)

    async def page(self, error: Grade, subject: Subject, number: str = "") -> Card:
        """`number` says where the page stands, and by default that is among the player's errors."""
        errors, analysis = self.shown.errors_of(error.turn.player), await full_verdict(subject)
        right_formulas = [] if error.turn.play else formulas_that_were_right(error, analysis)
        number = number or f"{errors.index(error) + 1} of {len(errors)}"
        blocks = words.error_page(self.shown.heading, error, analysis, right_formulas, number)
        return Card(as_lines(subject, blocks), await self._picture(subject), main_row(subject))

    async def _picture(self, subject: Subject) -> Picture:
        if not subject.plays:
            return await board_picture(subject)
        (made, best), position = subject.plays, subject.position
        draw = partial(
            error_png,
            position,
            best,
            made,
            self.whole.heading.players,
            flipped=subject.is_flipped,
            theme=subject.disclosure.settings.theme,
            home_on_left=subject.disclosure.settings.home_on_left,
        )
        return await answer_picture(subject, draw, words.error_alt_text(position, best, made))
