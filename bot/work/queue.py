"""The queue for heavy work: bounded, with deadlines, and fair between servers and between members."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from math import inf
from typing import NamedTuple, Self

from ..errors import BusyError, OverAllowanceError
from ..place import NO_SERVER, Place
from .meter import Meter

_MEMBERS_ALLOWANCE = 6  # Seconds of work: several of the slowest charts, or hundreds of ordinary answers.
_MEMBERS_SHARE = 0.15  # A member gets this share of one worker, over time.
_SERVERS_SHARE = 0.15  # A server that takes more goes behind those that have not.


class Lane(IntEnum):
    """The first two lanes take turns, so that neither can starve the other. The last gets what is left."""

    ASKED = 0  # A member is waiting on a command or a button.
    UNASKED = 1  # An automatic reply or a daily puzzle is waiting.
    BACKGROUND = 2  # Nobody is waiting.


class Requester(NamedTuple):
    """Says whose work it is, which decides its place in the queue."""

    server: int
    lane: Lane = Lane.ASKED
    member: int | None = None
    stale_at: float | None = None  # Work that has not begun by this time on the loop's clock is dropped.
    has_begun: bool = False  # This is a later step of work that must not be cut short. It is still charged.

    @classmethod
    def at(cls, place: Place, lane: Lane = Lane.ASKED, stale_at: float | None = None) -> Self:
        return cls(place.server, lane, place.member, stale_at)

    @property
    def unmetered(self) -> Self:
        """Use this where the member cannot help how much work there is, and something else limits it."""
        return self._replace(member=None)


OPERATOR = Requester(NO_SERVER)
"""The program's own work, and the command line's, is asked for as this."""

IDLE_WORK = Requester(server=-1, lane=Lane.BACKGROUND, stale_at=inf)
"""This work waits for as long as it must. It has a server of its own, so that DMs are not charged for it."""


@dataclass(eq=False, slots=True)
class _Waiter:
    requester: Requester
    turn: asyncio.Future[None]


class FairQueue:
    """A semaphore that serves first whoever has lately caused the least work, and each member one job at a time."""

    def __init__(self, *, slots: int, most_waiting: int, most_per_server: int, deadline: float) -> None:
        self._free = slots
        self._most_waiting, self._most_per_server, self._deadline = most_waiting, most_per_server, deadline
        self._waiting: list[_Waiter] = []
        self._being_served: set[int] = set()
        self._last_lane = Lane.UNASKED
        self._members, self._servers = Meter(drain=_MEMBERS_SHARE), Meter(drain=_SERVERS_SHARE)

    @asynccontextmanager
    async def slot(self, requester: Requester) -> AsyncIterator[None]:
        """Raises BusyError if the lane is full or no slot comes in time, and OverAllowanceError for a greedy member."""
        self._check_allowance(requester)
        await self._wait(requester)
        try:
            self._check_allowance(requester)  # Their earlier jobs have been charged since.
            yield
        finally:
            self._release(requester)

    def charge(self, requester: Requester, seconds: float) -> None:
        """Call this inside the slot, with what the work cost."""
        self._servers.charge(requester.server, seconds)
        if requester.member:
            self._members.charge(requester.member, seconds)

    def _check_allowance(self, requester: Requester) -> None:
        if requester.has_begun or not requester.member:
            return
        if self._members.level(requester.member) > _MEMBERS_ALLOWANCE:
            raise OverAllowanceError

    async def _wait(self, requester: Requester) -> None:
        loop = asyncio.get_running_loop()
        give_up_at = requester.stale_at or loop.time() + self._deadline
        if self._is_full_for(requester) or give_up_at < loop.time():
            raise BusyError
        waiter = _Waiter(requester, loop.create_future())
        self._waiting.append(waiter)
        self._serve()
        try:
            async with asyncio.timeout_at(give_up_at):
                await waiter.turn
        except (TimeoutError, asyncio.CancelledError) as interruption:
            if waiter in self._waiting:
                self._waiting.remove(waiter)
            else:
                self._release(requester)  # The slot came just as the wait ended.
            if isinstance(interruption, TimeoutError):
                raise BusyError from None
            raise

    def _is_full_for(self, requester: Requester) -> bool:
        servers = [each.requester.server for each in self._waiting if each.requester.lane is requester.lane]
        return len(servers) >= self._most_waiting or servers.count(requester.server) >= self._most_per_server

    def _release(self, requester: Requester) -> None:
        self._free += 1
        self._being_served.discard(requester.member or 0)
        self._serve()

    def _serve(self) -> None:
        while self._free and (
            waiter := min(filter(self._may_start, self._waiting), key=self._rank, default=None)
        ):
            self._waiting.remove(waiter)
            self._free -= 1
            self._last_lane = waiter.requester.lane
            if waiter.requester.member:
                self._being_served.add(waiter.requester.member)
            waiter.turn.set_result(None)

    def _may_start(self, waiter: _Waiter) -> bool:
        return not waiter.turn.cancelled() and waiter.requester.member not in self._being_served

    def _rank(self, waiter: _Waiter) -> tuple[bool, bool, Lane, float, float]:
        """Levels count in tenths of a second, so that light users are served in the order that they came."""
        requester = waiter.requester
        return (
            requester.lane is Lane.BACKGROUND,
            requester.lane is self._last_lane,
            requester.lane,
            round(self._servers.level(requester.server), 1),
            round(self._members.level(requester.member or 0), 1),
        )
