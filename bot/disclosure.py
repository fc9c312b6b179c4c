"""What may be shown, where. Every route to a board or a verdict asks `what_may_be_shown`."""

from dataclasses import dataclass
from enum import StrEnum

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Puzzle
from pippish.render.board.themes import DEFAULT_THEME

from .services import Services
from .store.settings import WHOLE_SERVER, Chosen

Pips = tuple[int, int]

NO_SERVER = 0
_LIVE_MATCH = "This is a live-match channel, so I draw boards here but give no verdicts."
OPEN_DAILY = "These checkers are today's daily puzzle, so I give no verdict on them until it closes."


class Replies(StrEnum):
    """How an automatic reply gives its verdict."""

    OPEN = "open"
    SPOILER = "spoiler"
    REVEAL = "reveal"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Place:
    server: int  # NO_SERVER in a DM.
    channel: int
    parent: int | None = None  # A thread's channel.
    member: int | None = None  # Who the reply is for.


DEFAULTS: Chosen = {"replies": Replies.SPOILER, "live_match": False, "theme": DEFAULT_THEME, "home": "right"}


@dataclass(frozen=True, slots=True)
class Showing:
    replies: Replies
    withheld: str | None  # If set, the sentence that says why only the board may be shown.
    theme: str
    home_on_left: bool


async def what_may_be_shown(
    services: Services, place: Place, subject: Position | Pips | None = None
) -> Showing:
    """With no subject, the answer holds for any but an open daily's."""
    store = services.store
    by_channel, chosen = await store.settings.of_server(place.server), dict(DEFAULTS)
    for channel in (WHOLE_SERVER, place.parent or WHOLE_SERVER, place.channel):
        chosen |= by_channel.get(channel, {})
    if place.member:
        chosen |= await store.settings.of_member(place.member)
    withheld = _LIVE_MATCH if chosen["live_match"] else None
    if subject and not withheld:
        dailies = await store.puzzles.open_dailies(place.server)
        withheld = OPEN_DAILY if any(_gives_away(subject, daily) for daily in dailies) else None
    return Showing(Replies(chosen["replies"]), withheld, chosen["theme"], chosen["home"] == "left")


def _gives_away(subject: Position | Pips, daily: Puzzle) -> bool:
    """Whoever is on roll, since the other turn gives the answer away too. A count needs only the one side."""
    if not isinstance(subject, Position):
        return not daily.kind.is_counting and set(subject) == set(daily.position.pips)
    return (
        daily.position.roller in subject.sides
        if daily.kind.is_counting
        else set(subject.sides) == set(daily.position.sides)
    )
