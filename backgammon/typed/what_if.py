"""A position as it would be after a change that a member has asked for."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..cube import after_take
from ..dice import roll_name
from ..edits import Edit, edited
from ..game import Game
from ..match import OPENING
from ..plays import Play
from ..position import BAR, Colour, Dice, Owner, Position, PositionError
from .edits import NamedCube, read_cube, read_edits
from .named_plays import MOST_NAMED, BestOf, NamedPlay, Wanted, best_without, no_judge, settled
from .notation import read_dice, read_dice_and_legs
from .score import MatchScore, read_score

_NO_DICE = ("none", "no", "0", "00")


class Rolls(NamedTuple):
    dice: Dice | None  # With None, the dice are picked up again.


@dataclass(frozen=True, slots=True)
class Dances:
    pass


Happening = Rolls | Wanted | Dances
"""One step of the game. A `Wanted` is a play that is made, after which the other side is on roll."""


class Happened(NamedTuple):
    position: Position  # This is before it, and has the dice of a play.
    what: NamedPlay | Dances


@dataclass(frozen=True, slots=True)
class WhatIf:
    before: Position
    changed: Position  # This has the new checkers, score and cube, before anything happens.
    after: Position
    edits: tuple[Edit, ...] = ()
    happened: tuple[Happened, ...] = ()
    named: tuple[NamedPlay, ...] = ()  # These are only to be graded, so the same side stays on roll.

    @property
    def made(self) -> list[NamedPlay]:
        return [each.what for each in self.happened if isinstance(each.what, NamedPlay)]

    @property
    def chosen_in(self) -> list[Position]:
        """Lists the positions in which a play was picked for the member, which the new board gives away."""
        return [
            each.position
            for each in self.happened
            if isinstance(each.what, NamedPlay) and each.what.is_picked
        ]

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(dict.fromkeys(each.play for each in self.named))

    def plays_with(self, earlier: tuple[Play, ...]) -> tuple[Play, ...]:
        """Returns the plays that were named, or else any earlier ones that are still plays of this position."""
        before, after = self.before, self.after
        is_same_roll = before.sides == after.sides and sorted(before.dice or ()) == sorted(after.dice or ())
        return self.plays or (earlier if is_same_roll else ())


@dataclass(frozen=True, slots=True)
class Change:
    """A change to a position. Its parts are made in this order."""

    restart: bool = False  # The checkers go back to the opening position.
    on_roll: Colour | None = None
    edits: tuple[Edit, ...] = ()
    score: MatchScore | None = None
    jacoby: bool | None = None
    beavers: bool | None = None
    cube: NamedCube | None = None
    happenings: tuple[Happening, ...] = ()
    named: tuple[Wanted, ...] = ()  # These plays are to be graded, and not made.

    @classmethod
    def typed(
        cls, position: Position, *, checkers: str = "", score: str = "", cube: str = "", dice: str = ""
    ) -> Self:
        """Reads the fields of a form. Raises PositionError."""
        rolls = (Rolls(None if dice.lower() in _NO_DICE else read_dice(dice)),) if dice else ()
        return cls(
            edits=read_edits(checkers, position.colour) if checkers else (),
            score=read_score(score) if score else None,
            cube=read_cube(cube) if cube else None,
            happenings=rolls,
        )

    def with_play(self, text: str, position: Position, *, is_made: bool) -> Self:
        """Adds a play in notation, which may have its dice in front. Raises PositionError."""
        changed = self.applied_to(position).after
        roll, legs = read_dice_and_legs(text, changed, changed.dice)
        if roll and changed.dice and sorted(roll) != sorted(changed.dice):
            raise PositionError(
                f"That play is of {roll_name(roll)}, but the dice are {roll_name(changed.dice)}."
            )
        happenings = (*self.happenings, Rolls(roll)) if roll else self.happenings
        if is_made:
            return replace(self, happenings=(*happenings, Wanted(legs)))
        return replace(self, happenings=happenings, named=(Wanted(legs),))

    def without_conditions(self) -> Self:
        """Leaves out the turn, the score, the cube and the first roll, for a position that has them already."""
        has_a_roll = bool(self.happenings) and isinstance(self.happenings[0], Rolls)
        return replace(self, on_roll=None, score=None, cube=None, happenings=self.happenings[has_a_roll:])

    def applied_to(self, before: Position, best_of: BestOf = no_judge) -> WhatIf:
        """Raises PositionError, which names the fault, or UnsettledPlayError if it needs `best_of` and has none."""
        position = changed = self._changed(before)
        happened = []
        for happening in self.happenings:
            if isinstance(happening, Rolls):
                position = (
                    _rolled(position, happening.dice) if happening.dice else replace(position, dice=None)
                )
            else:
                step, position = _after(happening, position, best_of)
                happened.append(step)
        position, named = self._graded(position, best_of)
        return WhatIf(before, changed, position, self.edits, tuple(happened), tuple(named))

    def _changed(self, position: Position) -> Position:
        if self.restart:
            position = replace(
                position,
                roller=OPENING.roller,
                opponent=OPENING.opponent,
                cube=1,
                owner=Owner.CENTRE,
                dice=None,
                offer=None,
            )
        if self.on_roll is position.colour.other:
            position = replace(position.turned(), dice=position.dice)
        if self.edits:
            position = edited(position, self.edits)
        if self.score:
            position = self.score.applied_to(position)
        if self.jacoby is not None:
            position = replace(position, jacoby=self.jacoby)
        if self.beavers is not None:
            position = replace(position, beavers=self.beavers)
        return self.cube.applied_to(position) if self.cube else position

    def _graded(self, position: Position, best_of: BestOf) -> tuple[Position, list[NamedPlay]]:
        """Also returns the position with its dice, which the first play may have had to show."""
        if len(self.named) > MOST_NAMED:
            raise PositionError(f"I can compare up to {MOST_NAMED} plays at once.")
        named = []
        for wanted in self.named:
            _require_unfinished(position)
            roll, play = settled(wanted, position, best_of)
            position = _rolled(position, roll)
            named.append(play)
        if len(named) == 1 and named[0].part and not self.named[0].legs:
            named += best_without(self.named[0], position, best_of)
        return position, named


def _after(happening: Wanted | Dances, position: Position, best_of: BestOf) -> tuple[Happened, Position]:
    _require_unfinished(position)
    if isinstance(happening, Wanted):
        roll, named = settled(happening, position, best_of)
        position = _rolled(position, roll)
        return Happened(position, named), Game(position).played(named.play).position
    position = replace(_once_taken(position), dice=None)
    if not position.roller[BAR]:
        raise PositionError(f"{position.names[0]} is not on the bar there, and so cannot dance.")
    return Happened(position, happening), position.turned()


def _require_unfinished(position: Position) -> None:
    if position.finished:
        raise PositionError("The game is over, so there is no play to make.")


def _rolled(position: Position, dice: Dice) -> Position:
    return position if position.finished else replace(_once_taken(position), dice=dice)


def _once_taken(position: Position) -> Position:
    """Takes any pending double, since the dice are rolled after a double only if it was taken."""
    return after_take(position) if position.offer else position
