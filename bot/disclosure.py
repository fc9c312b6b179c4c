"""What may be shown, where. Every route to a board or a verdict asks `what_may_be_shown`."""

from dataclasses import dataclass
from enum import Enum, auto

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Puzzle

from .errors import RefusalError
from .place import Place
from .settings import Overrides, Settings
from .store import Store
from .store.records import ServedPuzzle
from .store.settings import WHOLE_SERVER

Pips = tuple[int, int]


class Withheld(Enum):
    """Why only the board may be shown."""

    LIVE_MATCH = auto()
    OPEN_DAILY = auto()
    OWN_RANKED_PUZZLE = auto()

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


_SENTENCES = {
    Withheld.LIVE_MATCH: "This is a live-match channel, so I draw boards here but give no verdicts.",
    Withheld.OPEN_DAILY: "These checkers are today's daily puzzle, so I give no verdict on them until it closes.",
    Withheld.OWN_RANKED_PUZZLE: "These checkers are your ranked puzzle, so answer it first: `/quiz` shows it again.",
}


@dataclass(frozen=True, slots=True)
class Disclosure:
    settings: Settings
    withheld: Withheld | None = None


async def what_may_be_shown(store: Store, place: Place, subject: Position | Pips | None = None) -> Disclosure:
    """With no subject, the answer holds for any position but an open puzzle's."""
    settings = await _settings_in(store, place)
    if settings.live_match:
        return Disclosure(settings, Withheld.LIVE_MATCH)
    if subject and await open_dailies_given_away(store, place.server, subject):
        return Disclosure(settings, Withheld.OPEN_DAILY)
    if subject and place.member:
        waiting = await store.puzzles.waiting_ranked_anywhere(place.member)
        if any(_gives_away(subject, served.puzzle) for served in waiting):
            return Disclosure(settings, Withheld.OWN_RANKED_PUZZLE)
    return Disclosure(settings)


async def require_open(store: Store, place: Place, subject: Position | Pips | None = None) -> Disclosure:
    """The same, but raises RefusalError where no verdict may be given."""
    disclosure = await what_may_be_shown(store, place, subject)
    if disclosure.withheld:
        raise RefusalError(disclosure.withheld.sentence)
    return disclosure


async def open_dailies_given_away(store: Store, server: int, subject: Position | Pips) -> list[ServedPuzzle]:
    """The server's open dailies that a verdict on this subject would answer."""
    return [daily for daily in await store.puzzles.open_dailies(server) if _gives_away(subject, daily.puzzle)]


async def _settings_in(store: Store, place: Place) -> Settings:
    """A member's choices win over a thread's, a thread's over its channel's, and those over the server's."""
    by_channel, settings = await store.settings.of_server(place.server), Settings()
    for channel in (WHOLE_SERVER, place.parent or WHOLE_SERVER, place.channel):
        settings = settings.overridden_by(by_channel.get(channel, Overrides()))
    if place.member:
        settings = settings.overridden_by(await store.settings.of_member(place.member))
    return settings


def _gives_away(subject: Position | Pips, puzzle: Puzzle) -> bool:
    """Whoever is on roll, since the other turn gives the answer away too. A count needs only the one side."""
    if not isinstance(subject, Position):
        return not puzzle.kind.is_counting and set(subject) == set(puzzle.position.pips)
    if puzzle.kind.is_counting:
        return puzzle.position.roller in subject.sides
    return set(subject.sides) == set(puzzle.position.sides)
