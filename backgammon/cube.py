"""Cube actions, and the question that a position asks."""

from dataclasses import replace
from enum import Enum, auto

from .position import Offer, Owner, Position


class CubeAction(Enum):
    NO_DOUBLE = auto()
    DOUBLE_TAKE = auto()
    DOUBLE_PASS = auto()
    TOO_GOOD = auto()

    @property
    def doubles(self) -> bool:
        return self in (CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE_PASS)

    @property
    def takes(self) -> bool:
        return self in (CubeAction.NO_DOUBLE, CubeAction.DOUBLE_TAKE)


class Question(Enum):
    FINISHED = auto()
    PLAY = auto()
    NO_CUBE = auto()
    TAKE = auto()
    DOUBLE = auto()


def question_of(position: Position) -> Question:
    if position.finished:
        return Question.FINISHED
    if position.dice:
        return Question.PLAY
    if why_no_double(position):
        return Question.NO_CUBE
    return Question.TAKE if position.offer else Question.DOUBLE


def why_no_double(position: Position) -> str | None:
    """Returns the reason that the roller cannot double, or None if they can."""
    roller, opponent = position.names
    if position.crawford:
        return "this is the Crawford game"
    if position.owner is Owner.OPPONENT:
        return f"{opponent} owns the cube"
    if position.away and position.away[0] <= position.cube:
        return f"the cube is dead for {roller}, who wins the match with this game"
    if not position.away and 2 < position.cube_limit <= position.cube:
        return f"the cube has reached its limit of {position.cube_limit}"
    return None


def risks_nothing(position: Position) -> bool:
    """Says whether the roller may double when losing the game already loses the match, as it does after Crawford."""
    return position.away is not None and position.away[1] <= position.cube and not why_no_double(position)


def after_take(position: Position) -> Position:
    """Returns the game once the roller's double has been taken, with any beaver or raccoon that followed it."""
    cube = (position.offer or Offer.DOUBLE).raises_cube_by * position.cube
    return replace(position, cube=cube, owner=Owner.OPPONENT, offer=None, named_taker=False)


def double_word(position: Position) -> str:
    return "double" if position.owner is Owner.CENTRE else "redouble"


def action_name(action: CubeAction, position: Position, *, beaver: bool = False) -> str:
    double = double_word(position)
    take = "beaver" if beaver else "take"
    return {
        CubeAction.NO_DOUBLE: f"no {double}, {take}",
        CubeAction.DOUBLE_TAKE: f"{double}, {take}",
        CubeAction.DOUBLE_PASS: f"{double}, pass",
        CubeAction.TOO_GOOD: f"too good to {double}, pass",
    }[action]


def has_free_drop(position: Position) -> bool:
    """After Crawford, a leader who passes loses nothing if the trailer needs an even number of points."""
    return (
        risks_nothing(position)
        and position.cube == 1
        and position.away is not None
        and position.away[0] % 2 == 0
    )
