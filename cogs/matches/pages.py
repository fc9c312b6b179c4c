"""A review's messages: its summary, and a page for each error."""

from functools import partial

from discord import ButtonStyle

from pippish.backgammon.matches.errors import analysis_of, formulas_that_were_right
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.review import Review
from pippish.bot.place import Place
from pippish.bot.services import Services
from pippish.bot.store.reviews import StoredReview
from pippish.bot.work.queue import Requester
from pippish.render.charts.match import course_png
from pippish.render.words import review as words
from pippish.render.words.blocks import Spoiler
from pippish.render.words.markdown import markdown

from ..positions.rows import main_row
from ..shared.button import Button, Link
from ..shared.custom_ids import ErrorId, QuizMeId, QuizOnId, ShareErrorId, ShareReviewId, VoteOnErrorId
from ..shared.message import Card, Picture
from ..shared.subject import Subject

_MOST_NOTES = 4
_ROOM_IN_A_LABEL = 14


async def summary_card(
    services: Services, place: Place, stored: StoredReview, review: Review, *, private: bool
) -> Card:
    blocks, picture = words.summary(review), None
    if stored.spoilered:
        blocks = [Spoiler(blocks)]
    if len(review.course) > 1:
        png = await services.threads.run(partial(course_png, review), Requester.at(place))
        picture = Picture(png, words.course_alt_text(review), stored.spoilered)
    buttons: list[Button] = [
        Link(ErrorId(stored.id, player, 0), f"{label}'s errors", ButtonStyle.primary)
        for player, label in _players_who_erred(review).items()
    ]
    if buttons:
        buttons.append(Link(QuizMeId(stored.id), "Quiz me"))
    if private:
        buttons.append(Link(ShareReviewId(stored.id), "Share"))
    return Card(markdown([*blocks, *words.notes(review.heading, _MOST_NOTES)]), picture, buttons)


def whose_errors_card(stored: StoredReview, review: Review) -> Card:
    players = _players_who_erred(review).items()
    buttons = [Link(QuizOnId(stored.id, player), label, ButtonStyle.primary) for player, label in players]
    return Card("Whose errors would you like to be asked?", buttons=buttons)


def _players_who_erred(review: Review) -> dict[int, str]:
    """Each with a name that fits a button."""
    first, second = map(_shortened, review.heading.players)
    labels = ("White", "Black") if first == second else (first, second)
    return {player: label for player, label in enumerate(labels) if review.errors_of(player)}


def _shortened(name: str) -> str:
    return name if len(name) <= _ROOM_IN_A_LABEL else f"{name[: _ROOM_IN_A_LABEL - 1].rstrip()}…"


async def error_card(subject: Subject, review: Review, error: Grade, *, public: bool) -> Card:
    """With the position's usual buttons. Raises RefusalError where no verdict may be given on it."""
    subject.require_open()
    errors = review.errors_of(error.turn.player)
    analysis = await subject.services.threads.run(partial(analysis_of, error), subject.requester)
    right_formulas = [] if error.turn.play else formulas_that_were_right(error, analysis)
    blocks = words.error_page(
        review.heading, error, analysis, right_formulas, f"{errors.index(error) + 1} of {len(errors)}"
    )
    if public and subject.spoilered:
        blocks = [Spoiler(blocks)]
    best = analysis.ranking.plays[0].play if analysis.ranking else None
    return Card(
        markdown(blocks), await subject.board(play=best, instead_of=error.turn.play), main_row(subject)
    )


def page_row(page: ErrorId, errors: int, *, may_vote: bool) -> list[Button]:
    review, player, place = page.review, page.player, page.place
    row: list[Button] = []
    if place > 0:
        row.append(Link(ErrorId(review, player, place - 1), "Back"))
    if place + 1 < errors:
        row.append(Link(ErrorId(review, player, place + 1), "Next", ButtonStyle.success))
    if may_vote:
        row.append(Link(VoteOnErrorId(review, player, place), "Vote"))
    return [*row, Link(ShareErrorId(review, player, place), "Share")]
