"""Sorts a player's decisions by the stage of the game, and their cube errors by kind."""

from enum import StrEnum

from ..game import Action, Turn
from ..position import BAR, HOME, MIDPOINT, Side, pips, rearmost
from .grades import Grade

_OPENING_ROLLS = 8  # Each player has had four.
_FURTHEST_ANCHOR = 18  # This is the opponent's bar point.
_BACK_GAME_DEFICIT = 40


class Stage(StrEnum):
    OPENING = "opening"
    MIDDLE_GAME = "middle-game"
    HOLDING = "holding"  # This includes back games.
    BEARING_IN = "bearing-in"  # There is still contact.
    RACE = "race"


class CubeSlip(StrEnum):
    MISSED_DOUBLE = "missed-double"
    WRONG_DOUBLE = "wrong-double"
    WRONG_TAKE = "wrong-take"
    WRONG_PASS = "wrong-pass"

    @property
    def opposite(self) -> "CubeSlip":
        pairs = {CubeSlip.MISSED_DOUBLE: CubeSlip.WRONG_DOUBLE, CubeSlip.WRONG_TAKE: CubeSlip.WRONG_PASS}
        return (pairs | {second: first for first, second in pairs.items()})[self]


Weakness = Stage | CubeSlip
WEAKNESSES: dict[str, Weakness] = {each.value: each for each in (*Stage, *CubeSlip)}


def stage_of(turn: Turn) -> Stage:
    """Gives the stage for the player who decides, so one side may be holding while the other bears in."""
    position = turn.position
    ours, theirs = position.sides if turn.player == turn.roller else position.sides[::-1]
    if not position.contact:
        return Stage.RACE
    if turn.move <= _OPENING_ROLLS:
        return Stage.OPENING
    if rearmost(ours) <= MIDPOINT and rearmost(ours) <= rearmost(theirs):
        return Stage.BEARING_IN
    is_back_game = _points_held(ours, BAR - HOME) > 1 and pips(ours) - pips(theirs) >= _BACK_GAME_DEFICIT
    is_holding = _points_held(ours, _FURTHEST_ANCHOR) and rearmost(theirs) <= MIDPOINT
    return Stage.HOLDING if is_back_game or is_holding else Stage.MIDDLE_GAME


def _points_held(checkers: Side, from_point: int) -> int:
    return sum(count > 1 for count in checkers[from_point:BAR])


def cube_slip_in(error: Grade) -> CubeSlip | None:
    """A beaver that should have been a plain take, or the reverse, is none of the four kinds."""
    if error.turn.action in (Action.TAKE, Action.BEAVER):
        return CubeSlip.WRONG_TAKE if error.best is Action.PASS else None
    return {
        Action.NO_DOUBLE: CubeSlip.MISSED_DOUBLE,
        Action.DOUBLE: CubeSlip.WRONG_DOUBLE,
        Action.PASS: CubeSlip.WRONG_PASS,
    }.get(error.turn.action)
