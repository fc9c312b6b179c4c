"""Takes the report of a match that was played elsewhere, so that it counts once and on nobody's word alone."""

import asyncio
import re
from dataclasses import replace
from typing import NamedTuple

from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.typed.tidy import tidy

from ..context import Context
from ..errors import RefusalError
from ..matches import library
from ..matches.recording import claim, note_engines_prs
from ..models.records import ReviewSeat
from ..models.results import MOST_UNANSWERED, ClubResult, ResultState
from ..models.tables import HOUR
from ..store.reviews import StoredReview

_SAME_IF_TYPED_WITHIN, _SAME_IF_FILED_WITHIN = 12 * HOUR, 7 * 24 * HOUR
_SCORE = re.compile(
    r"\W*(\d{1,3}) ?(?:[-:/,]|to| ) ?(\d{1,3})(?:\W*(?:to|of|in|/)? ?(\d{1,2})(?: ?(?:p|pts?|points?))?)?\W*"
)
_HOW_TO_SCORE = (
    "Give your points and then theirs, as in `7-3`, or `8-3 to 7` if the winner went past the length."
)


class ReportedScore(NamedTuple):
    own: int
    other: int
    length: int | None = None


class ReportedFile(NamedTuple):
    review: int
    fingerprint: bytes
    reporters_seat: int


def read_score(text: str) -> ReportedScore:
    """Raises RefusalError for anything that is not the score of a finished match."""
    if not (found := _SCORE.fullmatch(tidy(text))) or re.fullmatch(r"\D*\d+\D*", text):
        raise RefusalError(_HOW_TO_SCORE)
    score = ReportedScore(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)
    lower, higher = sorted(score[:2])
    if not lower < (score.length or higher) <= higher:
        raise RefusalError(f"That is not the score of a finished match. {_HOW_TO_SCORE}")
    if (score.length or higher) > FURTHEST:
        raise RefusalError(f"The club counts matches of up to {FURTHEST} points. {_HOW_TO_SCORE}")
    return score


def line_of_results(context: Context) -> asyncio.Lock:
    """Hold this to change a result, so that two reports or answers at once are seen one after the other."""
    return context.services.duties.line(("results", context.place.server))


async def report(
    context: Context,
    reporter: int,
    opponent: int,
    score: ReportedScore,
    now: float,
    *,
    file: ReportedFile | None = None,
    is_another: bool = False,
) -> ClubResult:
    """If the opponent has typed the same result, this confirms theirs. Raises RefusalError for a repeat."""
    results, has_won = context.store.results, score.own > score.other
    lower, higher = sorted(score[:2])
    winner, loser = (reporter, opponent) if has_won else (opponent, reporter)
    fixture = await results.fixture_between(
        (winner, loser), (score.length or lower + 1, score.length or higher)
    )
    fixture_id, length = fixture or (None, score.length or higher)
    result = ClubResult(
        context.place.server,
        winner,
        loser,
        length,
        higher,
        lower,
        now,
        reporter=reporter,
        channel=context.place.channel,
        fixture=fixture_id,
        reported_at=now,
    )
    own = await results.of_player(reporter)
    if (
        sum(each.reporter == reporter and each.state is not ResultState.CONFIRMED for each in own)
        >= MOST_UNANSWERED
    ):
        raise RefusalError(f"You have {MOST_UNANSWERED} reports that are not yet settled, which is the most.")
    since = now - (_SAME_IF_FILED_WITHIN if file else _SAME_IF_TYPED_WITHIN)
    alike = [
        each
        for each in own
        if _is_alike(each, result) and (each.played_at > since or each.state is not ResultState.CONFIRMED)
    ]
    if file:
        return await _report_file(context, result, file, [] if is_another else alike)
    if not alike or is_another:
        return await results.save(result, now)
    if awaited := [
        each for each in alike if each.state is not ResultState.CONFIRMED and each.must_answer == reporter
    ]:
        return await results.save(awaited[0]._replace(state=ResultState.CONFIRMED), now)
    raise RefusalError(
        f"I have that already, as result {alike[-1].id}. If this is a second match, add `another: True`."
    )


def _is_alike(earlier: ClubResult, new: ClubResult) -> bool:
    """A winner's points may be given with or without those that went past the length."""
    is_same_length = earlier.length == new.length or earlier.winners_points == new.winners_points
    return earlier.players == new.players and earlier.losers_points == new.losers_points and is_same_length


async def _report_file(
    context: Context, result: ClubResult, file: ReportedFile, alike: list[ClubResult]
) -> ClubResult:
    results, now = context.store.results, result.played_at
    if same := await results.of_file(result.server, file.fingerprint):
        if (
            same.state is not ResultState.CONFIRMED
            and _is_alike(same, result)
            and same.must_answer == result.reporter
        ):
            return await results.save(same._replace(state=ResultState.CONFIRMED), now)
        raise RefusalError(f"I have that match already, as result {same.id}.")
    winners_seat = file.reporters_seat if result.reporter == result.winner else 1 - file.reporters_seat
    result = result._replace(fingerprint=file.fingerprint, review=file.review, winners_seat=winners_seat)
    if typed := [each for each in alike if not each.fingerprint]:
        result = result._replace(
            replaces=typed[-1].id, fixture=typed[-1].fixture, played_at=typed[-1].played_at
        )
    return await results.save(result, now)


async def use_reported_file(context: Context, result: ClubResult, now: float) -> None:
    """Has our own engine review a confirmed file, whose analysis may have been edited, and gives it to who wants it."""
    store = context.store
    if not result.review or not (file := await store.reviews.by_id(result.review)):
        return

    async def own_copy(member: int) -> StoredReview | None:
        place = replace(context.place, member=member)
        added = await store.reviews.add(place, file.match, None, spoilered=False, private=True, now=now)
        if stored := await store.reviews.by_id(added.review):
            await library.make_review(context, stored, lambda _: None)
        return await store.reviews.by_id(added.review)

    if result.winners_pr is None and context.analyst.has_engine and (copy := await own_copy(file.member)):
        await note_engines_prs(context, result, copy.id, now)
    players = await store.players.of(result.server)
    for member in await store.results.wanting_file(result.id):
        has_won = players[result.winner].member == member
        seat, opponent = (
            result.winners_seat if has_won else 1 - result.winners_seat,
            players[result.players[has_won]],
        )
        if copy := await own_copy(member):
            if opponent.member:
                await store.reviews.note_opponent(copy.id, opponent.member, 1 - seat)
            try:
                await claim(context.services, copy, seat, now)
            except RefusalError:  # They have too many names for another to be learnt.
                await store.records.owe([ReviewSeat(copy.id, seat)], now)
        await store.results.note_file_given(result.id, member)
