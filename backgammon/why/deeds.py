"""What a play does on the board while there is contact, in the terms that players use."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from ..plays import Play
from ..position import BAR, MIDPOINT, OFF, Position, Side, rearmost

FIRST_BACK_POINT = 18  # This is the opponent's bar point.
_WORTH_SLOTTING = (3, 4, 5, 7)
_OUT_OF_PLAY = (1, 2)
_SHORTEST_PRIME = 4


class Act(Enum):
    """The order is that in which a player would mention them."""

    HITS = auto()
    ANCHORS = auto()
    MAKES = auto()
    PRIMES = auto()
    ESCAPES = auto()
    RUNS = auto()
    SPLITS = auto()
    STEPS_UP = auto()
    SLOTS = auto()
    CLEARS = auto()
    GIVES_UP = auto()
    BURIES = auto()
    BEARS_OFF = auto()
    BREAKS_CONTACT = auto()


class Deed(NamedTuple):
    act: Act
    number: int = 0  # This is a point, a prime's length, or how many checkers come off.


def deeds_of(position: Position, play: Play) -> list[Deed]:
    before, after = position.roller, play.roller
    deeds = [Deed(Act.HITS, point) for point in play.hits]
    if after[OFF] > before[OFF]:
        deeds.append(Deed(Act.BEARS_OFF, after[OFF] - before[OFF]))
    if not play.applied_to(position).contact:
        return [*deeds, Deed(Act.BREAKS_CONTACT)]
    deeds += _back_checkers(before, play)
    deeds += _points(before, after, play.hits)
    if _longest_prime(after) > max(_longest_prime(before), _SHORTEST_PRIME - 1):
        deeds.append(Deed(Act.PRIMES, _longest_prime(after)))
    deeds = [deed for deed in deeds if deed != Deed(Act.GIVES_UP, BAR - 1)]  # Players call that moving up.
    return sorted(deeds, key=lambda deed: (deed.act.value, -deed.number))


def _back_checkers(before: Side, play: Play) -> Iterator[Deed]:
    after = play.roller
    for journey in play.journeys:
        start, end = journey[0].start, journey[-1].end
        if start < FIRST_BACK_POINT:
            continue
        if end <= MIDPOINT:
            yield Deed(Act.ESCAPES, end)
        elif journey[-1].hit or (after[end] > 1 and before[end] < 2):
            continue  # The hit or the new point says more.
        elif end < FIRST_BACK_POINT:
            yield Deed(Act.RUNS, end)
        elif start < BAR and after[end] == 1:
            yield Deed(Act.SPLITS if before[start] == 2 and start == BAR - 1 else Act.STEPS_UP, end)


def _points(before: Side, after: Side, hits: set[int]) -> Iterator[Deed]:
    is_bearing_in = rearmost(before) <= MIDPOINT
    for point in range(1, BAR):
        if before[point] < 2 <= after[point]:
            yield Deed(Act.ANCHORS if point >= FIRST_BACK_POINT else Act.MAKES, point)
        elif after[point] < 2 <= before[point]:
            is_cleared = is_bearing_in and point > rearmost(after)
            yield Deed(Act.CLEARS if is_cleared else Act.GIVES_UP, point)
        elif after[point] > before[point] and point not in hits:
            if point in _WORTH_SLOTTING and after[point] == 1:
                yield Deed(Act.SLOTS, point)
            elif point in _OUT_OF_PLAY and after[point] > 2 and not is_bearing_in:
                yield Deed(Act.BURIES, point)


def _longest_prime(checkers: Side) -> int:
    runs = groupby(count > 1 for count in checkers[1:BAR])
    return max((len(list(run)) for is_made, run in runs if is_made), default=0)
