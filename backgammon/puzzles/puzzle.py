"""A puzzle, and the kinds that there are."""

from dataclasses import dataclass
from enum import StrEnum

from ..cube import CubeAction
from ..ideas import kinds
from ..methods.verdict import MethodName
from ..plays import Play
from ..position import Position

MISCOUNT = 0.08
"""A counting puzzle has no equity, so a wrong answer is charged what players call a blunder."""


class Kind(StrEnum):
    CUBE = "cube"
    BENJAMIN = "benjamin"
    EPC = "epc"
    KOCA = "koca"
    MATCH = "match"
    KEITH = "keith"
    ISIGHT = "isight"
    THORP = "thorp"
    TRICE = "trice"
    PERCENT = "percent"
    PLAY = "play"
    CONTACT_CUBE = "contact-cube"
    CONTACT_PLAY = "contact-play"
    PIPPISH = "pippish"
    ESTIMATE = "estimate"
    PIPS = "pips"
    WINS = "wins"
    SHOTS = "shots"
    ENTERING = "entering"
    SHORT = "short"
    BEARING_IN = "bearing-in"
    BEARING_OFF = "bearing-off"
    SAVING_THE_GAMMON = "saving-the-gammon"
    OPENING = "opening"
    REPLY = "reply"
    BLITZ = "blitz"
    PRIMING = "priming"
    HOLDING = "holding"
    BACK_GAME = "back-game"
    AGAINST_CONTACT = "against-contact"

    @property
    def is_counting(self) -> bool:
        return self in (Kind.PIPPISH, Kind.ESTIMATE, Kind.PIPS, Kind.WINS, Kind.SHOTS, Kind.ENTERING)

    @property
    def needs_engine(self) -> bool:
        return self in (Kind.CONTACT_CUBE, Kind.CONTACT_PLAY, Kind.OPENING, Kind.REPLY, *GAMES_DRILLED)

    @property
    def method(self) -> MethodName | None:
        return MethodName(self) if self.name in MethodName.__members__ else None


GAMES_DRILLED = {
    Kind.BLITZ: kinds.BLITZ,
    Kind.PRIMING: kinds.PRIMING,
    Kind.HOLDING: kinds.HOLDING,
    Kind.BACK_GAME: kinds.BACK_GAME,
    Kind.AGAINST_CONTACT: kinds.BEARING_IN,
}
"""Each of these drills has both plays and cubes, from one kind of game."""


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    loss: float
    right: bool
    value: Play | CubeAction | int | None = None  # The label is only for show; this is what it names.


ANOTHER_COUNT = Choice("Another count", MISCOUNT, right=False)
"""This choice stands for every wrong answer to a puzzle whose count is typed."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    kind: Kind
    topic: Kind  # This is the drill that it fits. It would be a hint in a mixed puzzle, so it is never shown.
    choices: tuple[Choice, ...]  # Their order does not depend on the answer.

    @property
    def best(self) -> Choice:
        return min(self.choices, key=lambda choice: choice.loss)

    @property
    def margin(self) -> float:
        """Returns what the second-best choice loses."""
        return sorted(choice.loss for choice in self.choices)[1]

    @property
    def is_typed(self) -> bool:
        return ANOTHER_COUNT in self.choices

    @property
    def graded_by_engine(self) -> bool:
        return self.position.contact and not self.kind.is_counting

    def choice_for(self, count: int) -> int:
        """Returns the index of the choice that a typed count stands for."""
        return self.choices.index(self.best if count == self.best.value else ANOTHER_COUNT)

    @property
    def best_play(self) -> Play | None:
        return self.best.value if isinstance(self.best.value, Play) else None
