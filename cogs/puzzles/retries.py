"""Runs the schedule's jobs, and remembers which must wait."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from enum import StrEnum
from typing import NamedTuple

from pippish.bot.connection.faults import BackOff
from pippish.bot.errors import HeldBackError
from pippish.bot.services import Services

from ..shared.errors import log_once
from .delivery import PostRefusedError

_AT_ONCE = 6
_LONGEST_WAIT = 15 * 60  # Seconds.


class Task(StrEnum):
    POST = "post a daily"
    CLOSE_DAILY = "close a daily"
    CLOSE_VOTE = "close a quiz"
    ANNOUNCE = "follow up a daily"


class Job(NamedTuple):
    task: Task
    server: int
    subject: Hashable = None


Work = Callable[[], Awaitable[float | None]]
"""If it cannot be done yet, it returns the time to wait for."""


class Retries:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._started: set[Job] = set()
        self._waits_until: dict[Job, float] = {}
        self._failing: dict[Job, BackOff] = {}
        self._refused: dict[Job, str] = {}
        # Apart, so that a quiz closes on time however many dailies are going out.
        self._room = {task: asyncio.Semaphore(_AT_ONCE) for task in Task}

    async def run(self, job: Job, time: float, work: Work) -> None:
        """Unless another tick has begun it. It is tried again at once after one failure, then less and less."""
        failing = self._failing.get(job)
        if (
            job in self._started
            or time < self._waits_until.get(job, time)
            or (failing and time < failing.until)
        ):
            return
        self._started.add(job)
        try:
            async with self._room[job.task]:
                with self._services.shutdown.waits_for_this():
                    await self._attempt(job, work)
        except HeldBackError:
            pass  # The pacer is backing off for everyone.
        except Exception as error:
            self._note_failure(job, time, error)
        finally:
            self._started.remove(job)

    async def _attempt(self, job: Job, work: Work) -> None:
        # A closing marks its answers even when it can send nothing.
        if job.task in (Task.POST, Task.ANNOUNCE) and self._services.pacer.holding_back:
            return
        later = await work()
        for record in (self._waits_until, self._failing, self._refused):
            record.pop(job, None)
        if later:
            self._waits_until[job] = later

    def _note_failure(self, job: Job, time: float, error: Exception) -> None:
        if isinstance(error, PostRefusedError):
            self._refused[job] = str(error)
        log_once(
            f"Could not {job.task}, and will try again",
            str(error) if isinstance(error, PostRefusedError) else error,
        )
        if job in self._failing:
            self._failing[job].note_failure(time)
        else:
            self._failing[job] = BackOff(first=20, longest=_LONGEST_WAIT)

    def refusals(self, server: int) -> list[str]:
        """Why a server's solutions and results have not been shown."""
        return list(dict.fromkeys(why for job, why in self._refused.items() if job.server == server))

    def try_again_soon(self, server: int) -> None:
        """For when an admin may have put something right."""
        self._failing = {job: failing for job, failing in self._failing.items() if job.server != server}
