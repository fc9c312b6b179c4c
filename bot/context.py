"""One request: the services that will answer it, where the answer will be seen, and whose work it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from pippish.backgammon import Position
from pippish.backgammon.typed.positions import PipCounts

from .disclosure import Disclosure, OpenPuzzles, open_puzzles, open_questions, what_may_be_shown
from .errors import RefusalError
from .place import Place
from .services import Services
from .store import Store
from .work.analyst import Analyst
from .work.queue import Lane, Requester

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Context:
    services: Services
    place: Place
    requester: Requester

    @classmethod
    def at(
        cls, services: Services, place: Place, lane: Lane = Lane.ASKED, stale_at: float | None = None
    ) -> Self:
        return cls(services, place, Requester.at(place, lane, stale_at))

    @property
    def store(self) -> Store:
        return self.services.store

    @property
    def analyst(self) -> Analyst:
        return self.services.analyst

    @property
    def member(self) -> int:
        """Use this only where a member has asked."""
        assert self.place.member
        return self.place.member

    @property
    def unmetered(self) -> Self:
        """Use this where the member cannot help how much work there is, and something else limits it."""
        return replace(self, requester=self.requester.unmetered)

    async def in_thread(self, job: Callable[[], T]) -> T:
        return await self.services.threads.run(job, self.requester)

    async def disclosure(self, subject: Position | PipCounts | None = None) -> Disclosure:
        return await what_may_be_shown(self.store, self.place, subject)

    async def require_open(self, subject: Position | PipCounts | None = None) -> Disclosure:
        """Raises RefusalError where no verdict may be given."""
        disclosure = await self.disclosure(subject)
        if disclosure.withheld:
            raise RefusalError(disclosure.withheld.sentence)
        return disclosure

    async def open_puzzles(self) -> OpenPuzzles:
        return await open_puzzles(self.store, self.place)

    async def open_questions(self) -> OpenPuzzles:
        return await open_questions(self.store, self.place)
