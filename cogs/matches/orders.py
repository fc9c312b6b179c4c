"""What a member has asked to have reviewed: one match, or a batch of them."""

from typing import NamedTuple

from pippish.bot.errors import BusyError
from pippish.bot.jobs.long_jobs import LongJob, Progress
from pippish.bot.logs import log_once
from pippish.bot.place import Place
from pippish.bot.reviews import library
from pippish.bot.reviews.recording import record_if_claimed
from pippish.bot.services import Services
from pippish.bot.store.reviews import StoredReview
from pippish.render.words import review as words
from pippish.render.words.blocks import Block, Bold, Line
from pippish.render.words.career import matches

from ..shared.button import Button
from ..shared.feature import now
from ..shared.message import Card
from . import buttons
from .opened import Opened
from .summaries import batch_card, summary_card


class Order(NamedTuple):
    """Its methods raise RefusalError if its matches have gone, or may not be shown in its place."""

    services: Services
    place: Place
    id: int  # This is a review's ID, or a batch's.
    is_batch: bool = False

    @property
    def start(self) -> Button:
        return buttons.StartBatch(self.id) if self.is_batch else buttons.StartReview(self.id)

    @property
    def stop(self) -> Button:
        return buttons.StopBatch(self.id) if self.is_batch else buttons.StopReview(self.id)

    async def matches(self) -> list[StoredReview]:
        if self.is_batch:
            return (await library.find_batch(self.services, self.place, self.id, now()))[0]
        return [await library.find(self.services, self.place, self.id, now())]

    async def is_kept(self) -> bool:
        store = self.services.store
        return bool(
            await (
                store.batches.get(self.id) if self.is_batch else store.reviews.get(self.place, self.id, now())
            )
        )

    async def unreviewed(self) -> list[StoredReview]:
        """First gives each match any whole review that the same match has had."""
        return [each for each in await self.matches() if not await library.reuse_review(self.services, each)]

    async def introduction(self) -> list[Block]:
        found = await self.matches()
        if self.is_batch:
            return [Line(Bold(matches(len(found))))]
        return words.introduction((await library.match_in(self.services, self.place, found[0])).heading)

    async def make(self, job: LongJob, progress: Progress) -> None:
        if not self.is_batch:
            await library.make_review(self.services, self.place, (await self.matches())[0], progress)
            return
        count, left = len(await self.matches()), await self.unreviewed()
        for done, stored in enumerate(left, start=count - len(left)):
            try:
                await library.make_review(self.services, self.place, stored, _part_of(progress, done, count))
                await record_if_claimed(self.services, self.place, stored.id, now())
            except BusyError:
                raise
            except Exception as error:  # One match must not cost the others, and the summary names it.
                log_once("Reviewing a match in a batch", error)
            if stored is not left[-1]:
                await self.services.long_jobs.give_way(job)

    async def summary(self, *, private: bool) -> Card:
        """Also puts each match in its owner's record, if they have claimed a player's name."""
        for stored in await self.matches():
            await record_if_claimed(self.services, self.place, stored.id, now())
        if self.is_batch:
            return await batch_card(self.services, self.place, self.id)
        return await summary_card(await Opened.at(self.services, self.place, self.id), private=private)


def _part_of(progress: Progress, done: int, count: int) -> Progress:
    return lambda share: progress((done + share) / count)
