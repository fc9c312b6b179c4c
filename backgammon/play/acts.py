"""What can be done at a table. An act's code is how it is stored, and how a button or a vote names it."""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from ..game import Action
from ..plays import Move, Play, play_of
from ..position import BAR, OFF, Position, PositionError


class Verb(StrEnum):
    ROLL = auto()
    PLAY = auto()
    DOUBLE = auto()
    TAKE = auto()
    PASS = auto()
    RESIGN = auto()
    ACCEPT = auto()
    REFUSE = auto()
    FORFEIT = auto()


_ACTIONS = {
    Verb.ROLL: Action.NO_DOUBLE,
    Verb.PLAY: Action.PLAY,
    Verb.DOUBLE: Action.DOUBLE,
    Verb.TAKE: Action.TAKE,
    Verb.PASS: Action.PASS,
}


class Act(NamedTuple):
    verb: Verb
    numbers: tuple[int, ...] = ()  # These are the dice, each move's point and die, a size of win, or a seat.
    is_automatic: bool = False  # The player had no choice, or left it to the referee.

    @classmethod
    def of(cls, play: Play, *, is_automatic: bool = False) -> Self:
        return cls(
            Verb.PLAY, tuple(number for move in play.moves for number in (move.start, move.die)), is_automatic
        )

    @classmethod
    def read(cls, code: str) -> Self:
        verb, *numbers = code.removesuffix("!").split(".")
        return cls(Verb(verb), tuple(map(int, numbers)), code.endswith("!"))

    @property
    def code(self) -> str:
        return ".".join([self.verb, *map(str, self.numbers)]) + ("!" if self.is_automatic else "")

    @property
    def graded_as(self) -> Action | None:
        """To roll is to choose not to double. A resignation is not graded."""
        return _ACTIONS.get(self.verb)

    def play_in(self, position: Position) -> Play:
        """Makes the moves, which may be only part of a play. Raises PositionError for a point that is empty."""
        play = play_of(position, [])
        for start, die in zip(self.numbers[::2], self.numbers[1::2], strict=True):
            if not OFF < start <= BAR or not play.roller[start]:
                raise PositionError("There is no checker there to move.")
            end = max(start - die, OFF)
            play = play_of(
                position, [*play.moves, Move(start, end, die, end != OFF and play.opponent[BAR - end] == 1)]
            )
        return play
