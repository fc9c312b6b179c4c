"""Chooses, makes and stores the puzzle that a member, a channel or a day gets.

Each function raises BusyError when there is too much work to make one.
"""

import secrets
from collections.abc import Sequence
from datetime import date

from pippish.backgammon import Analysis, Position
from pippish.backgammon.puzzles import Kind, Level, Puzzle, puzzle_from
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import explanation

from ..disclosure import require_open
from ..errors import RefusalError
from ..place import NO_SERVER, Place
from ..services import Services
from ..store.records import Explained, Mode, ServedPuzzle
from ..work.analyst import Analyst
from ..work.queue import Lane, Requester
from .drill import Drill
from .schedule import DAILY_STAYS_OPEN, Schedule

MOST_QUEUED = 100


async def next_for_member(services: Services, place: Place, drill: Drill, now: float) -> ServedPuzzle:
    """A ranked puzzle left unanswered, or else a review that is due, or else a new puzzle.

    Raises RefusalError where no verdict may be given.
    """
    assert place.member
    await require_open(services.store, place)
    puzzles, ranked = services.store.puzzles, drill.is_ranked_mix and place.server != NO_SERVER
    if ranked and (waiting := await puzzles.waiting_ranked(place.server, place.member)):
        return waiting
    if review := await puzzles.take_review(place.server, place.member, drill.kind, now):
        return review
    puzzle, explained = await new_puzzle(services.analyst, Requester.at(place), drill.kind, drill.level)
    return await puzzles.add(
        ServedPuzzle(
            server=place.server,
            mode=Mode.RANKED if ranked else Mode.PRACTICE,
            member=place.member,
            puzzle=puzzle,
            explained=explained,
            show_pips=drill.show_pips,
            served_at=now,
        )
    )


async def open_vote(
    services: Services,
    place: Place,
    drill: Drill,
    position: Position | None,
    *,
    now: float,
    minutes: int,
    spoilered: bool,
) -> ServedPuzzle:
    """A puzzle for a whole channel: on this position or, with none, a new one.

    Raises RefusalError where no verdict may be given, and PositionError if the position cannot be graded.
    """
    await require_open(services.store, place, position)
    analyst, requester = services.analyst, Requester.at(place)
    if position:
        puzzle, explained = puzzle_from_position(await analyst.analyse(position, requester, engine=True))
    else:
        puzzle, explained = await new_puzzle(analyst, requester, drill.kind, drill.level)
    return await services.store.puzzles.add(
        ServedPuzzle(
            server=place.server,
            mode=Mode.PUBLIC,
            puzzle=puzzle,
            explained=explained,
            show_pips=drill.show_pips,
            spoilered=spoilered,
            served_at=now,
            channel=place.channel,
            closes_at=now + 60 * minutes,
        )
    )


async def new_daily(services: Services, schedule: Schedule, day: date, now: float) -> ServedPuzzle:
    """The admins' first queued position or else a new puzzle, recorded as this day's before it is sent."""
    dailies, analyst = services.store.dailies, services.analyst
    requester = Requester(schedule.server, lane=Lane.UNASKED)
    if queued := await dailies.queue(schedule.server):
        puzzle, explained = puzzle_from_position(await analyst.analyse(queued[0], requester))
    else:
        seed = await dailies.seed(schedule.server, day)
        puzzle, explained = await new_puzzle(analyst, requester, schedule.kind, schedule.level, seed)
    daily = ServedPuzzle(
        server=schedule.server,
        mode=Mode.DAILY,
        puzzle=puzzle,
        explained=explained,
        served_at=now,
        channel=schedule.channel,
        closes_at=now + DAILY_STAYS_OPEN,
    )
    return await dailies.intend(day, daily)


async def queue_dailies(services: Services, place: Place, positions: Sequence[Position]) -> None:
    """Queues all of them or none. Raises RefusalError if they do not fit, and PositionError if one is no puzzle."""
    dailies = services.store.dailies
    if len(await dailies.queue(place.server)) + len(positions) > MOST_QUEUED:
        raise RefusalError(f"The queue holds at most {MOST_QUEUED} positions.")
    for position in positions:
        puzzle_from(await services.analyst.analyse(position, Requester.at(place)))
    await dailies.enqueue(place.server, positions)


async def new_puzzle(
    analyst: Analyst, requester: Requester, kind: Kind, level: Level | None, seed: bytes | None = None
) -> tuple[Puzzle, Explained]:
    puzzle = await analyst.make_puzzle(seed or secrets.token_bytes(16), kind, level, requester)
    return puzzle, _explained(puzzle, await analyst.analyse(puzzle.position, requester))


def puzzle_from_position(analysis: Analysis) -> tuple[Puzzle, Explained]:
    puzzle = puzzle_from(analysis)
    return puzzle, _explained(puzzle, analysis)


def _explained(puzzle: Puzzle, analysis: Analysis) -> Explained:
    solution, working = explanation(puzzle, analysis)
    return Explained(markdown(solution), markdown(working))
