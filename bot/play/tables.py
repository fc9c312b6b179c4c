"""Opens a table and moves it on. Whoever changes a table must hold its line."""

import asyncio
from collections.abc import Callable
from functools import partial

from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.match_table import covers
from pippish.backgammon.play.acts import Act, Verb
from pippish.backgammon.play.fair_dice import new_seed
from pippish.backgammon.play.opponent import Strength
from pippish.backgammon.play.referee import Referee

from ..context import Context
from ..errors import RefusalError
from ..models.tables import GameTable, Seat, Sitter, Terms
from ..services import Services
from ..store.duties import DutyKind

THE_BOT, THE_CLUB, ANYONE = (
    Seat(Sitter.BOT, "Pippish"),
    Seat(Sitter.VOTE, "The club"),
    Seat(Sitter.ANYONE, "Anyone"),
)


def line_of(services: Services, table: int) -> asyncio.Lock:
    """Presses and the table's duty take turns by this, so that two at once cannot both act."""
    return services.duties.line((DutyKind.TABLE, table))


async def open_table(context: Context, seats: tuple[Seat, Seat], terms: Terms, now: float) -> GameTable:
    """Raises RefusalError, or EngineError if the bot would need an engine that it lacks."""
    start = terms.start
    if start and (start.finished or not covers(start)):
        raise RefusalError("That game is over." if start.finished else "I play matches of up to 25 points.")
    if start:
        await context.require_open(start)
    if THE_BOT in seats:
        await context.require_open()
        if not start or start.contact:
            context.analyst.engine.require()
    table = GameTable(
        server=context.place.server,
        channel=context.place.channel,
        terms=terms._replace(length=start.match_length) if start else terms,
        seats=seats,
        seed=new_seed(),
        referee=Referee.of(terms.length, start),
        turn_began_at=now,
    )
    return await context.store.game_tables.open(table, now)


async def begin(context: Context, table: GameTable, first_message: int, now: float) -> GameTable:
    begun = await context.unmetered.in_thread(partial(table.begun, first_message, now))
    return await context.store.game_tables.begin(begun, now)


async def make(context: Context, table: GameTable, act: Act, now: float) -> GameTable:
    """Raises PositionError if the rules forbid it."""
    after = await context.unmetered.in_thread(partial(table.after, act, now))
    return await context.store.game_tables.save(after, now)


async def let_the_bot_move(context: Context, table: GameTable, clock: Callable[[], float]) -> GameTable:
    """Goes on until a person must act. Each step is stored, so a BusyError or an EngineError loses nothing."""
    while act := await _bots_act(context.unmetered, table):
        table = await make(context, table, act, clock())
    return table


async def _bots_act(context: Context, table: GameTable) -> Act | None:
    if not (seat := table.to_act):
        return None
    game, analyst, requester = table.referee.game, context.analyst, context.requester
    if seat.sitter is Sitter.BOT:
        return await analyst.choose(game, table.terms.strength, requester)
    if game.resignation:
        return None
    if table.terms.is_cube_only and game.position.dice:
        return (await analyst.choose(game, Strength.BEST, requester))._replace(is_automatic=True)
    # A vote takes hours, so the club is not asked about a double that nobody would think of.
    is_a_cube_vote = seat.sitter is Sitter.VOTE and question_of(game.position) is Question.DOUBLE
    if (
        is_a_cube_vote
        and not (table.message and table.shown == table.step)
        and await analyst.is_plainly_no_double(game, requester)
    ):
        return Act(Verb.ROLL, is_automatic=True)
    return None
