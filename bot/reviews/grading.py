"""Grades every decision in a match, one small step at a time."""

from contextlib import suppress

from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.match import Match, Turn
from pippish.backgammon.matches.review import Judge, Review, review_of
from pippish.render.words.figures import counted

from ..errors import EngineError
from ..jobs.long_jobs import Progress
from ..work.analyst import Analyst

_FAILURES_IN_A_ROW = 3  # After this many, the engine is taken not to work.


async def review_match(analyst: Analyst, match: Match, progress: Progress) -> Review:
    """Where the engine cannot run, this grades the races and says so."""
    decisions, grades = list(match.decisions()), list[Grade]()
    latest_failures: list[EngineError] = []  # An answer from the engine clears these.
    for done, turn in enumerate(decisions):
        progress(done / len(decisions))
        if turn.position.contact and len(latest_failures) >= _FAILURES_IN_A_ROW:
            continue
        try:
            grades.append(await _with_a_second_try(analyst, turn))
        except EngineError as error:
            latest_failures.append(error)
        else:
            if turn.position.contact:
                latest_failures.clear()
    races = [grade for grade in grades if not grade.turn.position.contact]
    never_answered = latest_failures and len(races) == len(grades)
    if never_answered or len(latest_failures) >= _FAILURES_IN_A_ROW:
        return review_of(match, races, Judge.SOLVER, [f"Only the races are graded. {latest_failures[-1]}"])
    skipped = len(decisions) - len(grades)
    notes = [f"The engine failed on {counted(skipped, 'decision')}, left ungraded."] if skipped else []
    return review_of(match, grades, Judge.ENGINE, notes)


async def _with_a_second_try(analyst: Analyst, turn: Turn) -> Grade:
    """A review takes long to make again, so a passing failure must not leave a gap in it."""
    with suppress(EngineError):
        return await analyst.grade(turn)
    return await analyst.grade(turn)
