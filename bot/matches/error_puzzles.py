"""A match's errors as puzzles: a private set of them, or one for the channel's vote."""

from collections.abc import Callable

from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.position import PositionError

from ..context import Context
from ..errors import EngineError, RefusalError
from ..jobs.long_jobs import Progress
from ..models.puzzles import Graded, Mode
from ..models.sets import SET_SIZE, PuzzleSet, Source
from ..practice.blunders import MOST_LOOKED_AT, puzzle_if_confirmed
from ..practice.stock import with_its_text


async def error_for_vote(context: Context, error: Grade) -> Graded:
    await context.require_open(error.turn.position)
    return with_its_text(await context.analyst.puzzle_on_error(error, context.requester))


async def start_quiz(
    context: Context, errors: list[Grade], clock: Callable[[], float], progress: Progress
) -> PuzzleSet:
    """Asks the worst errors that a deeper look confirms, in the order of play. Raises RefusalError if none is."""
    confirmed: list[tuple[Grade, Graded]] = []
    why_none = "A deeper look confirms none of those errors, so there is nothing to ask."
    errors = errors[:MOST_LOOKED_AT]
    for done, error in enumerate(errors):
        if len(confirmed) == SET_SIZE:
            break
        progress(done / len(errors))
        try:
            if graded := await puzzle_if_confirmed(context, error):
                confirmed.append((error, graded))
        except (EngineError, PositionError) as fault:
            why_none = str(fault)
    if not confirmed:
        raise RefusalError(why_none)
    now = clock()  # The first puzzle's time starts only now.
    confirmed.sort(key=lambda each: (each[0].turn.game, each[0].turn.move))
    puzzles = [graded.served(context.place, Mode.PRACTICE, now) for _, graded in confirmed]
    return await context.store.sets.start_with(context.member, Source.MATCH, puzzles)
