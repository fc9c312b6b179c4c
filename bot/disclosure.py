"""What may be shown, where. Every route to a board or a verdict asks `what_may_be_shown`."""

from dataclasses import dataclass
from enum import StrEnum

from pippish.backgammon import Position
from pippish.render.themes import DEFAULT_THEME

from .services import Services

NO_SERVER = 0
_OPEN_DAILY = "These checkers are today's daily puzzle, so I give no verdict on them until it closes."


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


@dataclass(frozen=True, slots=True)
class Showing:
    replies: Replies = Replies.SPOILER
    withheld: str | None = None  # If set, the sentence that says why only the board may be shown.
    theme: str = DEFAULT_THEME
    home_on_left: bool = False


async def what_may_be_shown(services: Services, place: Place, position: Position | None = None) -> Showing:
    if position and any(
        _same_checkers(position, daily)
        for daily in await services.store.puzzles.open_daily_positions(place.server)
    ):
        return Showing(withheld=_OPEN_DAILY)
    return Showing()


def _same_checkers(one: Position, other: Position) -> bool:
    """Whoever is on roll, since the other turn gives the answer away too."""
    return set(one.sides) == set(other.sides)
