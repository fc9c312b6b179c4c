"""A match's errors as puzzles: a private set of them, or one for the channel's vote."""

from collections.abc import Callable

from pippish.backgammon.matches.errors import is_confirmed
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.position import PositionError

from ..disclosure import require_open, what_may_be_shown
from ..errors import EngineError, RefusalError
from ..place import Place
from ..quizzes.puzzle_set import SET_SIZE, PuzzleSet, Source
from ..quizzes.stock import with_its_text
from ..services import Services
from ..store.records import Graded, Mode, ServedPuzzle
from ..work.queue import Requester

_MOST_LOOKED_AT = 15


async def error_for_vote(services: Services, place: Place, error: Grade) -> Graded:
    await require_open(services.store, place, error.turn.position)
    return with_its_text(await services.analyst.puzzle_on_error(error, Requester.at(place)))


async def start_quiz(
    services: Services, place: Place, errors: list[Grade], clock: Callable[[], float]
) -> PuzzleSet:
    """The worst of these that a deeper look confirms, in the order of play. Raises RefusalError if there are none."""
    assert place.member
    await require_open(services.store, place)
    confirmed: list[tuple[Grade, Graded]] = []
    why_none = "A deeper look confirms none of those errors, so there is nothing to ask."
    for error in errors[:_MOST_LOOKED_AT]:
        if (
            len(confirmed) == SET_SIZE
            or (await what_may_be_shown(services.store, place, error.turn.position)).withheld
        ):
            continue
        try:
            worked = await services.analyst.puzzle_on_error(error, Requester.at(place))
        except (EngineError, PositionError) as fault:
            why_none = str(fault)
        else:
            if is_confirmed(error, worked.analysis):
                confirmed.append((error, with_its_text(worked)))
    if not confirmed:
        raise RefusalError(why_none)
    now = clock()  # The first puzzle's time starts only now.
    confirmed.sort(key=lambda each: (each[0].turn.game, each[0].turn.move))
    puzzles = [
        ServedPuzzle(
            server=place.server,
            mode=Mode.PRACTICE,
            member=place.member,
            puzzle=puzzle,
            explained=explained,
            served_at=now,
        )
        for _, (puzzle, explained) in confirmed
    ]
    return await services.store.sets.start_with(place.member, Source.MATCH, puzzles)
