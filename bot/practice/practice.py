"""Takes a member through their sets.

Each function raises RefusalError where no verdict may be given, and BusyError when there is too much work.
"""

import secrets
from dataclasses import replace

from pippish.backgammon.puzzles.variations import can_be_varied

from ..context import Context
from ..disclosure import open_dailies_given_away, open_puzzles
from ..errors import RefusalError
from ..models.puzzles import Graded, Mode, ServedPuzzle
from ..models.sets import SET_SIZE, Drill, PuzzleSet, Source
from ..place import NO_SERVER
from .blunders import due_blunder
from .stock import with_its_text

_NO_PAST_DAILIES = "You have tried every past daily here. `/quiz daily:` asks one again, by its number."
_GONE = "I no longer have that set. `/quiz` will start a new one."


async def start_drill(context: Context, drill: Drill, now: float) -> PuzzleSet:
    """Starts a set, or goes on with their unfinished one. Raises EngineError if it needs a missing engine."""
    await context.require_open()
    if drill.kind.needs_engine:
        context.analyst.engine.require()
    played = await context.store.sets.resume_or_start(context.place.server, context.member, drill)
    return await _with_next_puzzle(context, played, now)


async def start_mistakes(context: Context, now: float) -> PuzzleSet:
    await context.require_open()
    missed = await context.store.members.unmended_mistakes(context.place.server, context.member, SET_SIZE)
    missed = await _apart_from_the_daily(context, missed)
    if not missed:
        raise RefusalError("You have put all your mistakes right. `/quiz` has new puzzles.")
    puzzles = [await _second_try(context, served, now) for served in missed]
    return await context.store.sets.start_with(context.member, Source.MISTAKES, puzzles)


async def start_past_dailies(context: Context, number: int | None, now: float) -> PuzzleSet:
    """Starts an unranked set of one closed daily or, with no number, of the latest that the member missed."""
    await context.require_open()
    history = context.store.history
    dailies = await history.past_dailies(context.place.server, context.member, SET_SIZE, number)
    if number and dailies:
        await context.require_open(dailies[0].puzzle.position)
    if not (dailies := await _apart_from_the_daily(context, dailies)):
        raise RefusalError(f"There is no closed daily #{number} here." if number else _NO_PAST_DAILIES)
    tried = await history.numbers_tried(context.place.server, context.member)
    puzzles = [
        Graded(daily.puzzle, daily.explained).served(
            context.place,
            Mode.SECOND_TRY if daily.number in tried else Mode.PRACTICE,
            now,
            number=daily.number,
            caption=daily.caption,
            comment=daily.comment,
        )
        for daily in dailies
    ]
    return await context.store.sets.start_with(context.member, Source.DAILIES, puzzles)


async def carry_on(context: Context, set_id: int, now: float) -> PuzzleSet:
    """Returns the set, which is either finished or has a puzzle waiting."""
    played = await own_set(context, set_id)
    return played if played.finished else await _with_next_puzzle(context, played, now)


async def own_set(context: Context, set_id: int) -> PuzzleSet:
    await context.require_open()
    if not (played := await context.store.sets.get(context.place.server, context.member, set_id)):
        raise RefusalError(_GONE)
    return played


async def _with_next_puzzle(context: Context, played: PuzzleSet, now: float) -> PuzzleSet:
    """The next puzzle is the one left unanswered, or else a second try or a blunder that is due, or a new one."""
    sets = context.store.sets
    if played.waiting:
        if played.clock_starts_afresh(now):
            await sets.start_clock(played.waiting, now)
        return played
    due = await sets.second_tries_due(played, now) if played.may_ask_again else []
    if second_tries := await _apart_from_the_daily(context, due):
        extended = await sets.extend(played, await _second_try(context, second_tries[0], now))
    elif played.has_room_for_a_blunder and (blunder := await due_blunder(context, now)):
        extended = await sets.extend(played, blunder)
    else:
        extended = await sets.extend(played, await _new_puzzle(context, played.drill, now))
    if not extended:
        raise RefusalError(_GONE)
    return extended


async def _second_try(context: Context, missed: ServedPuzzle, now: float) -> ServedPuzzle:
    """Only the solver is quick and sure enough to grade a changed board, so other puzzles just change colours."""
    if can_be_varied(missed.puzzle):
        varied = await context.analyst.vary(
            secrets.token_bytes(16), missed.puzzle, context.requester.unmetered
        )
        if not await open_dailies_given_away(context.store, context.place.server, varied.puzzle.position):
            return missed.again_for(context.member, now, with_its_text(varied))
    return missed.again_for(context.member, now, Graded(missed.puzzle, missed.explained).recoloured())


async def _new_puzzle(context: Context, drill: Drill, now: float) -> ServedPuzzle:
    """The member is not charged, since they cannot help an empty stock, and must answer before they get another."""
    while True:
        graded = await context.services.stock.take(drill.kind, drill.level, context.requester.unmetered)
        if not await open_dailies_given_away(context.store, context.place.server, graded.puzzle.position):
            mode = Mode.RANKED if drill.is_ranked_mix and context.place.server != NO_SERVER else Mode.PRACTICE
            return graded.served(context.place, mode, now, show_pips=drill.show_pips)


async def _apart_from_the_daily(context: Context, puzzles: list[ServedPuzzle]) -> list[ServedPuzzle]:
    """A mark would give an open daily away. Koca's puzzles are few enough to meet by chance."""
    why_withheld = await open_puzzles(context.store, replace(context.place, member=None))
    return [each for each in puzzles if not why_withheld(each.puzzle.position)]
