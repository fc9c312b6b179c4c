"""What may be shown, where. Every route to a board or a verdict asks `what_may_be_shown`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Puzzle

from .errors import RefusalError
from .place import Place
from .records.puzzles import ServedPuzzle
from .settings import Overrides, Settings
from .store import Store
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
    return Disclosure(settings, (await open_puzzles(store, place))(subject) if subject else None)


async def open_puzzles(store: Store, place: Place) -> Callable[[Position | Pips], Withheld | None]:
    """Returns a test of whether a verdict here would give an open puzzle away."""
    puzzles = await store.puzzles.open_dailies(place.server)
    if place.member:
        puzzles += await store.puzzles.waiting_ranked_anywhere(place.member)

    def why_withheld(subject: Position | Pips) -> Withheld | None:
        for served in puzzles:
            if _gives_away(subject, served.puzzle):
                return Withheld.OWN_RANKED_PUZZLE if served.member else Withheld.OPEN_DAILY
        return None

    return why_withheld


async def require_open(store: Store, place: Place, subject: Position | Pips | None = None) -> Disclosure:
    """Raises RefusalError where no verdict may be given."""
    disclosure = await what_may_be_shown(store, place, subject)
    if disclosure.withheld:
        raise RefusalError(disclosure.withheld.sentence)
    return disclosure


async def open_dailies_given_away(store: Store, server: int, subject: Position | Pips) -> list[ServedPuzzle]:
    """Lists the server's open dailies that a verdict on this subject would answer."""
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
    """The checkers give a puzzle away whoever is on roll. One side's checkers are enough to give a count away."""
    if not isinstance(subject, Position):
        return not puzzle.kind.is_counting and set(subject) == set(puzzle.position.pips)
    if puzzle.kind.is_counting:
        return puzzle.position.roller in subject.sides
    return set(subject.sides) == set(puzzle.position.sides)
