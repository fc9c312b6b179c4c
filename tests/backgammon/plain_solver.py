"""Races solved by plain recursion, sharing no code with the product. A side is a sorted tuple of points."""

from functools import cache

THROWS = [(a, b) for a in range(1, 7) for b in range(1, 7)]


@cache
def _after_die(points, die):
    results = set()
    for index, point in enumerate(points):
        if point > die or (points[-1] <= 6 and point in (die, points[-1])):
            rest = points[:index] + points[index + 1 :]
            results.add(tuple(sorted((*rest, point - die))) if point > die else rest)
    return results or {points}


@cache
def plays(points, a, b):
    results = set()
    for dice in [(a,) * 4] if a == b else [(a, b), (b, a)]:
        reached = {points}
        for die in dice:
            reached = {after for before in reached for after in _after_die(before, die)}
        results |= reached
    return results


@cache
def mean_rolls(points):
    return 1 + sum(min(map(mean_rolls, plays(points, *throw))) for throw in THROWS) / 36 if points else 0


@cache
def money_hold(ours, theirs, owner):
    """The owner is 1 for the roller, -1 for the opponent and 0 for the centre. None is no cube."""

    def after(left):
        if not left:
            return 1
        hold = money_hold(theirs, left, owner and -owner)
        return -(max(hold, min(1, 2 * money_hold(theirs, left, -1))) if owner in (0, -1) else hold)

    return sum(max(map(after, plays(ours, *throw))) for throw in THROWS) / 36


def match_hold(table):
    """Makes the same for match winning chances. `table(a, b)` is a's chance before a game."""

    @cache
    def hold(ours, theirs, away, cube, owner):
        def after(left):
            if not left:
                return table(away[0] - cube, away[1])
            best = hold(theirs, left, away[::-1], cube, -owner)
            if owner in (0, -1):
                taken = hold(theirs, left, away[::-1], 2 * cube, -1)
                best = max(best, min(table(away[1] - cube, away[0]), taken))
            return 1 - best

        return sum(max(map(after, plays(ours, *throw))) for throw in THROWS) / 36

    return hold


@cache
def points_lost(loser, winner):
    """Returns what a side with no checker off loses on average, with the winner on roll and sure to win."""
    if len(loser) < 15:
        return 1

    def after(left):
        if not left:
            return 3 if loser[-1] >= 19 else 2
        return sum(min(points_lost(each, left) for each in plays(loser, *throw)) for throw in THROWS) / 36

    return sum(max(map(after, plays(winner, *throw))) for throw in THROWS) / 36
