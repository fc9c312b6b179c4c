"""The effective pip count as a player would estimate it, by Walter Trice's rules of thumb.

The rules are his. The conditions for each are ours, and can be checked by eye.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ..position import Side, points_of

_HIGHEST_POINT_FOR_ROLLS = 4
_HALF_FLAT = [1, 2, 3, 4, 5, 6]
# From these averages of pips a checker, 1 to 5 are added to 7N + 1. The rows are for even and odd counts.
NEAR_ROLL_STEPS = ((2.0, 2.3, 2.6, 2.8, 3.0), (2.6, 2.9, 3.2, 3.4, 3.6))


@dataclass(frozen=True, slots=True)
class Estimate:
    rule: str
    sum: str
    pips: float
    goes_by_rolls: bool = False


def estimate_epc(checkers: Side) -> Estimate | None:
    """Returns the estimate of the first rule that suits the side's shape, or None."""
    points = points_of(checkers)
    if points == _HALF_FLAT:
        return Estimate("half flat, a rule that runs a pip low", "21 + 6", 27)
    return next(chain(_as_pips(points), _as_rolls(points), _as_stack_and_stragglers(points)), None)


def _as_rolls(points: list[int]) -> Iterator[Estimate]:
    rolls, odd = (len(points) + 1) // 2, len(points) % 2
    average = round(sum(points) / len(points), 1)
    steps = NEAR_ROLL_STEPS[odd]
    if points[-1] > _HIGHEST_POINT_FOR_ROLLS or average > steps[-1]:
        return
    base, pure = f"7 × {rolls} + 1", 7 * rolls + 1
    if added := sum(average >= step for step in steps):
        rule = f"near {rolls} rolls: {average} pips a checker, {'odd' if odd else 'even'} count"
        yield Estimate(rule, f"{base} + {added}", pure + added, goes_by_rolls=True)
    elif failing := sum(not _double_works(points, die) for die in range(1, 7)):
        doubles = "double" if failing == 1 else "doubles"
        rule = f"{rolls}-roll position, {failing} non-working {doubles}"
        yield Estimate(
            rule, f"{base} + {0.2 * failing:.1f}", round(pure + 0.2 * failing, 1), goes_by_rolls=True
        )
    else:
        yield Estimate(f"{rolls}-roll position", base, pure, goes_by_rolls=True)


def _double_works(points: list[int], die: int) -> bool:
    """Says whether this double saves a roll now, as it would with every checker on the ace point."""
    left = list(points)
    for _ in range(4):
        if left:
            start = die if die in left else max(left)
            left.remove(start)
            if start > die:
                left.append(start - die)
    return (len(left) + 1) // 2 <= max((len(points) + 1) // 2 - 2, 0)


def _as_pips(points: list[int]) -> Iterator[Estimate]:
    count, pips, low = len(points), sum(points), sum(point <= 3 for point in points)
    lowest, has_no_gap = sum(point <= 2 for point in points), {4, 5, 6} <= set(points)
    wastages: dict[str, float] = {}
    if count == 1 and pips >= 4:
        wastages["single checker"] = 4 if pips == 4 else 5
    if count >= 5 and low <= 3 and lowest <= 1 and {5, 6} <= set(points):
        wastages[f"nice, {count} checkers"] = _nice_wastage(count)
    if count >= 9 and low in (5, 6) and lowest in (3, 4) and has_no_gap:
        wastages["flat"] = 10
    for rule, wastage in wastages.items():
        yield Estimate(rule, f"{pips} + {wastage}", pips + wastage)


def _nice_wastage(checkers: int) -> float:
    if checkers >= 9:
        return 7
    return 6.5 if checkers >= 7 else 6


def _as_stack_and_stragglers(points: list[int]) -> Iterator[Estimate]:
    count, stragglers = len(points), [point for point in points if point > 2]
    arithmetic = " + ".join([f"3.5 × {count}", *map(str, stragglers)])
    total = 3.5 * count + sum(stragglers)
    if len(stragglers) == 1 and count >= 3:
        yield Estimate("stack and straggler", arithmetic, total)
    if len(stragglers) == 2 and count >= 5:
        yield Estimate("stack and two stragglers", f"{arithmetic} − 4", total - 4)
