"""What a finished game leaves: its file, its review, and an entry in each member's record."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from pippish.backgammon.files.mat_writer import write_mat
from pippish.backgammon.matches.saved import match_to_json
from pippish.backgammon.matches.transcript import Heading, Transcript, player_names

from ..context import Context
from ..matches import library
from ..matches.library import PostedMatch
from ..matches.recording import note_engines_prs
from ..models.records import ReviewSeat
from ..models.tables import Ending, GameTable

_NOBODY = 0  # The review of a club's game belongs to no member.


def _heading(table: GameTable) -> Heading:
    """A name that a member's record knows would bring a practice game into it, so there the name is marked."""
    match = table.referee.so_far
    white, black = (
        f"{seat.name} (practice)"
        if seat.member and table.is_private and not table.joins_the_record
        else seat.name
        for seat in table.seats
    )
    day = datetime.fromtimestamp(table.turn_began_at, UTC).date().isoformat()
    return Heading(player_names(white, black), match.length, len(match.games), match.score, day=day)


def mat_file(table: GameTable) -> bytes:
    heading, dice = _heading(table), table.dice
    remarks = [f"Dice: pippish dice {dice.seed.hex()} {dice.message} --rolls {len(table.referee.rolls)}"]
    return write_mat(table.referee.so_far, heading.players, heading.day, remarks).encode("utf-8")


def as_posted(table: GameTable) -> PostedMatch:
    """Keep this off the event loop."""
    match = Transcript.of(table.referee.so_far, _heading(table))
    has_decisions = next(match.decisions(), None) is not None
    return PostedMatch(
        match.heading, has_decisions, match_to_json(match), None, False, match.fingerprint, (False, 0)
    )


async def review_table(context: Context, table: GameTable, now: float) -> int | None:
    """Gives each member the review, and returns one of the copies. It is safe to repeat."""
    store, posted = context.store, await context.in_thread(partial(as_posted, table))
    if not posted.has_decisions:
        return None
    copies = {}
    for member in table.members or [_NOBODY]:
        place = replace(context.place, channel=table.channel, member=member)
        added = await store.reviews.add(
            place, posted.match, None, spoilered=False, private=table.is_private, now=now
        )
        copies[member] = added.review
        for seat, other in enumerate(table.seats):
            if other.member and other.member != member:
                await store.reviews.note_opponent(added.review, other.member, seat)
    for member, review in copies.items():
        if stored := await store.reviews.by_id(review):
            await library.make_review(context, stored, lambda _: None)
        if table.joins_the_record and (colour := table.colour_of(member)):
            await store.records.owe([ReviewSeat(review, colour.seat)], now)
    first = next(iter(copies.values()))
    if table.ending is Ending.PLAYED_OUT and (result := await store.results.of_table(table.id, table.server)):
        await note_engines_prs(context, result, first, now)
    return first
