"""Puts the matches that a member brings into their record, once they have said which player they are."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from pippish.backgammon import Position
from pippish.backgammon.matches.career import Showing
from pippish.backgammon.matches.match import Heading, Match
from pippish.backgammon.matches.review import BLUNDER, Judge
from pippish.backgammon.matches.saved import (
    figures_from_json,
    match_from_json,
    match_to_json,
    review_from_json,
    review_to_json,
)
from pippish.backgammon.matches.stages import cube_slip_in, stage_of

from ..disclosure import open_puzzles
from ..errors import RefusalError
from ..jobs.long_jobs import Progress
from ..place import Place
from ..records.careers import MOST_ERRORS_KEPT, MOST_NAMES, KeptMatch, NewBlunder
from ..services import Services
from ..store.reviews import StoredReview
from ..work.queue import Requester

# Programs give these to whoever plays, so one of them says nothing of the next file.
_ANYBODY = ("player 1", "player 2", "player1", "player2", "white", "black")


def is_remembered(name: str) -> bool:
    return name.casefold() not in _ANYBODY


async def claim(
    services: Services, place: Place, stored: StoredReview, player: int, now: float, progress: Progress
) -> None:
    """Records this match. A new name also brings in the member's other matches that are still kept."""
    assert stored.review
    careers, players = services.store.careers, (await _heading(services, place, stored.review)).players
    name, others = players[player], []
    if await careers.seat_in(stored.member, stored.id) == 1 - player:  # They pressed the wrong name before.
        for known in await careers.names(stored.member):
            if known.casefold() == players[1 - player].casefold():
                await careers.drop_name(stored.member, known)
    names = await careers.names(stored.member)
    if is_remembered(name) and name.casefold() not in map(str.casefold, names):
        if len(names) >= MOST_NAMES:
            raise RefusalError(
                f"I know {MOST_NAMES} names for you, which is the most. Drop one under `/matches`."
            )
        await careers.add_name(stored.member, name)
        others = await careers.reviews_with(stored.member, name)
    await _record(services, place, stored, player, now)
    for done, review in enumerate(others):
        progress(done / len(others))
        await record_if_claimed(services, place, review, now)


async def record_if_claimed(services: Services, place: Place, review: int, now: float) -> None:
    """The record is that of the member who brought the match, whoever asked for its review."""
    careers, stored = services.store.careers, await services.store.reviews.by_id(review)
    if not stored or not stored.review or not (names := await careers.names(stored.member)):
        return
    player = seat_of(names, await _heading(services, place, stored.review))
    if player is not None and not await careers.has_all_of(stored, player):
        await _record(services, place, stored, player, now)


async def _heading(services: Services, place: Place, review: str) -> Heading:
    return (
        await services.threads.run(partial(figures_from_json, review), Requester.at(place).unmetered)
    ).heading


def seat_of(names: list[str], heading: Heading) -> int | None:
    """Finds the player who has one of a member's names. A member who has both must say which they were."""
    seats = [seat for seat, name in enumerate(heading.players) if name.casefold() in map(str.casefold, names)]
    return seats[0] if len(seats) == 1 else None


async def _record(services: Services, place: Place, stored: StoredReview, player: int, now: float) -> None:
    is_withheld = await open_puzzles(services.store, place)
    if kept := await services.threads.run(
        partial(_to_keep, stored, player, now, is_withheld), Requester.at(place).unmetered
    ):
        await services.store.careers.add(stored, kept, now)


def _to_keep(
    stored: StoredReview, player: int, now: float, is_withheld: Callable[[Position], object]
) -> KeptMatch | None:
    """Returns None if only the races were graded, or if the figures would give an open puzzle away."""
    assert stored.review
    review = review_from_json(stored.review)
    if review.judge is Judge.SOLVER or review.without(is_withheld) is not review:
        return None
    today = datetime.fromtimestamp(now, UTC).date().isoformat()
    heading = replace(review.heading, day=min(review.heading.day or today, today), notes=())
    errors = tuple(review.errors_of(player)[:MOST_ERRORS_KEPT])
    match = match_from_json(stored.match)
    return KeptMatch(
        match.fingerprint,
        player,
        Showing.of(replace(review, heading=heading), player),
        match_to_json(Match(heading, ())),
        review_to_json(replace(review, heading=heading, errors=errors, sound=(), course=(), rolls=())),
        [
            NewBlunder(page, stage_of(error.turn), cube_slip_in(error), error.loss)
            for page, error in enumerate(errors)
            if error.loss >= BLUNDER
        ],
        moved_first=match.turns[0].player == player,
    )
