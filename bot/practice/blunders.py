"""A member's own blunders and saved positions, as puzzles that come back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from pippish.backgammon import PositionError
from pippish.backgammon.matches.errors import is_confirmed
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.saved import review_from_json
from pippish.render.words.blocks import Code, Line
from pippish.render.words.markdown import markdown

from ..context import Context
from ..errors import BusyError, EngineError, RefusalError
from ..jobs.long_jobs import Progress
from ..models.puzzles import Graded, Mode, ServedPuzzle
from ..models.records import Blunder
from ..models.sets import SET_SIZE, PuzzleSet, Source
from .stock import with_its_text

MOST_LOOKED_AT = 15
_MOST_TRIED_IN_A_SET = 2


async def puzzle_if_confirmed(context: Context, error: Grade) -> Graded | None:
    """Returns None if a deeper look finds no error. Raises EngineError or PositionError if there can be no look."""
    worked = await context.analyst.puzzle_on_error(error, context.requester.unmetered)
    return with_its_text(worked) if is_confirmed(error, worked.analysis) else None


async def start_blunders(
    context: Context, kind: str | None, clock: Callable[[], float], progress: Progress
) -> PuzzleSet:
    """Starts a set of blunders, of one kind or of any. Raises RefusalError if there is none to ask."""
    await context.require_open()
    asked: list[tuple[Blunder, Graded]] = []
    blunders = await context.store.records.blunders(context.member, clock(), MOST_LOOKED_AT, kind=kind)
    why_none = "I have nothing of that kind left to ask you."
    for done, blunder in enumerate(blunders):
        progress(done / len(blunders))
        try:
            if len(asked) < SET_SIZE and (graded := await _puzzle_of(context, blunder)):
                asked.append((blunder, graded))
        except EngineError as fault:  # The races among them need no engine.
            why_none = str(fault)
    if not asked:
        raise RefusalError(why_none)
    now = clock()  # The first puzzle's time starts only now.
    puzzles = [await _served(context, blunder, graded, now) for blunder, graded in asked]
    return await context.store.sets.start_with(context.member, Source.BLUNDERS, puzzles)


async def due_blunder(context: Context, now: float) -> ServedPuzzle | None:
    """A set must go on even if the engine is busy, so a failure gives None."""
    for blunder in await context.store.records.blunders(
        context.member, now, _MOST_TRIED_IN_A_SET, only_due=True
    ):
        with suppress(EngineError, BusyError):
            if graded := await _puzzle_of(context, blunder):
                return await _served(context, blunder, graded, now)
    return None


async def _served(context: Context, blunder: Blunder, graded: Graded, now: float) -> ServedPuzzle:
    """What they played would rule out a choice, so it is shown only with the result."""
    served = graded.served(
        context.place, Mode.SECOND_TRY, now, blunder=blunder.id, caption="A position that you saved"
    )
    if not blunder.review:
        return served
    review = await context.unmetered.in_thread(partial(review_from_json, blunder.review))
    turn, day = review.errors[blunder.page].turn, date.fromisoformat(review.heading.day)
    return replace(
        served,
        caption=f"Your match against {review.heading.players[1 - turn.player]}, {day.day} {day:%B %Y}",
        played=markdown([Line(Code(str(turn.play)) if turn.play else str(turn.action))]),
    )


async def _puzzle_of(context: Context, blunder: Blunder) -> Graded | None:
    graded = Graded.from_json(blunder.graded) if blunder.graded else await _first_asking(context, blunder)
    why_withheld = await context.open_questions()
    return graded if graded and not why_withheld(graded.puzzle.position) else None


async def _first_asking(context: Context, blunder: Blunder) -> Graded | None:
    assert blunder.review
    review = await context.unmetered.in_thread(partial(review_from_json, blunder.review))
    try:
        graded = await puzzle_if_confirmed(context, review.errors[blunder.page])
    except PositionError:
        graded = None
    await context.store.records.note_puzzle(blunder.id, graded.to_json() if graded else None)
    return graded
