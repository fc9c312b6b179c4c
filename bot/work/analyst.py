"""The one way to an analysis. A position's evaluator says what can be done, and the analyst picks the worker."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TypeVar

from cachetools import LRUCache

from pippish.backgammon import Analysis, Play, Position, analyse
from pippish.backgammon.engine.luck import luck_of
from pippish.backgammon.engine.rollout import BATCHES, rolled_out, starts
from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.game import Game, Turn
from pippish.backgammon.match_table import covers
from pippish.backgammon.matches.errors import analysis_of, needs_a_deeper_look
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.luck import Roll
from pippish.backgammon.play import opponent
from pippish.backgammon.play.acts import Act
from pippish.backgammon.play.opponent import Strength
from pippish.backgammon.position import side
from pippish.backgammon.puzzles import Kind, Level, Puzzle, make_puzzle, puzzle_from
from pippish.backgammon.puzzles.contact_puzzles import try_for_puzzle
from pippish.backgammon.puzzles.misses import Worked
from pippish.backgammon.puzzles.variations import varied
from pippish.backgammon.solver import load_tables
from pippish.backgammon.surveys import (
    EVERY_CHARTED_SCORE,
    RollSurvey,
    ScoreSurvey,
    charted_cube,
    survey_of_scores,
    survey_rolls,
)
from pippish.backgammon.typed.named_plays import UnsettledPlayError
from pippish.backgammon.typed.what_if import Change, WhatIf
from pippish.backgammon.why.comparison import Comparison, compare_plays
from pippish.backgammon.why.flips import Flips, find_flips

from ..config import EngineUse
from ..jobs.long_jobs import Progress
from ..logs import log_once
from .engine import Engine
from .queue import IDLE_WORK, OPERATOR, Lane, Requester
from .threads import Threads

T = TypeVar("T")
Plays = tuple[Play, ...]

PATIENCE, LONG_PATIENCE = 2.0, 60.0
"""A public reply waits the first of these, in seconds, and its verdict may be edited in until the second."""

_MOST_UNASKED = 12  # With more in line for each process, a verdict would come too late to be read.
_MOST_WORTH_A_WAIT = 4  # This is a whole sheet.
_ESTIMATES_KEPT, _SURVEYS_KEPT = 256, 16
_ANY_CONTACT = Position(side([24]), side([13]))


class Analyst:
    """Any method may raise BusyError when there is too much work, and EngineError when the engine gives no answer."""

    def __init__(self, threads: Threads, use: EngineUse, niceness: int, *, engines: int = 1) -> None:
        self._threads = threads
        self._volunteers = use is EngineUse.ON
        self.engine = Engine(use, stays=self._volunteers, niceness=niceness, processes=engines)
        # It runs the long jobs.
        self._second_engine = Engine(use, stays=False, niceness=niceness, processes=max(engines // 2, 1))
        self._estimates: LRUCache[tuple[Position, Plays], Analysis] = LRUCache(_ESTIMATES_KEPT)
        self._rollouts: LRUCache[tuple[Position, Plays], Analysis] = LRUCache(_ESTIMATES_KEPT)
        self._surveys: LRUCache[Position, RollSurvey] = LRUCache(_SURVEYS_KEPT)
        self._attempts: dict[Position, asyncio.Task[None]] = {}

    def _worker(self, position: Position, *, long: bool = False) -> Engine | Threads:
        if not evaluator_for(position).is_engine:
            return self._threads
        return self._second_engine if long else self.engine

    @property
    def has_engine(self) -> bool:
        return not self.engine.why_unavailable and not self._second_engine.why_unavailable

    def can_judge(self, position: Position) -> bool:
        return not evaluator_for(position).is_engine or self.has_engine

    def can_make(self, kind: Kind) -> bool:
        return not kind.needs_engine or self.has_engine

    def can_ask_about(self, error: Grade) -> bool:
        position = error.turn.position
        return covers(position) and (not needs_a_deeper_look(error) or self.can_judge(position))

    async def warm_up(self) -> None:
        """Gets the solver ready. The engine warms in the background, since the bot can serve without it."""
        await self._threads.run(load_tables, OPERATOR)
        if self._volunteers:
            self._volunteer(_ANY_CONTACT, OPERATOR)

    async def analyse(self, position: Position, requester: Requester, including: Plays = ()) -> Analysis:
        """Gives the verdict, however long it takes. `including` has plays to rank however poor they are."""
        evaluator = evaluator_for(position)
        if known := self._estimates.get((position, including)):
            return replace(known, position=position)  # Equal positions can have been read differently.
        job = partial(evaluator.analyse, position, including=including)
        analysis = await self._worker(position).run(job, requester)
        if evaluator.is_engine:
            self._estimates[position, including] = analysis
        return analysis

    async def analyse_without_engine(self, position: Position, requester: Requester) -> Analysis:
        """Solves a race. In contact it gives only what the dice say."""
        return await self._threads.run(partial(analyse, position), requester)

    async def analyse_beside(
        self, job: Callable[[], T], position: Position, requester: Requester
    ) -> tuple[Analysis, T]:
        """Does the work of `analyse_without_engine` and another job in one turn, so that neither is done in vain."""
        return await self._threads.run(lambda: (analyse(position), job()), requester)

    async def analyse_promptly(
        self, position: Position, requester: Requester, *, patience: float = PATIENCE
    ) -> Analysis:
        first_look = await self.analyse_without_engine(position, requester)
        return await self.with_verdict(first_look, requester, patience=patience)

    async def with_verdict(self, first_look: Analysis, requester: Requester, *, patience: float) -> Analysis:
        """Adds the engine's verdict only if it comes in time. A late one is still made, and kept for the next call."""
        position = first_look.position
        if not evaluator_for(position).is_engine:
            return first_look
        if not self._has_estimate(position):
            attempt = self._volunteer(position, requester)
            is_hopeless = patience <= PATIENCE and len(self._attempts) > _MOST_WORTH_A_WAIT
            if attempt and patience and not is_hopeless:
                await asyncio.wait([attempt], timeout=patience)
        return await self.analyse(position, requester) if self._has_estimate(position) else first_look

    def expects_verdict(self, position: Position) -> bool:
        return position in self._attempts or self._has_estimate(position)

    def _has_estimate(self, position: Position) -> bool:
        return (position, ()) in self._estimates

    def _volunteer(self, position: Position, requester: Requester) -> asyncio.Task[None] | None:
        """Has the engine judge a position, unless it is doing so already, waits to be asked, or is far behind."""
        most_unasked = _MOST_UNASKED * len(self.engine.processes)
        has_room = requester.lane is Lane.ASKED or len(self._attempts) < most_unasked
        if position not in self._attempts and self._volunteers and has_room and self.can_judge(position):
            never_stale = requester._replace(stale_at=None)  # The verdict can be edited in.
            self._attempts[position] = asyncio.create_task(self._try_engine(position, never_stale))
        return self._attempts.get(position)

    async def _try_engine(self, position: Position, requester: Requester) -> None:
        try:
            await self.analyse(position, requester)
        except Exception as error:  # The board must still go out.
            log_once("A contact position got no verdict", error)
        finally:
            del self._attempts[position]

    async def apply(self, change: Change, position: Position, requester: Requester) -> WhatIf:
        """Makes a member's change. Only a play that must be completed needs a judge. Raises PositionError."""
        try:
            return await self._threads.run(partial(change.applied_to, position), requester)
        except UnsettledPlayError as unsettled:
            job = partial(change.applied_to, position, evaluator_for(unsettled.position).best_of)
            return await self._worker(unsettled.position).run(job, requester)

    async def compare_plays(self, analysis: Analysis, requester: Requester) -> Comparison:
        return await self._worker(analysis.position).run(partial(compare_plays, analysis), requester)

    async def find_flips(self, analysis: Analysis, requester: Requester) -> Flips:
        return await self._worker(analysis.position, long=True).run(partial(find_flips, analysis), requester)

    async def roll_out(
        self, position: Position, requester: Requester, progress: Progress, including: Plays = ()
    ) -> Analysis:
        """Gives the usual analysis where a rollout would add nothing."""
        first_look = await self.analyse(position, requester, including)
        if not (roll_out := evaluator_for(position).roll_out):
            return first_look
        if (position, including) not in self._rollouts:  # Share asks again.
            positions = starts(first_look)
            # Every play meets the same dice, because it gets the same seeds.
            steps = [partial(roll_out, start, batch + 1) for start in positions for batch in range(BATCHES)]
            results = await self._in_steps(position, steps, requester, progress)
            batches = [results[first : first + BATCHES] for first in range(0, len(results), BATCHES)]
            self._rollouts[position, including] = rolled_out(first_look, batches)
        return self._rollouts[position, including]

    async def survey_rolls(self, position: Position, requester: Requester) -> RollSurvey:
        """Uses the main engine, which has just searched these rolls. Why, Rolls and By roll share the result."""
        if not (survey := self._surveys.get(position)):
            survey = await self._worker(position).run(partial(survey_rolls, position), requester)
            self._surveys[position] = survey
        return survey

    async def survey_scores(
        self, position: Position, requester: Requester, progress: Progress
    ) -> ScoreSurvey:
        position, evaluator = charted_cube(position), evaluator_for(position)
        steps = [
            partial(
                evaluator.at_scores, position, EVERY_CHARTED_SCORE[first : first + evaluator.scores_at_once]
            )
            for first in range(0, len(EVERY_CHARTED_SCORE), evaluator.scores_at_once)
        ]
        solutions = [
            each for step in await self._in_steps(position, steps, requester, progress) for each in step
        ]
        return survey_of_scores(position, solutions)

    async def _in_steps(
        self, position: Position, steps: Sequence[Callable[[], T]], requester: Requester, progress: Progress
    ) -> list[T]:
        results = []
        for step in steps:
            results.append(await self._worker(position, long=True).run(step, requester))
            progress(len(results) / len(steps))
        return results

    async def make_puzzle(self, seed: bytes, kind: Kind, level: Level, requester: Requester) -> Worked:
        if not kind.needs_engine:
            return await self._threads.run(partial(_solved_puzzle, seed, kind, level), requester)
        for attempt in count():
            job = partial(try_for_puzzle, seed, attempt, kind, level)
            if found := await self.engine.run(job, requester.unmetered):
                return found
        raise AssertionError("count() has no end")

    async def puzzle_on(self, position: Position, requester: Requester) -> Worked:
        """Raises PositionError if the position asks no question."""
        job = partial(evaluator_for(position).analyse_choices, position)
        analysis = await self._worker(position).run(job, requester)
        return await self._worked(analysis, requester)

    async def puzzle_on_error(self, error: Grade, requester: Requester) -> Worked:
        """The play that was made is among the puzzle's choices."""
        position = error.turn.position
        if needs_a_deeper_look(error):
            job = partial(evaluator_for(position).analyse_choices, position, including=error.turn.plays)
            analysis = await self._worker(position, long=True).run(job, requester)
        else:
            analysis = await self._threads.run(partial(analysis_of, error), requester)
        return await self._worked(analysis, requester)

    async def _worked(self, analysis: Analysis, requester: Requester) -> Worked:
        puzzle, position = puzzle_from(analysis), analysis.position
        if analysis.ranking and position.contact and self.can_judge(position):
            return Worked(puzzle, analysis, await self.compare_plays(analysis, requester))
        return Worked(puzzle, analysis)

    async def vary(self, seed: bytes, puzzle: Puzzle, requester: Requester) -> Worked:
        return await self._threads.run(partial(varied, seed, puzzle), requester)

    async def choose(self, game: Game, strength: Strength, requester: Requester) -> Act:
        job = partial(opponent.choose, game, strength, secrets.token_bytes(16))
        return await self._worker(game.position).run(job, requester)

    async def is_plainly_no_double(self, game: Game, requester: Requester) -> bool:
        return await self._worker(game.position).run(partial(opponent.is_plainly_no_double, game), requester)

    async def grade_at_once(self, turn: Turn, requester: Requester) -> Grade:
        return await self._worker(turn.position).run(
            partial(evaluator_for(turn.position).grade, turn), requester
        )

    async def grade(self, turn: Turn) -> Grade:
        """Grades one decision of a match, behind all other work."""
        job = partial(evaluator_for(turn.position).grade, turn)
        return await self._worker(turn.position, long=True).run(job, IDLE_WORK)

    async def luck(self, turns: Sequence[Turn]) -> list[Roll]:
        """Measures the luck of some of a match's rolls, behind all other work."""
        return await self._second_engine.run(partial(luck_of, turns), IDLE_WORK)

    async def close(self) -> None:
        for attempt in self._attempts.values():
            attempt.cancel()
        await asyncio.gather(*self._attempts.values(), return_exceptions=True)
        await self.engine.close()
        await self._second_engine.close()


def _solved_puzzle(seed: bytes, kind: Kind, level: Level) -> Worked:
    puzzle = make_puzzle(seed, kind, level)
    return Worked(puzzle, analyse(puzzle.position))


@asynccontextmanager
async def lone_analyst(use: EngineUse = EngineUse.ASK) -> AsyncIterator[Analyst]:
    """Gives an analyst for a command that has no bot around it."""
    threads = Threads(1)
    analyst = Analyst(threads, use, niceness=0)
    try:
        yield analyst
    finally:
        threads.close()
        await analyst.close()
