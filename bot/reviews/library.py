"""The reviews that are kept: adding a match, finding it again, and reviewing it only once."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.matches.review import Review
from pippish.backgammon.matches.saved import match_from_json, match_to_json, review_from_json, review_to_json
from pippish.backgammon.matches.transcript import Heading, Transcript

from ..disclosure import require_open
from ..errors import RefusalError
from ..jobs.long_jobs import Progress
from ..place import Place
from ..services import Services
from ..store.reviews import MOST_PER_MEMBER, Batch, StoredReview
from ..work.queue import Requester
from .grading import review_match

_GONE = f"I no longer have that match: I keep a member's latest {MOST_PER_MEMBER}, for 30 days. Post the file again."


class PostedMatch(NamedTuple):
    """A match in the form in which it will be stored."""

    heading: Heading
    has_decisions: bool
    match: str
    review: str | None
    spoilered: bool
    fingerprint: bytes
    preference: tuple[bool, int]


@dataclass(frozen=True, slots=True)
class Brought:
    """The matches in a post, each once, and a name and a sentence for each file that gave none."""

    matches: tuple[PostedMatch, ...]
    faults: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.matches or self.faults)


def read_posted(name: str, contents: bytes, *, spoilered: bool) -> PostedMatch | None:
    """Returns and raises as `read_match_file` does. It can take a second, so keep it off the event loop."""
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
        match.fingerprint,
        file.preference,
    )


async def keep_batch(
    services: Services, place: Place, brought: Brought, now: float, *, private: bool = False
) -> tuple[int, Batch]:
    """Stores the matches, so that a button or a duty needs only the batch's ID."""
    added = [
        await services.store.reviews.add(
            place, posted.match, posted.review, spoilered=posted.spoilered, private=private, now=now
        )
        for posted in brought.matches
    ]
    batch = Batch([each.review for each in added], brought.faults, sum(each.pushed_out for each in added))
    return await services.store.batches.add(place, batch, now), batch


async def find_batch(
    services: Services, place: Place, batch: int, now: float
) -> tuple[list[StoredReview], Batch]:
    """Returns the batch's matches that are still kept and may be seen here. Raises RefusalError if none is."""
    await require_open(services.store, place)
    found = await services.store.batches.get(batch) or Batch([])
    matches = [
        stored for review in found.reviews if (stored := await services.store.reviews.get(place, review, now))
    ]
    if not matches:
        raise RefusalError(_GONE)
    return matches, found


async def find(services: Services, place: Place, review: int, now: float) -> StoredReview:
    """Raises RefusalError if it has gone, is another server's, or may not be shown here."""
    await require_open(services.store, place)
    if not (stored := await services.store.reviews.get(place, review, now)):
        raise RefusalError(_GONE)
    return stored


async def match_in(services: Services, place: Place, stored: StoredReview) -> Transcript:
    return await services.threads.run(partial(match_from_json, stored.match), Requester.at(place).unmetered)


async def review_in(services: Services, place: Place, stored: StoredReview) -> Review:
    """Raises RefusalError if the match has not been reviewed."""
    if not stored.review:
        raise RefusalError(_GONE)
    return await services.threads.run(partial(review_from_json, stored.review), Requester.at(place))


async def reuse_review(services: Services, stored: StoredReview) -> bool:
    """Gives a match the review that the same match has had, if that has no gaps. Says whether there was one."""
    text = await services.store.reviews.reusable(stored.id)
    if text and text != stored.review:
        await services.store.reviews.finish(stored.id, text, reusable=True)
    return text is not None


async def make_review(services: Services, place: Place, stored: StoredReview, progress: Progress) -> None:
    if not await reuse_review(services, stored):  # The same match may have been just ahead in the line.
        review = await review_match(services.analyst, await match_in(services, place, stored), progress)
        text = await services.threads.run(partial(review_to_json, review), Requester.at(place).unmetered)
        await services.store.reviews.finish(stored.id, text, reusable=not review.has_gaps)
