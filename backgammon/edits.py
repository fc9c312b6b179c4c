"""Changes to the checkers, and the most natural ones that give a board what a player has asked for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from .ideas.shapes import FIRST_BACK_POINT, THEIR_HOME
from .plays import moved
from .position import BAR, HOME, MIDPOINT, OFF, Colour, Position, PositionError, Side, points_of, rearmost

MOST_PIPS = 60  # No more than this many are added or taken away at once.


class Edit(NamedTuple):
    """Points are the side's own. A checker that is added comes from OFF."""

    colour: Colour
    start: int
    end: int
    checkers: int = 1

    def __str__(self) -> str:
        name = self.colour.value
        if self.start == OFF:
            return f"{name} has {self.checkers} more on {_place(self.end)}"
        if self.end == OFF:
            return f"{name} has {self.checkers} fewer on {_place(self.start)}"
        return f"{name} moves {self.checkers} from {_place(self.start)} to {_place(self.end)}"


def _place(point: int) -> str:
    return "the bar" if point == BAR else f"its {point} point"


def sides_for(position: Position, colour: Colour) -> tuple[Side, Side]:
    return position.sides if colour is position.colour else (position.opponent, position.roller)


def edited(position: Position, edits: Iterable[Edit]) -> Position:
    """Raises PositionError if a checker is not there, or the board would be illegal."""
    sides = {position.colour: position.roller, position.colour.other: position.opponent}
    for colour, start, end, checkers in edits:
        if max(start, end) > BAR:
            raise PositionError(f"There is no {max(start, end)} point.")
        if (there := sides[colour][start]) < checkers:
            if start == OFF:
                raise PositionError(f"That would give {colour.value} more than 15 checkers.")
            raise PositionError(
                f"{colour.value} has {f'only {there}' if there else 'no checker'} on {_place(start)}."
            )
        for _ in range(checkers):
            sides[colour] = moved(sides[colour], start, end)
    roller, opponent = sides.values()
    return replace(position, roller=roller, opponent=opponent)


def merged(edits: Iterable[Edit]) -> list[Edit]:
    """Joins the steps of one checker, and counts the checkers that make the same trip."""
    trips: list[Edit] = []
    for edit in edits:
        earlier = next((each for each in trips if (each.colour, each.end) == (edit.colour, edit.start)), None)
        if earlier:
            trips.remove(earlier)
        trips.append(edit._replace(start=earlier.start) if earlier else edit)
    return [edit._replace(checkers=count) for edit, count in Counter(trips).items()]


def pips_added(position: Position, colour: Colour, count: int, *, sparing: Sequence[int] = ()) -> list[Edit]:
    """Changes a side's pip count and as little else as it can. A negative count moves checkers forward.

    No checker moves from or to a point in `sparing`. Raises PositionError if there is no room.
    """
    if abs(count) > MOST_PIPS:
        raise PositionError(f"I can change the race by up to {MOST_PIPS} pips.")
    steps, direction = [], 1 if count > 0 else -1
    while count:
        ours, theirs = sides_for(position, colour)
        costs = {
            (start, start + direction * pips): (cost + 0.5) / pips
            for start in range(BAR - 1, OFF, -1)
            for pips in range(1, abs(count) + 1)
            if not {start, start + direction * pips} & set(sparing)
            and (cost := _disturbance(ours, theirs, start, start + direction * pips)) is not None
        }
        if not costs:
            raise PositionError(f"There is no room to move {colour.value}'s checkers that far.")
        start, end = min(costs, key=lambda trip: costs[trip])
        steps.append(Edit(colour, start, end))
        position, count = edited(position, steps[-1:]), count - (end - start)
    return merged(steps)


def _disturbance(ours: Side, theirs: Side, start: int, end: int) -> float | None:
    """Says how much a move changes besides the race. It is None if it cannot be made, or makes or breaks contact."""
    if not ours[start] or not OFF < end < BAR or theirs[BAR - end]:
        return None
    last_in_range = BAR - rearmost(theirs)
    has_contact = rearmost(ours) > last_in_range
    if (rearmost(moved(ours, start, end)) > last_in_range) != has_contact:
        return None
    costs = {
        1: start <= HOME < end,
        1.5: start <= 2 or (start <= HOME and ours[start] == 1),
        3: end <= 2 or (end > MIDPOINT > start),
    }
    if has_contact:
        costs |= {
            4: not ours[end] and end > last_in_range and (end <= 8 or ours[start] > 1),
            6: ours[end] == 1,
            8: max(start, end) >= FIRST_BACK_POINT,
            20: ours[start] == 2,
        }
    return sum(cost for cost, applies in costs.items() if applies)


def brought_to(position: Position, colour: Colour, point: int, count: int) -> list[Edit]:
    """Gives a side this many checkers on a point, or on the bar. A blot that is in the way is hit.

    Raises PositionError if the other side holds the point, or there are too few checkers.
    """
    if not OFF < point <= BAR:
        raise PositionError(f"There is no {point} point.")
    steps: list[Edit] = []
    ours, theirs = sides_for(position, colour)
    if point < BAR and theirs[BAR - point] > 1:
        raise PositionError(f"{colour.other.value} holds that point, so {colour.value} cannot be there.")
    if point < BAR and theirs[BAR - point]:
        steps.append(Edit(colour.other, BAR - point, BAR))
    while ours[point] < count:
        starts = [start for start in range(1, BAR + 1) if ours[start] and start != point]
        if not starts:
            raise PositionError(f"{colour.value} has too few checkers for that.")
        start = min(starts, key=partial(_reluctance, ours, theirs, point))
        steps.append(Edit(colour, start, point))
        ours = moved(ours, start, point)
    return merged(steps)


def _reluctance(ours: Side, theirs: Side, end: int, start: int) -> tuple[int, ...]:
    """Sorts the checkers that could go to a point, with the one that a player would picture first."""
    if end == BAR:  # A blot that could be hit comes first.
        is_exposed = ours[start] == 1 and start > BAR - rearmost(theirs)
        return not is_exposed, ours[start] == 2, -start
    if end >= FIRST_BACK_POINT:
        return start < FIRST_BACK_POINT, ours[start] == 2 and start < BAR - 1, -start
    return start >= FIRST_BACK_POINT, ours[start] == 2, start < end, abs(start - end) - ours[start]


def taken_from(position: Position, colour: Colour, point: int, count: int) -> list[Edit]:
    """Leaves a side this many checkers on a point. The others join its nearest point, or enter if they can."""
    ours, theirs = sides_for(position, colour)
    if ours[point] <= count:
        return []
    if point == BAR:
        ends = [end for end in range(THEIR_HOME, BAR) if not theirs[BAR - end]]
        ends.sort(key=lambda end: (not ours[end], -end))
    else:
        ends = sorted(
            (end for end in range(1, BAR) if ours[end] > 1 and end != point), key=lambda end: abs(end - point)
        )
    if not ends:
        raise PositionError(f"{colour.value}'s checker has nowhere to go. Say where to put it.")
    return [Edit(colour, point, ends[0], ours[point] - count)]


def anchored(position: Position, colour: Colour) -> list[Edit]:
    """Makes the most advanced anchor that a side has started or, with none started, the most advanced that is open."""
    ours, theirs = sides_for(position, colour)
    points = [point for point in range(THEIR_HOME, BAR) if not theirs[BAR - point]]
    if any(ours[point] > 1 for point in points):
        return []
    if not points:
        raise PositionError(f"{colour.value} has no point to anchor on.")
    return brought_to(position, colour, min(points, key=lambda point: (not ours[point], point)), 2)


def escaped(position: Position, colour: Colour, count: int = 1) -> list[Edit]:
    """Takes a side's rearmost checkers to its last point beyond the back."""
    ours, _ = sides_for(position, colour)
    end = next((point for point in range(FIRST_BACK_POINT - 1, OFF, -1) if ours[point] > 1), None)
    starts = [point for point in reversed(points_of(ours)) if point >= FIRST_BACK_POINT][:count]
    if not starts or not end:
        raise PositionError(f"{colour.value} has no back checker to bring round.")
    return merged(Edit(colour, start, end) for start in starts)
