"""Grades every decision in a match, and measures its luck, one small step at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pippish.backgammon.game import Turn
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.luck import Roll
from pippish.backgammon.matches.review import Judge, Review, review_of
from pippish.backgammon.matches.transcript import Transcript
from pippish.backgammon.phrases import counted

from ..errors import EngineError
from ..jobs.long_jobs import Progress
from ..work.analyst import Analyst

T = TypeVar("T")

_NO_LUCK = "The engine failed while it measured the luck, so that is left out."
_FAILURES_IN_A_ROW = 3  # After this many, the engine is taken not to work.
_ROLLS_IN_A_STEP = 40


async def review_match(analyst: Analyst, match: Transcript, progress: Progress) -> Review:
    """Where the engine cannot run, this grades the races and says so."""
    grader = _Grader(analyst, list(match.decisions()), progress)
    # The solver and the engine are separate workers, so the races cost the summary no time.
    races = asyncio.create_task(grader.grade_races())
    try:
        failure = await grader.grade_contact()
        rolls = None if failure else await _luck(analyst, match)
        await races
    finally:
        races.cancel()
    grades = grader.grades
    if failure:
        in_races = [grade for grade in grades if not grade.turn.position.contact]
        return review_of(match, in_races, Judge.SOLVER, [f"Only the races are graded. {failure}"])
    skipped = len(grader.decisions) - len(grades)
    notes = [f"The engine failed on {counted(skipped, 'decision')}, left ungraded."] if skipped else []
    if rolls is None:
        return replace(review_of(match, grades, Judge.ENGINE, [*notes, _NO_LUCK]), has_gaps=True)
    return review_of(match, grades, Judge.ENGINE, notes, rolls)


class _Grader:
    def __init__(self, analyst: Analyst, decisions: list[Turn], progress: Progress) -> None:
        self._analyst, self.decisions, self._progress = analyst, decisions, progress
        self._graded: dict[int, Grade] = {}
        progress(0)

    @property
    def grades(self) -> list[Grade]:
        return [self._graded[number] for number in sorted(self._graded)]

    async def grade_races(self) -> None:
        for number in self._numbers(contact=False):
            await self._grade(number)

    async def grade_contact(self) -> EngineError | None:
        """Returns the engine's last failure if it is taken not to work."""
        latest_failures: list[EngineError] = []
        numbers = self._numbers(contact=True)
        for number in numbers:
            try:
                await self._grade(number)
                latest_failures.clear()
            except EngineError as error:
                latest_failures.append(error)
            if len(latest_failures) in (_FAILURES_IN_A_ROW, len(numbers)):
                return latest_failures[-1]
        return None

    def _numbers(self, *, contact: bool) -> list[int]:
        return [number for number, turn in enumerate(self.decisions) if turn.position.contact == contact]

    async def _grade(self, number: int) -> None:
        self._graded[number] = await _in_two_tries(partial(self._analyst.grade, self.decisions[number]))
        self._progress(len(self._graded) / len(self.decisions))


async def _luck(analyst: Analyst, match: Transcript) -> list[Roll] | None:
    """Part of the luck would mislead, so a failure gives None. Where there can be no engine, no luck is missed."""
    turns, rolls = [turn for turn in match.turns if turn.position.dice], []
    if not analyst.has_engine:
        return []
    try:
        for first in range(0, len(turns), _ROLLS_IN_A_STEP):
            rolls += await _in_two_tries(partial(analyst.luck, turns[first : first + _ROLLS_IN_A_STEP]))
    except EngineError:
        return None
    return rolls


async def _in_two_tries(step: Callable[[], Awaitable[T]]) -> T:
    """A review takes long to make again, so a passing failure gets a second try."""
    try:
        return await step()
    except EngineError:
        return await step()
