"""The one way to an analysis. It alone chooses between solver and engine, and between thread and process."""

import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from pippish.backgammon import Analysis, Play, Position, analyse
from pippish.backgammon.odds import NRollRace, n_roll_race
from pippish.backgammon.puzzles import Kind, Level, Puzzle, make_puzzle
from pippish.backgammon.solver import load_tables
from pippish.backgammon.surveys import RollSurvey, ScoreSurvey, survey_rolls, survey_scores

from ..errors import BusyError
from .engine import Engine
from .process import WorkerProcess
from .queue import OPERATOR, FairQueue, Requester
from .threads import Threads

T = TypeVar("T")

_PRESSURE = 8  # Jobs waiting.
_PRESSURE_LASTS = 60  # Seconds.


class Analyst:
    """Each method raises BusyError when there is more work than can be done in time."""

    def __init__(self, threads: Threads) -> None:
        self.engine = Engine()
        self._threads = threads
        self._overflow = WorkerProcess()
        self._overflow_queue = FairQueue(slots=1, most_waiting=20, most_per_server=8, deadline=30)
        self._under_pressure_until = 0.0

    async def warm_up(self) -> None:
        await self._threads.run(load_tables, OPERATOR)

    async def analyse(
        self, position: Position, requester: Requester, *, engine: bool = False, including: Play | None = None
    ) -> Analysis:
        """A race is always solved. Contact goes to the engine if `engine` is set, or a play must be ranked.

        Raises EngineError if the engine is needed and gives no answer.
        """
        if position.contact and (engine or including):
            return await self.engine.analyse(position, requester, including)
        job = partial(analyse, position, including=including)
        if position.is_race:
            return await self._solve(job, requester)
        return await self._threads.run(job, requester)

    async def survey_rolls(self, race: Position, requester: Requester) -> RollSurvey:
        return await self._solve(partial(survey_rolls, race), requester)

    async def survey_scores(self, race: Position, requester: Requester) -> ScoreSurvey:
        return await self._solve(partial(survey_scores, race), requester)

    async def n_roll_races(self, rolls: Sequence[tuple[int, int]], requester: Requester) -> list[NRollRace]:
        return [await self._solve(partial(n_roll_race, each), requester) for each in rolls]

    async def make_puzzle(self, seed: bytes, kind: Kind, level: Level | None, requester: Requester) -> Puzzle:
        return await self._solve(partial(make_puzzle, seed, kind, level), requester)

    async def _solve(self, job: Callable[[], T], requester: Requester) -> T:
        """The threads share one GIL, so under pressure the job goes to a process, which a quiet bot never starts."""
        now = time.monotonic()
        if self._threads.waiting >= _PRESSURE:
            self._under_pressure_until = now + _PRESSURE_LASTS
        if now < self._under_pressure_until:
            with suppress(BusyError, TimeoutError, BrokenProcessPool):
                async with self._overflow_queue.slot(requester):
                    return await self._overflow.run(job)
        return await self._threads.run(job, requester)

    async def close(self) -> None:
        await self._overflow.close()
        await self.engine.close()


@asynccontextmanager
async def lone_analyst() -> AsyncIterator[Analyst]:
    """For a command that asks one thing at a time, with no bot around it."""
    threads = Threads(1)
    analyst = Analyst(threads)
    try:
        yield analyst
    finally:
        threads.close()
        await analyst.close()
