"""One game and its rules: whose turn it is, what they may do, the cube, resignation and the result."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from .cube import after_take, why_no_double
from .plays import Play, legal_plays, legal_plays_leaving
from .position import Colour, Dice, Offer, Owner, Position, PositionError


class Action(StrEnum):
    ROLL = "roll"
    PLAY = "play"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    RACCOON = "raccoon"
    # No player chooses the rest as such. They are what a record of real play, or its review, has to note.
    NO_DOUBLE = "no double"
    ILLEGAL_PLAY = "illegal play"
    NOT_PLAYED = "not played"  # They rolled, and then resigned.

    @property
    def answers_a_double(self) -> bool:
        return self in (Action.TAKE, Action.PASS, Action.BEAVER)


class Win(IntEnum):
    """A kind of win, whose value multiplies the cube."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class Result(NamedTuple):
    winner: Colour
    points: int


class Resignation(NamedTuple):
    loser: Colour
    win: Win


@dataclass(frozen=True, slots=True)
class Turn:
    game: int
    move: int  # This counts both players' rolls in the game, from 1.
    position: Position  # This is before the action. In an answer to a double, the roller is the doubler.
    action: Action
    play: Play | None = None

    @property
    def roller(self) -> int:
        return self.position.colour.seat

    @property
    def player(self) -> int:
        return 1 - self.roller if self.action.answers_a_double else self.roller

    @property
    def made(self) -> Play | Action:
        return self.play or self.action

    @property
    def plays(self) -> tuple[Play, ...]:
        """Returns the play that was made as a list for a ranking to include. A cube action gives an empty one."""
        return (self.play,) if self.play else ()


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game. Each action returns the next state, or raises PositionError if the rules forbid it."""

    position: Position
    number: int = 1
    turns: tuple[Turn, ...] = ()
    result: Result | None = None
    resignation: Resignation | None = None  # This has been offered, and is waiting for its answer.
    cubeless: bool = False
    needs_opening_roll: bool = False  # Each player throws one die, and the higher plays both.
    is_beavered: bool = False  # The doubler may still raccoon or pass, until they roll.

    @property
    def to_act(self) -> Colour | None:
        """Returns None once the game is over, and before the opening roll."""
        if self.result or self.needs_opening_roll:
            return None
        if self.resignation:
            return self.resignation.loser.other
        return self.position.colour.other if self.position.offer else self.position.colour

    @property
    def legal_actions(self) -> frozenset[Action]:
        """A player may also offer to resign at any time, and nothing else is legal until that is answered."""
        position = self.position
        if self.result or self.resignation:
            return frozenset()
        if position.dice:
            return frozenset({Action.PLAY})
        if position.offer:
            return frozenset({Action.TAKE, Action.PASS, *([Action.BEAVER] if position.beavers else [])})
        if self.is_beavered:
            return frozenset({Action.ROLL, Action.RACCOON, Action.PASS})
        return frozenset({Action.ROLL, *([Action.DOUBLE] if self._has_the_cube else [])})

    @property
    def _has_the_cube(self) -> bool:
        position = self.position
        if self.cubeless or self.needs_opening_roll or position.crawford or position.owner is Owner.OPPONENT:
            return False
        return bool(position.away) or not why_no_double(position)

    @property
    def has_cube_decision(self) -> bool:
        """A player who wins the match with this game may double, but has no reason to."""
        return Action.DOUBLE in self.legal_actions and not why_no_double(self.position)

    @property
    def legal_plays(self) -> list[Play]:
        return legal_plays(self.position, self.position.dice) if self.position.dice else []

    @property
    def move(self) -> int:
        """Returns the number of the roll that is being played or, before it, of the next."""
        if not self.turns:
            return 1
        return self.turns[-1].move + (self.turns[-1].position.dice is not None)

    def turn(self, action: Action, play: Play | None = None) -> Turn:
        """Describes an action in the present position, without taking it."""
        return Turn(self.number, self.move, self.position, action, play)

    def rolled(self, dice: Dice) -> Self:
        """In an opening roll, the first die is White's."""
        self._require(Action.ROLL)
        position = self.position
        if self.needs_opening_roll:
            if dice[0] == dice[1]:
                raise PositionError("An opening roll cannot be a double.")
            starter = Colour.WHITE if dice[0] > dice[1] else Colour.BLACK
            position = position if position.colour is starter else position.turned()
        return replace(
            self, position=replace(position, dice=dice), needs_opening_roll=False, is_beavered=False
        )

    def played(self, play: Play) -> Self:
        self._require(Action.PLAY)
        assert self.position.dice
        if play not in legal_plays_leaving(self.position, self.position.dice, play.roller):
            raise PositionError("That is not a legal play of the roll.")
        return self.continued_from(play.applied_to(self.position), self.turn(Action.PLAY, play))

    def doubled(self) -> Self:
        self._require(Action.DOUBLE)
        return self.continued_from(replace(self.position, offer=Offer.DOUBLE), self.turn(Action.DOUBLE))

    def taken(self) -> Self:
        self._require(Action.TAKE)
        return self.continued_from(after_take(self.position), self.turn(Action.TAKE))

    def passed(self) -> Self:
        self._require(Action.PASS)
        position = self.position
        if self.is_beavered:  # The doubler gives up the cube as it stood before the beaver.
            return self.awarded(Result(position.colour.other, position.cube // 2))
        return self.continued_from(position, self.turn(Action.PASS)).awarded(
            Result(position.colour, position.cube)
        )

    def beavered(self) -> Self:
        self._require(Action.BEAVER)
        beavered = after_take(replace(self.position, offer=Offer.BEAVER))
        return replace(self.continued_from(beavered, self.turn(Action.BEAVER)), is_beavered=True)

    def raccooned(self) -> Self:
        self._require(Action.RACCOON)
        raised = replace(self.position, cube=2 * self.position.cube)
        return replace(self.continued_from(raised, self.turn(Action.RACCOON)), is_beavered=False)

    def resigned(self, loser: Colour, win: Win) -> Self:
        """Offers to resign. The opponent may refuse."""
        if self.result or self.resignation:
            raise PositionError("Nobody can resign now.")
        return replace(self, resignation=Resignation(loser, win))

    def resignation_answered(self, *, accepts: bool) -> Self:
        if not self.resignation:
            raise PositionError("Nobody has offered to resign.")
        if not accepts:
            return replace(self, resignation=None)
        loser, win = self.resignation
        counted = Win.SINGLE if self.position.gammons_wait_for_the_cube else win
        return self.awarded(Result(loser.other, counted * self.position.cube))

    def awarded(self, result: Result) -> Self:
        """Ends the game off the board, as a forfeit does."""
        return replace(self, result=result, resignation=None)

    def continued_from(self, position: Position, *turns: Turn) -> Self:
        """Puts the game in this position, whether or not the rules lead there, and notes the turns that did."""
        result = self.result
        if position.finished and not result:
            result = Result(position.colour.other, position.points_lost * position.cube)
        return replace(self, position=position, turns=(*self.turns, *turns), result=result)

    def _require(self, action: Action) -> None:
        if action not in self.legal_actions:
            raise PositionError(f"The rules allow no {action} here.")
