"""Runs the duties that the bot owes. The database is the schedule, so a restart loses none of them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple
from weakref import WeakValueDictionary

from ..connection.faults import BackOff
from ..errors import HeldBackError, NotYetError, UnreachableError
from ..logs import log_once
from ..store.duties import Duty, DutyKind, StoredDuties
from ..store.servers import DAY
from ..work.shutdown import Shutdown

Handle = Callable[[Duty, float], Awaitable[float | None]]
"""A handler takes a duty and the time. It returns None when the duty is done, or else the time to come back.

If it raises, the duty is tried again. An UnreachableError's message is also shown to the server's admins.
"""

_SECONDS_BETWEEN_LOOKS = 60
_FIRST_WAIT, _LONGEST_WAIT = 20, 15 * 60


class Handler(NamedTuple):
    handle: Handle
    room: asyncio.Semaphore  # Each kind has its own, so that a vote never waits for dailies.
    in_order: bool
    gives_up_after: float


@dataclass
class Setback:
    """This is kept in memory, because a database that cannot be written may be the cause."""

    server: int
    back_off: BackOff
    problem: str | None = None


class Duties:
    def __init__(self, stored: StoredDuties, shutdown: Shutdown) -> None:
        self._stored, self._shutdown = stored, shutdown
        self._handlers: dict[DutyKind, Handler] = {}
        self._lines: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._setbacks: dict[int, Setback] = {}
        self._ticks: set[asyncio.Task[None]] = set()
        self._started_at = inf

    def register(
        self,
        kind: DutyKind,
        handle: Handle,
        *,
        in_order: bool = False,
        at_once: int = 6,
        gives_up_after: float = 30 * DAY,
    ) -> None:
        """A server's duties that are `in_order` are done one at a time. One that fails holds up no later one."""
        self._handlers[kind] = Handler(handle, asyncio.Semaphore(at_once), in_order, gives_up_after)

    def start_tick(self, time: float, server: int | None = None) -> None:
        """Ticks overlap, so that a slow one delays nothing else."""
        tick = asyncio.create_task(self.tick(time, server))
        self._ticks.add(tick)
        tick.add_done_callback(self._ticks.discard)

    async def tick(self, time: float, server: int | None = None) -> None:
        """Does whatever is due at this time, in one server or in all. It never raises."""
        self._started_at = min(self._started_at, time)
        try:
            with self._shutdown.waits_for_this():  # Otherwise a stop would close the database under it.
                lines = {self._line_of(duty): duty.server for duty in await self._due(time, server)}
                serving = (self._serve(line, its_server, time) for line, its_server in lines.items())
                for outcome in await asyncio.gather(*serving, return_exceptions=True):
                    if isinstance(outcome, Exception):
                        raise outcome
        except Exception as error:
            log_once("Reading the duties", error)

    async def do_now(self, duty: Duty, time: float) -> None:
        """Tries a duty while its member waits. If that fails, it stays owed like any other."""
        async with self.line(self._line_of(duty)):
            if still_owed := await self._stored.find(duty.kind, duty.server, duty.subject):
                await self._attempt(still_owed, time)

    def line(self, key: object) -> asyncio.Lock:
        """Hold a server's line to do something between its duties that are in order."""
        return self._lines.setdefault(key, asyncio.Lock())

    def line_for(self, kind: DutyKind, server: int, subject: int) -> asyncio.Lock:
        """Hold this to keep such a duty from running meanwhile."""
        return self.line(self._key(kind, server, subject))

    def may_be_done(self, duty: Duty) -> bool:
        """Says whether to look for a duty's post first. After a restore, even an untried duty may have one."""
        return duty.tried_at is not None or duty.due_at < self._started_at

    def problems(self, server: int) -> list[str]:
        setbacks = (each for each in self._setbacks.values() if each.server == server)
        return list(dict.fromkeys(each.problem for each in setbacks if each.problem))

    def try_again_soon(self, server: int) -> None:
        """Call this when an admin may have put something right."""
        self._setbacks = {key: each for key, each in self._setbacks.items() if each.server != server}

    def _line_of(self, duty: Duty) -> object:
        return self._key(duty.kind, duty.server, duty.subject)

    def _key(self, kind: DutyKind, server: int, subject: int) -> object:
        return server if self._handlers[kind].in_order else (kind, subject)

    async def _due(self, time: float, server: int | None) -> list[Duty]:
        duties = await self._stored.due(time, server)
        waiting = {key for key, setback in self._setbacks.items() if time < setback.back_off.until}
        return [duty for duty in duties if duty.id not in waiting]

    async def _serve(self, line: object, server: int, time: float) -> None:
        if (lock := self.line(line)).locked():
            return
        async with lock:
            tried: set[int] = set()
            # One duty can owe the next, so the table is read again after each.
            while left := [
                duty
                for duty in await self._due(time, server)
                if self._line_of(duty) == line and duty.id not in tried
            ]:
                tried.add(left[0].id)
                await self._attempt(left[0], time)

    async def _attempt(self, duty: Duty, time: float) -> None:
        handler = self._handlers[duty.kind]
        try:
            async with handler.room:
                later = await handler.handle(duty, time)
            await (self._stored.postpone(duty, later) if later else self._stored.finish(duty))
            self._setbacks.pop(duty.id, None)
        except HeldBackError:
            pass  # The pacer is backing off for everyone.
        except Exception as error:
            self._note_setback(duty, time, error)
            if time > duty.due_at + handler.gives_up_after:
                await self._stored.finish(duty)
                del self._setbacks[duty.id]

    def _note_setback(self, duty: Duty, time: float, error: Exception) -> None:
        """A duty is tried again at once after one failure, and then less and less often."""
        has_failed_before = duty.id in self._setbacks
        setback = self._setbacks.setdefault(
            duty.id, Setback(duty.server, BackOff(first=_FIRST_WAIT, longest=_LONGEST_WAIT))
        )
        setback.problem = str(error) if isinstance(error, UnreachableError) else None
        if isinstance(error, NotYetError):
            setback.back_off.until = time + _SECONDS_BETWEEN_LOOKS
            return
        log_once(f"A duty failed, and will be tried again ({duty.kind})", error)
        if has_failed_before:
            setback.back_off.note_failure(time)
