"""Rollouts, reviews and charts of contact positions. They have an engine of their own, and so never delay a paste."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from pippish.backgammon import Analysis, Solution
from pippish.backgammon.engine.network import roll_out
from pippish.backgammon.engine.rollout import BATCHES, rolled_out, starts

from ..config import EngineUse
from ..errors import BusyError, RefusalError
from .engine import Engine
from .queue import IDLE_WORK, Requester

T = TypeVar("T")
Progress = Callable[[float], Awaitable[None]]

_MOST_AT_ONCE = 4


class LongJobs:
    """Each member has one at a time. Jobs take turns, a batch each."""

    def __init__(self, use: EngineUse, *, yields: bool = True) -> None:
        self._engine = Engine(EngineUse.OFF if use is EngineUse.OFF else EngineUse.ASK, yields=yields)
        self._members: set[int | None] = set()
        self._cancelled: set[int | None] = set()

    async def run(self, job: Callable[[], T], requester: Requester, *, metered: bool = True) -> T:
        with self._turn_of(requester.member):
            return await self._engine.run(job, requester if metered else requester._replace(member=None))

    async def step(self, job: Callable[[], T]) -> T:
        """One small part of a review. Reviews have a line of their own."""
        return await self._engine.run(job, IDLE_WORK)

    async def roll_out(
        self, first_look: Analysis, requester: Requester, progress: Progress
    ) -> Analysis | None:
        """None if it is cancelled. `progress` hears the share that is done."""
        batches: dict[int, list[Solution]] = {}
        positions = starts(first_look)
        unmetered = requester._replace(member=None)  # One at a time is their limit here.
        with self._turn_of(requester.member):
            for step in range(BATCHES * len(positions)):
                await progress(step / (BATCHES * len(positions)))
                if requester.member in self._cancelled:
                    return None
                seed, start = divmod(step, len(positions))  # Every play meets the same dice.
                batch = await self._engine.run(partial(roll_out, positions[start], seed + 1), unmetered)
                batches.setdefault(start, []).append(batch)
        return rolled_out(first_look, list(batches.values()))

    def cancel(self, member: int) -> bool:
        """Whether they had a job."""
        if member in self._members:
            self._cancelled.add(member)
        return member in self._members

    @contextmanager
    def _turn_of(self, member: int | None) -> Iterator[None]:
        if member in self._members:
            raise RefusalError("You have a long job running already. Try again when it has finished.")
        if len(self._members) >= _MOST_AT_ONCE:
            raise BusyError
        self._members.add(member)
        try:
            yield
        finally:
            self._members.discard(member)
            self._cancelled.discard(member)

    async def close(self) -> None:
        await self._engine.close()
