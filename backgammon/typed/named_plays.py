"""Plays that a member names: in full, by half of their moves, or by what they do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..analysis import as_solved
from ..dice import roll_name
from ..ideas.plays import PlayIdea
from ..phrases import counted, joined, named_points
from ..plays import Move, Play, legal_plays
from ..position import BAR, OFF, Dice, Position, PositionError
from .notation import Legs, completions, play_of_any_roll, written

BestOf = Callable[[Position, Sequence[Play]], Play]

MOST_NAMED = 3


class UnsettledPlayError(Exception):
    """Several plays fit what was said, and only the position's evaluator can pick the best of them."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.position = position


class Aim(NamedTuple):
    """What a play should do."""

    idea: PlayIdea
    point: int | None = None
    start: int | None = None  # A checker from this point must do it.
    die: int | None = None  # This die must do it.
    times: int | None = None
    is_whole_roll: bool = False  # One checker must play all of it.
    is_avoided: bool = False

    def is_met_by(self, position: Position, play: Play) -> bool:
        points = [point for point in self.idea.points(position, play) if self._is_done_at(point, play)]
        return (len(points) == self.times if self.times else bool(points)) != self.is_avoided

    def _is_done_at(self, point: int, play: Play) -> bool:
        def is_there(move: Move) -> bool:
            return point == OFF or point in (move.start, move.end)

        return (
            self.point in (None, point)
            and (not self.is_whole_roll or len(play.journeys) == (self.times or 1))
            and (not self.die or any(move.die == self.die and is_there(move) for move in play.moves))
            and (
                not self.start
                or any(each[0].start == self.start and any(map(is_there, each)) for each in play.journeys)
            )
        )

    def __str__(self) -> str:
        """The text follows "the best play that"."""
        words = self.idea.name
        if self.point and words.endswith(" a point"):
            words = words.replace("a point", named_points([self.point]))
        elif self.point:
            words += f" ({named_points([self.point])})"
        details = {
            f" from {'the bar' if self.start == BAR else f'the {self.start} point'}": self.start,
            f" with the {self.die}": self.die,
            f" with {counted(self.times or 0, 'checker')}": self.times,
            " and the whole roll" if self.times else " with the whole roll": self.is_whole_roll,
        }
        words += "".join(detail for detail, is_given in details.items() if is_given)
        return f"never {words}" if self.is_avoided else words


class Wanted(NamedTuple):
    """A play as a member gave it. With neither moves nor aims, it is the best play."""

    legs: Legs = ()
    aims: tuple[Aim, ...] = ()


class NamedPlay(NamedTuple):
    play: Play
    part: Wanted | None = None  # Only this much was given.
    is_picked: bool = False  # It is the best of several that fit, so to name it can give the answer away.


def no_judge(position: Position, plays: Sequence[Play]) -> Play:
    raise UnsettledPlayError(position)


def fitting_plays(wanted: Wanted, position: Position) -> tuple[Dice, list[Play], bool]:
    """Returns the roll, the plays that fit, and whether the whole play was given. Raises PositionError if none fits."""
    is_whole, roll = False, position.dice
    if wanted.legs:
        try:
            roll, play = play_of_any_roll(wanted.legs, position)
            plays, is_whole = [play], True
        except PositionError:
            if not roll or not (plays := completions(wanted.legs, position, roll)):
                raise
    elif roll:
        plays = legal_plays(position, roll)
    else:
        raise PositionError("Give the dice as well, as in `with 6-1`.")
    rolled = replace(position, dice=roll, offer=None)
    if not (plays := [play for play in plays if all(aim.is_met_by(rolled, play) for aim in wanted.aims)]):
        with_moves = f" with `{written(wanted.legs)}`" if wanted.legs else ""
        raise PositionError(
            f"No legal play of {roll_name(roll)}{with_moves} {joined(map(str, wanted.aims))}."
        )
    return roll, plays, is_whole


def settled(wanted: Wanted, position: Position, best_of: BestOf) -> tuple[Dice, NamedPlay]:
    """Returns the roll and the best play that fits. Raises PositionError if none does."""
    roll, plays, is_whole = fitting_plays(wanted, position)
    return roll, NamedPlay(
        _best(position, plays, best_of), None if is_whole else wanted, is_picked=len(plays) > 1
    )


def best_without(wanted: Wanted, position: Position, best_of: BestOf) -> list[NamedPlay]:
    """Returns the best play that does not do what was described, if there is one."""
    roll, fitting, _ = fitting_plays(wanted, position)
    others = [play for play in legal_plays(position, roll) if play not in fitting]
    return [NamedPlay(_best(position, others, best_of), Wanted(), is_picked=True)] if others else []


def _best(position: Position, plays: Sequence[Play], best_of: BestOf) -> Play:
    return plays[0] if len(plays) == 1 else best_of(as_solved(position), plays)
