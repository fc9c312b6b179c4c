"""The one way to an analysis. It alone chooses between solver and engine."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from pippish.backgammon import Analysis, Play, Position, analyse
from pippish.backgammon.odds import NRollRace, n_roll_race
from pippish.backgammon.puzzles import Kind, Level, Puzzle, make_puzzle
from pippish.backgammon.solver import load_tables
from pippish.backgammon.surveys import RollSurvey, ScoreSurvey, survey_rolls, survey_scores

from .engine import Engine
from .queue import OPERATOR, Requester
from .threads import Threads


class Analyst:
    """Each method raises BusyError when there is more work than can be done in time."""

    def __init__(self, threads: Threads) -> None:
        self.engine = Engine()
        self._threads = threads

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
        return await self._threads.run(partial(analyse, position, including=including), requester)

    async def survey_rolls(self, race: Position, requester: Requester) -> RollSurvey:
        return await self._threads.run(partial(survey_rolls, race), requester)

    async def survey_scores(self, race: Position, requester: Requester) -> ScoreSurvey:
        return await self._threads.run(partial(survey_scores, race), requester)

    async def n_roll_races(self, rolls: Sequence[tuple[int, int]], requester: Requester) -> list[NRollRace]:
        return [await self._threads.run(partial(n_roll_race, each), requester) for each in rolls]

    async def make_puzzle(self, seed: bytes, kind: Kind, level: Level | None, requester: Requester) -> Puzzle:
        return await self._threads.run(partial(make_puzzle, seed, kind, level), requester)

    async def close(self) -> None:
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
