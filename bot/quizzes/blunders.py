"""A member's own blunders, from the matches in their record, as puzzles that come back."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pippish.backgammon import PositionError
from pippish.backgammon.matches.errors import is_confirmed
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.saved import review_from_json
from pippish.backgammon.matches.stages import Weakness

from ..disclosure import open_puzzles, require_open
from ..errors import BusyError, EngineError, RefusalError
from ..jobs.long_jobs import Progress
from ..place import Place
from ..records.careers import Blunder
from ..records.puzzles import Graded, Mode, ServedPuzzle
from ..records.sets import SET_SIZE, PuzzleSet, Source
from ..services import Services
from ..work.queue import Requester
from .stock import with_its_text

MOST_LOOKED_AT = 15
_MOST_TRIED_IN_A_SET = 2


async def puzzle_if_confirmed(services: Services, place: Place, error: Grade) -> Graded | None:
    """Returns None if a deeper look finds no error. Raises EngineError or PositionError if there can be no look."""
    worked = await services.analyst.puzzle_on_error(error, Requester.at(place).unmetered)
    return with_its_text(worked) if is_confirmed(error, worked.analysis) else None


async def start_blunders(
    services: Services, place: Place, kind: Weakness | None, clock: Callable[[], float], progress: Progress
) -> PuzzleSet:
    """Starts a set of blunders, of one kind or of any. Raises RefusalError if there is none to ask."""
    assert place.member
    await require_open(services.store, place)
    asked: list[tuple[Blunder, Graded]] = []
    blunders = await services.store.careers.blunders(place.member, clock(), MOST_LOOKED_AT, kind=kind)
    why_none = "I have no blunder of that kind left to ask you."
    for done, blunder in enumerate(blunders):
        progress(done / len(blunders))
        try:
            if len(asked) < SET_SIZE and (graded := await _puzzle_of(services, place, blunder)):
                asked.append((blunder, graded))
        except EngineError as fault:  # The races among them need no engine.
            why_none = str(fault)
    if not asked:
        raise RefusalError(why_none)
    now = clock()  # The first puzzle's time starts only now.
    puzzles = [graded.served(place, Mode.SECOND_TRY, now, blunder=blunder.id) for blunder, graded in asked]
    return await services.store.sets.start_with(place.member, Source.BLUNDERS, puzzles)


async def due_blunder(services: Services, place: Place, now: float) -> ServedPuzzle | None:
    """A set must go on even if the engine is busy, so a failure gives None."""
    assert place.member
    for blunder in await services.store.careers.blunders(
        place.member, now, _MOST_TRIED_IN_A_SET, only_due=True
    ):
        with suppress(EngineError, BusyError):
            if graded := await _puzzle_of(services, place, blunder):
                return graded.served(place, Mode.SECOND_TRY, now, blunder=blunder.id)
    return None


async def _puzzle_of(services: Services, place: Place, blunder: Blunder) -> Graded | None:
    graded = (
        Graded.from_json(blunder.graded) if blunder.graded else await _first_asking(services, place, blunder)
    )
    why_withheld = await open_puzzles(services.store, place)
    return graded if graded and not why_withheld(graded.puzzle.position) else None


async def _first_asking(services: Services, place: Place, blunder: Blunder) -> Graded | None:
    review = await services.threads.run(
        partial(review_from_json, blunder.review), Requester.at(place).unmetered
    )
    try:
        graded = await puzzle_if_confirmed(services, place, review.errors[blunder.page])
    except PositionError:
        graded = None
    await services.store.careers.note_puzzle(blunder.id, graded.to_json() if graded else None)
    return graded
