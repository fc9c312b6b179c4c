"""Takes a member through their sets.

Each function raises RefusalError where no verdict may be given, and BusyError when there is too much work.
"""

import secrets
from dataclasses import replace

from pippish.backgammon.puzzles.variations import can_be_varied

from ..disclosure import open_dailies_given_away, open_puzzles, require_open
from ..errors import RefusalError
from ..place import NO_SERVER, Place
from ..records.puzzles import Graded, Mode, ServedPuzzle
from ..records.sets import SET_SIZE, Drill, PuzzleSet, Source
from ..services import Services
from ..work.queue import Requester
from .blunders import due_blunder
from .stock import with_its_text

_NO_PAST_DAILIES = "You have tried every past daily here. `/quiz daily:` asks one again, by its number."
_GONE = "I no longer have that set. `/quiz` will start a new one."


async def start_drill(services: Services, place: Place, drill: Drill, now: float) -> PuzzleSet:
    """Starts a set, or goes on with their unfinished one. Raises EngineError if it needs a missing engine."""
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
    missed = await _apart_from_the_daily(services, place, missed)
    if not missed:
        raise RefusalError("You have put all your mistakes right. `/quiz` has new puzzles.")
    puzzles = [await _second_try(services, place, served, now) for served in missed]
    return await services.store.sets.start_with(place.member, Source.MISTAKES, puzzles)


async def start_past_dailies(services: Services, place: Place, number: int | None, now: float) -> PuzzleSet:
    """Starts an unranked set of one closed daily or, with no number, of the latest that the member missed."""
    assert place.member
    await require_open(services.store, place)
    history = services.store.history
    dailies = await history.past_dailies(place.server, place.member, SET_SIZE, number)
    if number and dailies:
        await require_open(services.store, place, dailies[0].puzzle.position)
    if not (dailies := await _apart_from_the_daily(services, place, dailies)):
        raise RefusalError(f"There is no closed daily #{number} here." if number else _NO_PAST_DAILIES)
    tried = await history.numbers_tried(place.server, place.member)
    puzzles = [
        Graded(daily.puzzle, daily.explained).served(
            place,
            Mode.SECOND_TRY if daily.number in tried else Mode.PRACTICE,
            now,
            number=daily.number,
            caption=daily.caption,
            comment=daily.comment,
        )
        for daily in dailies
    ]
    return await services.store.sets.start_with(place.member, Source.DAILIES, puzzles)


async def carry_on(services: Services, place: Place, set_id: int, now: float) -> PuzzleSet:
    """Returns the set, which is either finished or has a puzzle waiting."""
    played = await own_set(services, place, set_id)
    return played if played.finished else await _with_next_puzzle(services, place, played, now)


async def own_set(services: Services, place: Place, set_id: int) -> PuzzleSet:
    assert place.member
    await require_open(services.store, place)
    if not (played := await services.store.sets.get(place.server, place.member, set_id)):
        raise RefusalError(_GONE)
    return played


async def _with_next_puzzle(services: Services, place: Place, played: PuzzleSet, now: float) -> PuzzleSet:
    """The next puzzle is the one left unanswered, or else a second try or a blunder that is due, or a new one."""
    sets = services.store.sets
    if played.waiting:
        if played.clock_starts_afresh(now):
            await sets.start_clock(played.waiting, now)
        return played
    due = await sets.second_tries_due(played, now) if played.may_ask_again else []
    if second_tries := await _apart_from_the_daily(services, place, due):
        extended = await sets.extend(played, await _second_try(services, place, second_tries[0], now))
    elif played.has_room_for_a_blunder and (blunder := await due_blunder(services, place, now)):
        extended = await sets.extend(played, blunder)
    else:
        extended = await sets.extend(played, await _new_puzzle(services, place, played.drill, now))
    if not extended:
        raise RefusalError(_GONE)
    return extended


async def _second_try(services: Services, place: Place, missed: ServedPuzzle, now: float) -> ServedPuzzle:
    """Only the solver is quick and sure enough to grade a changed board, so other puzzles just change colours."""
    assert place.member
    if can_be_varied(missed.puzzle):
        varied = await services.analyst.vary(
            secrets.token_bytes(16), missed.puzzle, Requester.at(place).unmetered
        )
        if not await open_dailies_given_away(services.store, place.server, varied.puzzle.position):
            return missed.again_for(place.member, now, with_its_text(varied))
    return missed.again_for(place.member, now, Graded(missed.puzzle, missed.explained).recoloured())


async def _new_puzzle(services: Services, place: Place, drill: Drill, now: float) -> ServedPuzzle:
    """The member is not charged, since they cannot help an empty stock, and must answer before they get another."""
    while True:
        graded = await services.stock.take(drill.kind, drill.level, Requester.at(place).unmetered)
        if not await open_dailies_given_away(services.store, place.server, graded.puzzle.position):
            mode = Mode.RANKED if drill.is_ranked_mix and place.server != NO_SERVER else Mode.PRACTICE
            return graded.served(place, mode, now, show_pips=drill.show_pips)


async def _apart_from_the_daily(
    services: Services, place: Place, puzzles: list[ServedPuzzle]
) -> list[ServedPuzzle]:
    """A mark would give an open daily away. Koca's puzzles are few enough to meet by chance."""
    why_withheld = await open_puzzles(services.store, replace(place, member=None))
    return [each for each in puzzles if not why_withheld(each.puzzle.position)]
