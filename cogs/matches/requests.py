"""What a member has asked to have reviewed: a batch of one match or more."""

from typing import NamedTuple

from pippish.bot.context import Context
from pippish.bot.errors import BusyError
from pippish.bot.jobs.long_jobs import LongJob, Progress
from pippish.bot.logs import log_once
from pippish.bot.matches import library
from pippish.bot.matches.recording import record_if_claimed
from pippish.bot.store.reviews import Batch, StoredReview
from pippish.render.words import review as words
from pippish.render.words.blocks import Block
from pippish.render.words.markdown import markdown

from ..shared.feature import now
from ..shared.message import Card
from .summaries import batch_card, batch_notes, summary_card
from .view import ReviewView


class ReviewRequest(NamedTuple):
    """Its methods raise RefusalError if its matches have gone, or may not be shown in its place."""

    context: Context
    batch: int

    async def matches(self) -> list[StoredReview]:
        return (await library.find_batch(self.context, self.batch, now()))[0]

    async def is_kept(self) -> bool:
        store = self.context.store
        batch = await store.batches.get(self.batch) or Batch([])
        return any([await store.reviews.get(self.context.place, review, now()) for review in batch.reviews])

    async def unreviewed(self) -> list[StoredReview]:
        """First gives each match any whole review that the same match has had."""
        return [
            each
            for each in await self.matches()
            if not await library.reuse_review(self.context.services, each)
        ]

    async def introduction(self) -> list[Block]:
        first, *others = await self.matches()
        heading = (await library.match_in(self.context, first)).heading
        return words.introduction(heading, others=len(others))

    async def make(self, job: LongJob, progress: Progress) -> None:
        """One match's failure does not cost the others. If every match fails, the last failure is raised."""
        count, left = len(await self.matches()), await self.unreviewed()
        failures = 0
        for done, stored in enumerate(left, start=count - len(left)):
            try:
                await library.make_review(self.context, stored, _part_of(progress, done, count))
                await record_if_claimed(self.context.services, [stored], now())
            except Exception as error:
                failures += 1
                if isinstance(error, BusyError) or failures == count:
                    raise
                log_once("Reviewing a match in a batch", error)
            if stored is not left[-1]:
                await self.context.services.long_jobs.give_way(job)

    async def summary(self, *, private: bool) -> Card:
        """Also puts each match in its owner's record, if they have claimed a player's name."""
        found, batch = await library.find_batch(self.context, self.batch, now())
        await record_if_claimed(self.context.services, found, now())
        if len(batch.reviews) > 1:
            card = await batch_card(self.context, self.batch, found)
        else:
            card = await summary_card(await ReviewView.at(self.context, found[0].id), private=private)
        return card.with_notes(markdown(batch_notes(batch)))


def _part_of(progress: Progress, done: int, count: int) -> Progress:
    return lambda share: progress((done + share) / count)
