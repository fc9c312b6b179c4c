"""The 36 rolls."""

from collections.abc import Iterable

from .position import Dice

ROLLS: tuple[Dice, ...] = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
"""The 21 different rolls, high die first."""


def ways(roll: Dice) -> int:
    """Returns how many of the 36 throws give this roll."""
    return 1 if roll[0] == roll[1] else 2


def ways_of(rolls: Iterable[Dice]) -> int:
    return sum(map(ways, rolls))


def roll_name(roll: Dice) -> str:
    return f"{max(roll)}-{min(roll)}"


def moves_in(roll: Dice) -> tuple[int, ...]:
    """Returns the dice to play, of which a double has four."""
    return roll * 2 if roll[0] == roll[1] else roll


AVERAGE_ROLL = sum(ways(roll) * sum(moves_in(roll)) for roll in ROLLS) / 36
