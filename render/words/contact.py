"""The dice in a contact position: the race, the shots and the chances to enter."""

from pippish.backgammon.dice import AVERAGE_ROLL
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import BAR, Dice, Position
from pippish.backgammon.shots import closed_points, entering_rolls, shots, shots_left_by

from .figures import counted, roll_name

_BLOTS_IN_A_LINE = 6
_LONGEST_LISTING = 1000  # Characters. The plays need the rest of a message.


def race_line(position: Position) -> str:
    lead = position.pips[1] - position.pips[0]
    if not lead:
        return "The race is level."
    rolls = abs(lead) / AVERAGE_ROLL
    return f"{position.names[lead < 0]} leads the race by {counted(abs(lead), 'pip')} ({rolls:.1f} rolls)."


def dice_lines(position: Position, *, plays: int) -> list[str]:
    """Points are numbered as in the picture. With the dice rolled, the replies depend on the play."""
    lines = [*_entering(position), *_entering(position.turned())]
    if position.dice:
        return lines + _plays_by_shots(position, position.dice, plays)
    return [*lines, _shots_line(position, turned=False), _shots_line(position.turned(), turned=True)]


def hitting_rolls_lines(position: Position) -> list[str]:
    """The roller's hitting rolls, named."""
    found = shots(position)
    lines = [
        f"The blot on {point}, {found.at(point)}/36: {' '.join(f'{high}{low}' for high, low in rolls)}"
        for point, rolls in found.by_blot.items()
        if rolls
    ]
    while len("\n".join(lines)) > _LONGEST_LISTING:
        lines.pop()
    return [
        f"**{position.names[0]}'s hitting rolls**{', before this one' * bool(position.dice)}: {found.at_any}/36",
        *lines,
    ]


def _entering(position: Position) -> list[str]:
    if not (on_bar := position.roller[BAR]):
        return []
    closed = closed_points(position)
    everyone = f", {'both' if on_bar == 2 else f'all {on_bar}'} with {entering_rolls(closed, on_bar)}/36" * (
        on_bar > 1
    )
    enters = f"enters{' one' * (on_bar > 1)} with {entering_rolls(closed, 1)}/36{everyone}"
    return [f"{position.names[0]} {enters} ({counted(closed, 'point')} closed)."]


def _shots_line(position: Position, *, turned: bool) -> str:
    found, shooter = shots(position), position.names[0]
    opening = f"As things stand, {shooter}" if turned else shooter
    if not found.at_any:
        return f"{opening} has no shot."
    live = sorted((point for point, rolls in found.by_blot.items() if rolls), key=found.at, reverse=True)
    each = [f"{found.at(point)} on the {BAR - point if turned else point} point" for point in live]
    rest = f", and {len(live) - _BLOTS_IN_A_LINE} more blots" * (len(live) > _BLOTS_IN_A_LINE + 1)
    return f"{opening} hits with {found.at_any}/36: {', '.join(each[:_BLOTS_IN_A_LINE] if rest else each)}{rest}."


def _plays_by_shots(position: Position, roll: Dice, most: int) -> list[str]:
    plays = sorted(
        ((shots_left_by(play), play) for play in legal_plays(position, roll)),
        key=lambda each: each[0],
    )
    if len(plays) == 1:
        return [
            f"The only play of {roll_name(roll)} is `{plays[0][1]}`, which leaves {counted(plays[0][0], 'shot')}."
        ]
    which = f"the {most} safest of {len(plays)} plays" if len(plays) > most else "each play"
    return [
        f"Shots left by {which} (safe is not always best):",
        *(f"`{play}` {left}/36" for left, play in plays[:most]),
    ]
