"""The tables in the lessons. Each is computed from what the bot itself uses, so the two cannot differ."""

from itertools import groupby, product, zip_longest

from pippish.backgammon.match import OPENING
from pippish.backgammon.methods import kleinman, koca
from pippish.backgammon.methods.at_a_score import FIRST_DOUBLES, USUAL, remembered_points
from pippish.backgammon.methods.estimates import NEAR_ROLL_STEPS
from pippish.backgammon.odds import entering_odds, hit_odds

from .blocks import Block, Columns

_RATIOS = ((0.04, 0.15, 0.3, 0.5), (0.7, 1, 1.2, 1.4), (1.7, 2, 2.5, 3))


def near_roll() -> Block:
    even, odd = ([f"{step:.1f}" for step in steps] for steps in NEAR_ROLL_STEPS)
    return Columns([("Add", *map(str, range(1, len(even) + 1))), ("Even", *even), ("Odd", *odd)])


def winning_rolls() -> Block:
    """Tabulates Koca's winning rolls, best first, down the left column and then down the right."""
    by_rolls = groupby(koca.LADDER[1:], key=lambda rung: rung[1])
    rows = [
        (" ".join(group for group, _ in rungs).replace(" ", ", "), str(rolls)) for rolls, rungs in by_rolls
    ]
    half = (len(rows) + 1) // 2
    heading = ("Side", "/36")
    pairs = zip_longest([heading, *rows[:half]], [heading, *rows[half:]], fillvalue=("", ""))
    return Columns([(*left, "│", *right) for left, right in pairs])


def kleinman_chances() -> Block:
    return Columns(
        [
            row
            for ratios in _RATIOS
            for row in (
                ("Ratio", *(f"{ratio:g}" for ratio in ratios)),
                ("Wins", *(f"{kleinman.leaders_chance(ratio):.0%}" for ratio in ratios)),
            )
        ]
    )


def cube_points() -> Block:
    """Tabulates the first doubles whose take point or doubling point is far from the usual one."""
    points = {
        away: remembered_points(OPENING.at_score(away)) for away in product(FIRST_DOUBLES, FIRST_DOUBLES)
    }
    rows = [
        ("{}a {}a".format(*away), f"{each.take}%", f"{each.double}%")
        for away, each in points.items()
        if each is not USUAL
    ]
    return Columns([("Score", "Take", "Double"), *rows])


def shots() -> Block:
    rows: list[tuple[str, ...]] = []
    for distances in (range(1, 7), range(7, 13)):
        rows.append(("Away", *map(str, distances)))
        rows.append(("Hits", *(str(hit_odds(distance).ways) for distance in distances)))
    return Columns(rows)


def entering() -> Block:
    closed, one, both = zip(*entering_odds()[:-1], strict=True)
    return Columns([("Closed", *map(str, closed)), ("One", *map(str, one)), ("Both", *map(str, both))])
