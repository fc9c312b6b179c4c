"""Puts the matches that a member brings into their record, once they have said which player they are."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from pippish.backgammon.matches.record import Performance
from pippish.backgammon.matches.review import BLUNDER, Judge
from pippish.backgammon.matches.saved import (
    match_from_json,
    match_to_json,
    review_from_json,
    review_to_json,
)
from pippish.backgammon.matches.stages import cube_slip_in, stage_of
from pippish.backgammon.matches.transcript import Transcript

from ..context import Context
from ..disclosure import OpenPuzzles, open_puzzles
from ..errors import NotYetError, RefusalError
from ..jobs.long_jobs import Progress
from ..models.records import MOST_ERRORS_KEPT, MOST_NAMES, KeptMatch, NewBlunder, Quality, ReviewSeat
from ..models.results import ClubResult
from ..place import Place
from ..services import Services
from ..store.duties import Duty, DutyKind
from ..store.reviews import StoredReview
from ..work.queue import Requester

# Programs give these to whoever plays, so one of them says nothing of the next file.
_ANYBODY = ("player 1", "player 2", "player1", "player2", "white", "black")


def is_remembered(name: str) -> bool:
    return name.casefold() not in _ANYBODY


async def claim(services: Services, stored: StoredReview, player: int, now: float) -> None:
    """Owes the record this match. A new name also brings in the member's other matches that are still kept."""
    records = services.store.records
    players_in = await records.players_in_reviews(stored.member)
    if not (players := players_in.pop(stored.id, None)):
        return  # The member has deleted their data meanwhile.
    name, names, others = players[player], await records.names(stored.member), []
    if await records.seat_in(stored.member, stored.id) == 1 - player:  # They pressed the wrong name before.
        names = [known for known in names if known.casefold() != players[1 - player].casefold()]
    if is_remembered(name) and not _is_among(name, names):
        if len(names) >= MOST_NAMES:
            raise RefusalError(
                f"I know {MOST_NAMES} names for you, which is the most. Drop one under `/matches`."
            )
        names.append(name)
        others = await _unrecorded(
            services, names, {review: pair for review, pair in players_in.items() if _is_among(name, pair)}
        )
    await records.claim(stored.member, names, [ReviewSeat(stored.id, player), *others], now)


async def record_if_claimed(services: Services, matches: Sequence[StoredReview], now: float) -> None:
    """The record is that of the member who brought the matches, whoever asked for their review."""
    records, member = services.store.records, matches[0].member
    if not (names := await records.names(member)):
        return
    players_in = await records.players_in_reviews(member)
    reviewed = {each.id: players_in[each.id] for each in matches if each.id in players_in}
    if seats := await _unrecorded(services, names, reviewed):
        await records.owe(seats, now)
        await record_what_is_owed(services, member, now)


async def record_what_is_owed(
    services: Services, member: int, now: float, progress: Progress | None = None
) -> None:
    """Whatever this leaves undone is still a duty, and is done by itself later."""
    owed = await services.store.duties.owed_to(member, DutyKind.RECORD)
    for done, duty in enumerate(owed):
        if progress:
            progress(done / len(owed))
        await services.duties.do_now(duty, now)


async def note_engines_prs(context: Context, result: ClubResult, review: int, now: float) -> None:
    """Gives a club's result its PRs, but only from a whole review by our own engine."""
    if not (stored := await context.store.reviews.by_id(review)) or not stored.review:
        return
    found = await context.in_thread(partial(review_from_json, stored.review))
    first, second = (totals.overall.pr for totals in found.totals)
    if found.judge is Judge.ENGINE and not found.has_gaps and first is not None and second is not None:
        await context.store.results.note_prs(result, (first, second), now)


def seat_of(names: Sequence[str], players: Sequence[str]) -> int | None:
    """Finds the player who has one of a member's names. A member who has both must say which they were."""
    seats = [seat for seat, name in enumerate(players) if _is_among(name, names)]
    return seats[0] if len(seats) == 1 else None


def _is_among(name: str, names: Sequence[str]) -> bool:
    return name.casefold() in map(str.casefold, names)


async def _unrecorded(
    services: Services, names: list[str], players_in: dict[int, tuple[str, str]]
) -> list[ReviewSeat]:
    seats = [
        ReviewSeat(review, player)
        for review, pair in players_in.items()
        if (player := seat_of(names, pair)) is not None
    ]
    return [seat for seat in seats if not await services.store.records.has_all_of(seat)]


async def add_to_record(services: Services, duty: Duty, now: float) -> None:
    """Handles the duty. A fragment whose figures would give an open puzzle away waits for that to close."""
    if not (stored := await services.store.reviews.by_id(duty.subject)):
        return
    place = Place(stored.server, channel=0, member=stored.member)
    is_withheld = await open_puzzles(services.store, place, closing_after=now)
    to_keep = partial(_to_keep, stored, duty.details["player"], duty.due_at, is_withheld)
    if kept := await services.threads.run(to_keep, Requester.at(place).unmetered):
        await services.store.records.add(stored, kept, now)


def _to_keep(stored: StoredReview, player: int, now: float, is_withheld: OpenPuzzles) -> KeptMatch | None:
    """Returns None if only the races were graded. Raises NotYetError for a fragment that must wait."""
    assert stored.review
    review = review_from_json(stored.review)
    if review.judge is Judge.SOLVER:
        return None
    if review.is_fragment and review.without(is_withheld) is not review:
        raise NotYetError
    today = datetime.fromtimestamp(now, UTC).date().isoformat()
    heading = replace(review.heading, day=min(review.heading.day or today, today), notes=())
    errors = tuple(review.errors_of(player)[:MOST_ERRORS_KEPT])
    match = match_from_json(stored.match)
    return KeptMatch(
        match.fingerprint,
        player,
        Performance.of(replace(review, heading=heading), player),
        match_to_json(Transcript(heading, ())),
        review_to_json(replace(review, heading=heading, errors=errors, sound=(), course=(), rolls=())),
        [
            NewBlunder(page, stage_of(error.turn), cube_slip_in(error), error.loss)
            for page, error in enumerate(errors)
            if error.loss >= BLUNDER
        ],
        moved_first=match.turns[0].player == player,
        quality=Quality(
            is_xgs=review.judge is Judge.XG,
            is_whole=not review.has_gaps,
            has_luck=bool(review.rolls),
            decisions=review.totals[player].overall.decisions,
        ),
    )
