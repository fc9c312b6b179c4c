"""The reviews that are kept: adding a match, finding it again, and analysing it only once."""

from functools import partial
from typing import NamedTuple

from pippish.backgammon.matches.match import Heading
from pippish.backgammon.matches.review import Judge, Review
from pippish.backgammon.matches.saved import match_from_json, match_to_json, review_from_json, review_to_json

from ..disclosure import require_open
from ..errors import RefusalError
from ..place import Place
from ..services import Services
from ..store.reviews import StoredReview
from ..work.long_jobs import Progress
from ..work.queue import Requester
from .files import read_match_file
from .grading import review_match

_GONE = "I no longer have that match: reviews are kept for 30 days. Post the file again."


class PostedMatch(NamedTuple):
    """As it will be stored."""

    heading: Heading
    has_decisions: bool
    match: str
    review: str | None
    spoilered: bool


def read_posted(name: str, contents: bytes, *, spoilered: bool) -> PostedMatch | None:
    """As `read_match_file`. It can take a second, so keep it off the event loop."""
    if not (file := read_match_file(name, contents)):
        return None
    match, review = file
    has_decisions = next(match.decisions(), None) is not None
    return PostedMatch(
        match.heading,
        has_decisions,
        match_to_json(match),
        review_to_json(review) if review else None,
        spoilered,
    )


async def keep(services: Services, place: Place, posted: PostedMatch, now: float) -> int:
    return await services.store.reviews.add(
        place, posted.match, posted.review, spoilered=posted.spoilered, now=now
    )


async def find(services: Services, place: Place, review: int, now: float) -> StoredReview:
    """Raises RefusalError if it has gone, is another server's, or may not be shown here."""
    await require_open(services.store, place)
    if not (stored := await services.store.reviews.get(place, review, now)):
        raise RefusalError(_GONE)
    return stored


async def heading_of(services: Services, place: Place, stored: StoredReview) -> Heading:
    return (await services.threads.run(partial(match_from_json, stored.match), Requester.at(place))).heading


async def review_in(services: Services, place: Place, stored: StoredReview) -> Review:
    """Raises RefusalError if it has not been analysed."""
    if not stored.review:
        raise RefusalError(_GONE)
    return await services.threads.run(partial(review_from_json, stored.review), Requester.at(place))


async def earlier_review(services: Services, place: Place, stored: StoredReview) -> Review | None:
    """Of this very match. One of the races alone will not do where the engine can run."""
    for text in await services.store.reviews.of_the_same_match(stored.id):
        review = await review_in(services, place, stored._replace(review=text))
        if review.judge is not Judge.SOLVER or services.analyst.engine.why_unavailable:
            if text != stored.review:
                await services.store.reviews.finish(stored.id, text)
            return review
    return None


async def analyse(services: Services, place: Place, stored: StoredReview, progress: Progress) -> Review:
    if review := await earlier_review(services, place, stored):  # It may have been just ahead in the line.
        return review
    match = await services.threads.run(partial(match_from_json, stored.match), Requester.at(place))
    review = await review_match(services.analyst, match, progress)
    await services.store.reviews.finish(stored.id, review_to_json(review))
    return review
