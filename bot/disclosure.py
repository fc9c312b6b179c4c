"""What may be shown, where. Every route to a board or a verdict asks `what_may_be_shown`."""

from dataclasses import dataclass
from enum import Enum, auto

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Kind, Puzzle
from pippish.backgammon.typed.positions import PipCounts

from .models.puzzles import ServedPuzzle
from .place import Place
from .settings import Overrides, Settings
from .store import Store
from .store.settings import WHOLE_SERVER


class Withheld(Enum):
    """Why only the board may be shown."""

    LIVE_MATCH = auto()
    OPEN_DAILY = auto()
    OWN_RANKED_PUZZLE = auto()
    OWN_GAME = auto()
    THREADS_GAME = auto()
    CLUBS_GAME = auto()

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


_SENTENCES = {
    Withheld.LIVE_MATCH: "This is a live-match channel, so I draw boards here but give no verdicts.",
    Withheld.OPEN_DAILY: "This position is today's daily puzzle, so I give no verdict on it until it closes.",
    Withheld.OWN_RANKED_PUZZLE: "This position is your ranked puzzle, so answer it first: `/quiz` shows it again.",
    Withheld.OWN_GAME: "You face this decision in a running game, so I give no help with it. `/play` returns to it.",
    Withheld.THREADS_GAME: "A player faces this decision here, so I give no verdict on it in this thread.",
    Withheld.CLUBS_GAME: "The club is voting on this decision, so I give no verdict on it until the vote closes.",
}


@dataclass(frozen=True, slots=True)
class Disclosure:
    settings: Settings
    withheld: Withheld | None = None
    withheld_at_other_dice: Withheld | None = None  # This bars whatever speaks for every roll, or for none.


async def what_may_be_shown(
    store: Store, place: Place, subject: Position | PipCounts | None = None
) -> Disclosure:
    """With no subject, the answer holds for any position but an open puzzle's."""
    settings = await _settings_in(store, place)
    if settings.live_match:
        return Disclosure(settings, Withheld.LIVE_MATCH)
    if not subject:
        return Disclosure(settings)
    why_withheld = await open_questions(store, place)
    if not isinstance(subject, Position):
        return Disclosure(settings, why_withheld(subject))
    return Disclosure(settings, why_withheld(subject), why_withheld.at_any_dice(subject))


@dataclass(frozen=True, slots=True)
class OpenPuzzles:
    """Called with a subject, it says why a verdict on that is withheld, if it is."""

    puzzles: list[tuple[Puzzle, Withheld]]

    def __call__(self, subject: Position | PipCounts) -> Withheld | None:
        return next((why for puzzle, why in self.puzzles if gives_away(subject, puzzle)), None)

    def at_any_dice(self, position: Position) -> Withheld | None:
        return next((why for puzzle, why in self.puzzles if puzzle.position.sides == position.sides), None)


async def open_questions(store: Store, place: Place) -> OpenPuzzles:
    """Adds the decisions in running games to the open puzzles. A review is altered only for the puzzles."""
    decisions = []
    for position, is_own, is_the_clubs in await store.game_tables.faced(place):
        why = Withheld.OWN_GAME if is_own else Withheld.CLUBS_GAME if is_the_clubs else Withheld.THREADS_GAME
        decisions.append((Puzzle(position, Kind.CUBE, Kind.CUBE, choices=()), why))
    return OpenPuzzles([*(await open_puzzles(store, place)).puzzles, *decisions])


async def open_puzzles(store: Store, place: Place, *, closing_after: float = 0) -> OpenPuzzles:
    """Finds the puzzles that a verdict here could give away."""
    dailies = await store.puzzles.open_dailies(place.server)
    puzzles = [daily for daily in dailies if (daily.closes_at or 0) > closing_after]
    if place.member:
        puzzles += await store.puzzles.waiting_ranked_anywhere(place.member)
    return OpenPuzzles(
        [
            (each.puzzle, Withheld.OWN_RANKED_PUZZLE if each.member else Withheld.OPEN_DAILY)
            for each in puzzles
        ]
    )


async def open_dailies_given_away(
    store: Store, server: int, subject: Position | PipCounts
) -> list[ServedPuzzle]:
    """Lists the server's open dailies that a verdict on this subject would answer."""
    return [daily for daily in await store.puzzles.open_dailies(server) if gives_away(subject, daily.puzzle)]


async def _settings_in(store: Store, place: Place) -> Settings:
    """A member's choices win over a thread's, a thread's over its channel's, and those over the server's."""
    by_channel, settings = await store.settings.of_server(place.server), Settings()
    for channel in (WHOLE_SERVER, place.parent or WHOLE_SERVER, place.channel):
        settings = settings.overridden_by(by_channel.get(channel, Overrides()))
    if place.member:
        settings = settings.overridden_by(await store.settings.of_member(place.member))
    return settings


def gives_away(subject: Position | PipCounts, puzzle: Puzzle) -> bool:
    """The same checkers, dice and side on roll give a puzzle away, at any score or cube.

    One side's checkers are enough to give a count away, and the pips to give a race's cube away.
    """
    asked = puzzle.position
    if not isinstance(subject, Position):
        return not puzzle.kind.is_counting and not asked.dice and tuple(subject) == asked.pips
    if puzzle.kind.is_counting:
        return asked.roller in subject.sides
    return (subject.sides, subject.roll) == (asked.sides, asked.roll)
