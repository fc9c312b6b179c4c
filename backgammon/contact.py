"""The shots and the chances to enter in a contact position, which depend on the dice alone."""

from dataclasses import dataclass
from typing import NamedTuple

from .plays import Play, legal_plays
from .position import BAR, Position
from .shots import Shots, closed_points, entering_rolls, shots, shots_left_by, shots_that_matter


class Entering(NamedTuple):
    on_bar: int
    closed_points: int
    enter_one: int  # Rolls out of 36.
    enter_all: int


class ShotsLeft(NamedTuple):
    play: Play
    shots: int  # Rolls out of 36.


@dataclass(frozen=True, slots=True)
class ContactCounts:
    """Both sides' shots and entering rolls. Pairs are (roller, opponent), each as if about to roll."""

    shots: tuple[Shots, Shots]
    entering: tuple[Entering | None, Entering | None]  # A side with nothing on the bar has None.
    plays: tuple[ShotsLeft, ...]  # Every legal play is here, safest first. It is empty before the roll.

    def shots_after(self, play: Play) -> int:
        """Returns the shots that a play leaves. Raises KeyError if the play is not legal here."""
        return dict(self.plays)[play]


def count_contact(position: Position) -> ContactCounts:
    turned = position.turned()
    plays = legal_plays(position, position.dice) if position.dice else []
    exposed = (ShotsLeft(play, shots_left_by(play)) for play in plays)
    return ContactCounts(
        shots=(shots(position), shots(turned)),
        entering=(_entering(position), _entering(turned)),
        plays=tuple(sorted(exposed, key=lambda each: (shots_that_matter(each.play), each.shots))),
    )


def _entering(position: Position) -> Entering | None:
    on_bar, closed = position.roller[BAR], closed_points(position)
    if not on_bar:
        return None
    return Entering(on_bar, closed, entering_rolls(closed, 1), entering_rolls(closed, on_bar))
