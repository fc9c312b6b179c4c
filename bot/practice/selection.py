"""Chooses and stores the puzzle that a channel or a day gets.

Each function raises BusyError when there is too much work to make one.
"""

import logging
from collections.abc import Sequence
from datetime import date

from pippish.backgammon import Position, PositionError
from pippish.backgammon.puzzles import Kind
from pippish.backgammon.puzzles.grading import is_too_close_to_call

from ..context import Context
from ..errors import EngineError, RefusalError
from ..models.puzzles import Graded, Mode, ServedPuzzle
from ..models.schedule import Schedule
from ..models.sets import Drill
from ..place import Place
from ..services import Services
from ..store.dailies import Queued
from ..work.queue import Lane, Requester
from .stock import with_its_text

log = logging.getLogger(__name__)

MOST_QUEUED = 100


async def puzzle_for_vote(context: Context, drill: Drill, position: Position | None) -> Graded:
    """Makes a puzzle of this position or, with none, takes a new puzzle.

    Raises RefusalError where no verdict may be given, and PositionError if the position cannot be graded.
    """
    await context.require_open(position)
    if position:
        return with_its_text(await context.analyst.puzzle_on(position, context.requester))
    return await context.services.stock.take(drill.kind, drill.level, context.requester)


async def new_daily(services: Services, schedule: Schedule, day: date, now: float) -> ServedPuzzle:
    """Records a puzzle as this day's, which must be done before it is sent."""
    queued = next(iter(await services.store.dailies.queue(schedule.server)), None)
    graded = await _puzzle_for_daily(services, schedule, day, queued)
    is_discussion = queued is not None and is_too_close_to_call(graded.puzzle)
    daily = graded.served(
        Place(schedule.server, schedule.channel),
        Mode.DAILY,
        now,
        closes_at=schedule.closing_time(now),
        marks_at_once=schedule.marks_at_once and not is_discussion,
        is_discussion=is_discussion,
        caption=queued and queued.caption,
        comment=queued and queued.comment,
    )
    return await services.store.dailies.intend(schedule, day, daily)


async def _puzzle_for_daily(
    services: Services, schedule: Schedule, day: date, queued: Queued | None
) -> Graded:
    requester = Requester(schedule.server, lane=Lane.UNASKED)
    if queued:
        return queued.graded or with_its_text(await services.analyst.puzzle_on(queued.position, requester))
    try:
        return await services.stock.take(schedule.kind_on(day.weekday()), schedule.level, requester)
    except EngineError as error:
        log.warning("Server %d gets a race for its daily puzzle. %s", schedule.server, error)
        return await services.stock.take(Kind.CUBE, schedule.level, requester)


async def queue_dailies(
    context: Context,
    positions: Sequence[Position],
    caption: str | None = None,
    comment: str | None = None,
) -> int:
    """Queues all or none, and counts those that are too close to mark.

    Raises RefusalError if they do not fit, or if one is no puzzle.
    """
    dailies = context.store.dailies
    if len(await dailies.queue(context.place.server)) + len(positions) > MOST_QUEUED:
        raise RefusalError(f"The queue holds at most {MOST_QUEUED} positions.")
    puzzles = []
    for position in positions:
        try:
            worked = await context.analyst.puzzle_on(position, context.requester)
        except PositionError as fault:
            raise RefusalError(f"Nothing was queued, because of `{position.to_xgid()}`. {fault}") from None
        puzzles.append(with_its_text(worked))
    await dailies.enqueue(context.place.server, puzzles, caption, comment)
    return sum(is_too_close_to_call(graded.puzzle) for graded in puzzles)
