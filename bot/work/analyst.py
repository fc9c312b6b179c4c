"""The one way to an analysis. It alone chooses between solver and engine."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import count

from cachetools import LRUCache

from pippish.backgammon import Analysis, Play, Position, analyse
from pippish.backgammon.engine import engine_analysis
from pippish.backgammon.engine.grading import grade_contact
from pippish.backgammon.matches.errors import analysis_of, needs_a_deeper_look
from pippish.backgammon.matches.grades import Grade, grade_race
from pippish.backgammon.matches.match import Turn
from pippish.backgammon.odds import NRollRace, n_roll_race
from pippish.backgammon.position import side
from pippish.backgammon.puzzles import Kind, Level, make_puzzle, puzzle_from
from pippish.backgammon.puzzles.contact_puzzles import try_for_puzzle
from pippish.backgammon.puzzles.grading import PLAYS_OFFERED
from pippish.backgammon.puzzles.misses import Worked, worked
from pippish.backgammon.solver import load_tables
from pippish.backgammon.surveys import RollSurvey, ScoreSurvey, survey_rolls, survey_scores

from ..config import EngineUse
from ..errors import BusyError, EngineError
from .engine import Engine
from .long_jobs import LongJobs, Progress
from .queue import IDLE_WORK, OPERATOR, Requester
from .threads import Threads

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds that a reply waits for the engine.
_ESTIMATES_KEPT = 128
_ANY_CONTACT = Position(side([24]), side([13]))


class Analyst:
    """Each method raises BusyError when there is more work than can be done in time."""

    def __init__(
        self, threads: Threads, use: EngineUse = EngineUse.ASK, *, engine_yields: bool = True
    ) -> None:
        """In the bot the engine yields the processor, so that boards and acknowledgements come first."""
        self.engine, self.long_jobs = Engine(use, yields=engine_yields), LongJobs(use, yields=engine_yields)
        self._threads = threads
        self._use, self._volunteers = use, use is EngineUse.ON
        self._estimates: LRUCache[Position, Analysis] = LRUCache(_ESTIMATES_KEPT)
        self._rollouts: LRUCache[Position, Analysis] = LRUCache(_ESTIMATES_KEPT)
        self._unwatched: asyncio.Task[Analysis | None] | None = None

    async def warm_up(self) -> None:
        """The engine warms in the background, since the bot can serve without it."""
        await self._threads.run(load_tables, OPERATOR)
        if self._volunteers:
            self._unwatched = asyncio.create_task(self._try_engine(_ANY_CONTACT, OPERATOR))

    async def analyse_promptly(
        self, position: Position, requester: Requester, *, patience: float = PATIENCE
    ) -> Analysis:
        """In contact, with the engine's verdict if it is free and gives one in time, and otherwise without."""
        if position.contact and (known := self._known(position)):
            return known
        is_free = self.engine.is_free and (not self._unwatched or self._unwatched.done())
        if position.contact and self._volunteers and is_free and patience > 0:
            # It runs on if it is late, so that the Engine button finds its answer ready.
            attempt = self._unwatched = asyncio.create_task(self._try_engine(position, requester))
            await asyncio.wait([attempt], timeout=patience)
            if attempt.done() and (estimate := attempt.result()):
                return estimate
        return await self.analyse(position, requester)

    async def _try_engine(self, position: Position, requester: Requester) -> Analysis | None:
        try:
            return await self.analyse(position, requester, engine=True)
        except EngineError as error:
            if requester is OPERATOR:  # It cannot run here, and each paste would wait to find that out again.
                self._volunteers = False
                log.warning("Contact positions will get no verdict unasked until the engine works. %s", error)
        except BusyError:
            pass
        except Exception:  # The board must still go out.
            log.exception("The engine failed on %s", position.to_xgid())
        return None

    def _known(self, position: Position) -> Analysis | None:
        known = self._estimates.get(position)
        return known and replace(known, position=position)  # Equal positions can have been read differently.

    async def analyse(
        self, position: Position, requester: Requester, *, engine: bool = False, including: Play | None = None
    ) -> Analysis:
        """A race is always solved. Contact goes to the engine if `engine` is set, or a play must be ranked.

        Raises EngineError if the engine is needed and gives no answer.
        """
        if position.contact and including:
            return await self.engine.analyse(position, requester, including)
        if position.contact and engine:
            estimate = self._known(position) or await self.engine.analyse(position, requester, None)
            self._estimates[position], self._volunteers = estimate, self._use is EngineUse.ON
            return estimate
        return await self._threads.run(partial(analyse, position, including=including), requester)

    async def roll_out(self, position: Position, requester: Requester, progress: Progress) -> Analysis | None:
        """None if the member cancels it."""
        if position not in self._rollouts:  # Share asks again.
            first_look = await self.analyse(position, requester, engine=True)
            if not (rolled_out := await self.long_jobs.roll_out(first_look, requester, progress)):
                return None
            self._rollouts[position] = rolled_out
        return self._rollouts[position]

    async def survey_rolls(self, position: Position, requester: Requester) -> RollSurvey:
        workers = self.long_jobs if position.contact else self._threads
        return await workers.run(partial(survey_rolls, position), requester)

    async def survey_scores(self, position: Position, requester: Requester) -> ScoreSurvey:
        workers = self.long_jobs if position.contact else self._threads
        return await workers.run(partial(survey_scores, position), requester)

    async def n_roll_races(self, rolls: Sequence[tuple[int, int]], requester: Requester) -> list[NRollRace]:
        return [await self._threads.run(partial(n_roll_race, each), requester) for each in rolls]

    async def make_puzzle(self, seed: bytes, kind: Kind, level: Level, requester: Requester) -> Worked:
        """Raises EngineError for a kind that needs the engine, where that gives no answer."""
        if not kind.needs_engine:
            return await self._threads.run(partial(_solved_puzzle, seed, kind, level), requester)
        unmetered = requester._replace(member=None)  # They cannot help how many games it takes.
        for attempt in count():
            if found := await self.engine.run(partial(try_for_puzzle, seed, attempt, kind, level), unmetered):
                return found
        raise AssertionError("count() has no end")

    async def puzzle_on(
        self, position: Position, requester: Requester, including: Play | None = None
    ) -> Worked:
        """A puzzle on this position, with `including` among its choices.

        Raises PositionError if it asks nothing, and EngineError if the engine is needed and gives no answer.
        """
        if position.contact:
            deeply = partial(engine_analysis, position, including, deep_plays=PLAYS_OFFERED)
            analysis = await self.engine.run(deeply, requester)
        else:
            analysis = await self.analyse(position, requester, including=including)
        return await self._threads.run(partial(worked, puzzle_from(analysis), analysis), requester)

    async def grade(self, turn: Turn) -> Grade:
        """One decision of a match, behind all other work. Raises EngineError as `analyse` does."""
        if turn.position.contact:
            return await self.long_jobs.step(partial(grade_contact, turn))
        return await self._threads.run(partial(grade_race, turn), IDLE_WORK)

    async def puzzle_on_error(self, error: Grade, requester: Requester) -> Worked:
        """As `grade`, with the play that was made among the choices."""
        if needs_a_deeper_look(error):
            deeply = partial(engine_analysis, error.turn.position, error.turn.play, deep_plays=PLAYS_OFFERED)
            analysis = await self.long_jobs.run(deeply, requester, metered=False)
        else:
            analysis = await self.analysis_of(error, requester)
        return await self._threads.run(partial(worked, puzzle_from(analysis), analysis), requester)

    async def analysis_of(self, error: Grade, requester: Requester) -> Analysis:
        """With the figures that the review found."""
        return await self._threads.run(partial(analysis_of, error), requester)

    async def close(self) -> None:
        if self._unwatched:
            self._unwatched.cancel()
            await asyncio.wait([self._unwatched])
        await self.engine.close()
        await self.long_jobs.close()


def _solved_puzzle(seed: bytes, kind: Kind, level: Level) -> Worked:
    puzzle = make_puzzle(seed, kind, level)
    return worked(puzzle, analyse(puzzle.position))


@asynccontextmanager
async def lone_analyst(use: EngineUse = EngineUse.ASK) -> AsyncIterator[Analyst]:
    """For a command that asks one thing at a time, with no bot around it."""
    threads = Threads(1)
    analyst = Analyst(threads, use, engine_yields=False)  # On a busy machine it would run out of time.
    try:
        yield analyst
    finally:
        threads.close()
        await analyst.close()
