"""The reviews that are kept: adding a match, finding it again, and reviewing it only once."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pippish.backgammon.files.reader import read_match_file
from pippish.backgammon.matches.review import Review
from pippish.backgammon.matches.saved import match_from_json, match_to_json, review_from_json, review_to_json
from pippish.backgammon.matches.transcript import Heading, Transcript

from ..context import Context
from ..errors import RefusalError
from ..jobs.long_jobs import Progress
from ..services import Services
from ..store.reviews import MOST_PER_MEMBER, Batch, StoredReview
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
class Upload:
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
    context: Context, upload: Upload, now: float, *, private: bool = False
) -> tuple[int, Batch]:
    """Stores the matches, so that a button or a duty needs only the batch's ID."""
    added = [
        await context.store.reviews.add(
            context.place, posted.match, posted.review, spoilered=posted.spoilered, private=private, now=now
        )
        for posted in upload.matches
    ]
    batch = Batch([each.review for each in added], upload.faults, sum(each.pushed_out for each in added))
    return await context.store.batches.add(context.place, batch, now), batch


async def find_batch(context: Context, batch: int, now: float) -> tuple[list[StoredReview], Batch]:
    """Returns the batch's matches that are still kept and may be seen here. Raises RefusalError if none is."""
    await context.require_open()
    found = await context.store.batches.get(batch) or Batch([])
    matches = [
        stored
        for review in found.reviews
        if (stored := await context.store.reviews.get(context.place, review, now))
    ]
    if not matches:
        raise RefusalError(_GONE)
    return matches, found


async def find(context: Context, review: int, now: float) -> StoredReview:
    """Raises RefusalError if it has gone, is another server's, or may not be shown here."""
    await context.require_open()
    if not (stored := await context.store.reviews.get(context.place, review, now)):
        raise RefusalError(_GONE)
    return stored


async def match_in(context: Context, stored: StoredReview) -> Transcript:
    return await context.unmetered.in_thread(partial(match_from_json, stored.match))


async def review_in(context: Context, stored: StoredReview) -> Review:
    """Raises RefusalError if the match has not been reviewed."""
    if not stored.review:
        raise RefusalError(_GONE)
    return await context.in_thread(partial(review_from_json, stored.review))


async def reuse_review(services: Services, stored: StoredReview) -> bool:
    """Gives a match the review that the same match has had, if that has no gaps. Says whether there was one."""
    text = await services.store.reviews.reusable(stored.id)
    if text and text != stored.review:
        await services.store.reviews.finish(stored.id, text, reusable=True)
    return text is not None


async def make_review(context: Context, stored: StoredReview, progress: Progress) -> None:
    if not await reuse_review(
        context.services, stored
    ):  # The same match may have been just ahead in the line.
        review = await review_match(context.analyst, await match_in(context, stored), progress)
        text = await context.unmetered.in_thread(partial(review_to_json, review))
        await context.store.reviews.finish(stored.id, text, reusable=not review.has_gaps)
