"""Marks every decision in a match, one small job at a time."""

import asyncio

from pippish.backgammon.matches.marks import Mark
from pippish.backgammon.matches.match import Match, Turn
from pippish.backgammon.matches.review import Judge, Review, review_of
from pippish.render.words.figures import counted

from ..errors import BusyError, EngineError
from ..work.analyst import Analyst
from ..work.long_jobs import Progress

_FAILURES_IN_A_ROW = 3  # Then the engine is taken not to work.


async def judge_match(analyst: Analyst, match: Match, progress: Progress) -> Review:
    """Where the engine cannot run, it judges the races and says so."""
    decisions, marks = list(match.decisions()), list[Mark]()
    failures, skipped, why = 0, 0, ""
    for done, turn in enumerate(decisions):
        await progress(done / len(decisions))
        if turn.position.contact and failures >= _FAILURES_IN_A_ROW:
            skipped += 1
            continue
        try:
            marks.append(await _patiently(analyst, turn))
            failures = 0 if turn.position.contact else failures
        except EngineError as error:
            failures, skipped, why = failures + 1, skipped + 1, str(error)
    if failures >= _FAILURES_IN_A_ROW or (skipped and not any(mark.turn.position.contact for mark in marks)):
        races = [mark for mark in marks if not mark.turn.position.contact]
        return review_of(match, races, Judge.SOLVER, [f"Only the races are judged. {why}"])
    notes = [f"The engine failed on {counted(skipped, 'decision')}, left ungraded."] if skipped else []
    return review_of(match, marks, Judge.ENGINE, notes)


async def _patiently(analyst: Analyst, turn: Turn) -> Mark:
    """A review gives way to all other work, for as long as that takes."""
    while True:
        try:
            return await analyst.mark(turn)
        except BusyError:
            await asyncio.sleep(1)
