"""Work that a member watches and may cancel, such as a rollout or a review."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from ..errors import BusyError, RefusalError, StoppedError
from ..place import NO_SERVER, Place

T = TypeVar("T")
Progress = Callable[[float], None]
"""A long job calls this with the share of its work that is done."""


class JobKind(Enum):
    """Each kind has a line of its own, so that slow jobs of one kind never hold up another."""

    SEARCH = auto()  # This is the engine's deeper work, such as a rollout.
    REVIEW = auto()
    FILES = auto()  # This is reading a zip, or putting matches in a record.


_MOST_RUNNING = {JobKind.SEARCH: 4, JobKind.REVIEW: 1, JobKind.FILES: 4}
_MOST_IN_A_LINE = 40
_MOST_PER_SERVER = 10


@dataclass(eq=False)
class LongJob:
    place: Place
    kind: JobKind
    message: int | None = None  # This message shows the job's progress.
    owner: int | None = None  # This member's match is being worked on, whoever asked for the job.
    parts: int = 1  # A job in several parts waits behind every job that has only one.
    ahead: int = 0  # It must wait for this many jobs to end.
    share: float = 0
    on_change: Callable[[], None] = lambda: None  # It is called when `ahead` or `share` changes.

    def progress(self, share: float) -> None:
        self.share = share
        self.on_change()


class LongJobs:
    """Keeps a line for each kind. A member has one job in a line, and servers take turns."""

    def __init__(self) -> None:
        self._lines: dict[JobKind, list[LongJob]] = {kind: [] for kind in _MOST_RUNNING}
        self._tasks: dict[LongJob, asyncio.Future[Any]] = {}
        self._turns: dict[LongJob, asyncio.Event] = {}

    def __iter__(self) -> Iterator[LongJob]:
        return iter(list(self._tasks))

    def require_room(self, place: Place, kind: JobKind) -> None:
        """Raises RefusalError if this member is already in the line, and BusyError if the line is full."""
        line = self._lines[kind]
        if any(job.place.member == place.member for job in line):
            raise RefusalError("You have a long job under way already. Try again when it has finished.")
        from_here = 0 if place.server == NO_SERVER else _from_server(place.server, line)
        if len(line) >= _MOST_IN_A_LINE or from_here >= _MOST_PER_SERVER:
            raise BusyError

    async def run(self, job: LongJob, work: Callable[[Progress], Awaitable[T]]) -> T:
        """Does the work when its turn comes. Raises StoppedError if it is stopped, and as `require_room` does."""
        self.require_room(job.place, job.kind)
        turn = self._turns[job] = asyncio.Event()

        async def in_turn() -> T:
            await turn.wait()
            return await work(job.progress)

        task = asyncio.create_task(in_turn())
        self._tasks[job] = task
        self._join(job)
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
            del self._tasks[job], self._turns[job]
            self._lines[job.kind].remove(job)
            self._move_up(job.kind)
        if task.cancelled():
            raise StoppedError
        return task.result()

    async def give_way(self, job: LongJob) -> None:
        """Sends a job that is between two parts to the back of its line, and waits for its next turn."""
        self._turns[job].clear()
        self._lines[job.kind].remove(job)
        self._lines[job.kind].append(job)
        self._move_up(job.kind)
        await self._turns[job].wait()

    async def stop(self, is_unwanted: Callable[[LongJob], bool]) -> None:
        """Stops some jobs. Once this returns, they will store nothing more."""
        if tasks := [task for job, task in self._tasks.items() if is_unwanted(job)]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _join(self, job: LongJob) -> None:
        """A server's second job goes behind every other server's first, but never ahead of one that has begun."""
        line = self._lines[job.kind]
        own_round = _from_server(job.place.server, line)
        joins_at = min(len(line), _MOST_RUNNING[job.kind])
        for at, other in enumerate(line):
            is_as_early = _from_server(other.place.server, line[:at]) <= own_round
            if job.parts > 1 or (is_as_early and other.parts == 1):
                joins_at = max(joins_at, at + 1)
        line.insert(joins_at, job)
        self._move_up(job.kind)

    def _move_up(self, kind: JobKind) -> None:
        for at, job in enumerate(self._lines[kind]):
            job.ahead = max(at + 1 - _MOST_RUNNING[kind], 0)
            job.on_change()
            if not job.ahead:
                self._turns[job].set()


def _from_server(server: int, jobs: list[LongJob]) -> int:
    return sum(job.place.server == server for job in jobs)
