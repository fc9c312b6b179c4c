"""Takes a member through their sets.

Each function raises RefusalError where no verdict may be given, and BusyError when there is too much work.
"""

from ..disclosure import open_dailies_given_away, require_open
from ..errors import RefusalError
from ..place import NO_SERVER, Place
from ..services import Services
from ..store.records import Mode, ServedPuzzle
from ..work.queue import Requester
from .drill import Drill
from .puzzle_set import SET_SIZE, PuzzleSet, Source

_GONE = "I no longer have that set. `/quiz` will start a new one."


async def start_drill(services: Services, place: Place, drill: Drill, now: float) -> PuzzleSet:
    """Or goes on with their unfinished set of it. Raises EngineError if it needs an engine that cannot run."""
    assert place.member
    await require_open(services.store, place)
    if drill.kind.needs_engine:
        services.analyst.engine.require()
    played = await services.store.sets.resume_or_start(place.server, place.member, drill)
    return await _with_next_puzzle(services, place, played, now)


async def start_mistakes(services: Services, place: Place, now: float) -> PuzzleSet:
    assert place.member
    await require_open(services.store, place)
    missed = await services.store.members.unmended_mistakes(place.server, place.member, SET_SIZE)
    missed = await _apart_from_the_daily(services, missed)
    if not missed:
        raise RefusalError("You have put all your mistakes right. `/quiz` has new puzzles.")
    puzzles = [served.again_for(place.member, now) for served in missed]
    return await services.store.sets.start_with(place.member, Source.MISTAKES, puzzles)


async def carry_on(services: Services, place: Place, set_id: int, now: float) -> PuzzleSet:
    """The set, either finished or with a puzzle waiting."""
    played = await own_set(services, place, set_id)
    return played if played.finished else await _with_next_puzzle(services, place, played, now)


async def own_set(services: Services, place: Place, set_id: int) -> PuzzleSet:
    assert place.member
    await require_open(services.store, place)
    if not (played := await services.store.sets.get(place.server, place.member, set_id)):
        raise RefusalError(_GONE)
    return played


async def _with_next_puzzle(services: Services, place: Place, played: PuzzleSet, now: float) -> PuzzleSet:
    """The one left unanswered, or else a review that is due, or else a new puzzle."""
    sets = services.store.sets
    if played.waiting:
        if played.clock_starts_afresh(now):
            await sets.start_clock(played.waiting, now)
        return played
    due = await sets.reviews_due(played, now) if played.may_review else []
    if reviews := await _apart_from_the_daily(services, due):
        extended = await sets.extend_with_review(played, reviews[0], now)
    else:
        extended = await sets.extend(played, await _new_puzzle(services, place, played.drill, now))
    if not extended:
        raise RefusalError(_GONE)
    return extended


async def _new_puzzle(services: Services, place: Place, drill: Drill, now: float) -> ServedPuzzle:
    while True:
        puzzle, explained = await services.stock.take(drill.kind, drill.level, Requester.at(place))
        if not await open_dailies_given_away(services.store, place.server, puzzle.position):
            return ServedPuzzle(
                server=place.server,
                mode=Mode.RANKED if drill.is_ranked_mix and place.server != NO_SERVER else Mode.PRACTICE,
                member=place.member,
                puzzle=puzzle,
                explained=explained,
                show_pips=drill.show_pips,
                served_at=now,
            )


async def _apart_from_the_daily(services: Services, puzzles: list[ServedPuzzle]) -> list[ServedPuzzle]:
    """A mark would give an open daily away. Koca's puzzles are few enough to meet by chance."""
    store = services.store
    return [
        each
        for each in puzzles
        if not await open_dailies_given_away(store, each.server, each.puzzle.position)
    ]
