"""What is on the board, with nothing that gives an answer away."""

from pippish.backgammon.cube import double_word
from pippish.backgammon.position import BAR, OFF, Offer, Owner, Position, Side, points_of

from .figures import roll_name


def heading(position: Position, *, show_pips: bool = True) -> str:
    pips = ["{} v {} pips".format(*position.pips)] * show_pips
    return " · ".join([f"**{_turn(position)}**", *_conditions(position), *pips])


def alt_text(position: Position, *, show_pips: bool = True) -> str:
    """The whole position for a screen reader, in under 1,024 characters."""
    sides = (
        f"{name}{f', {pips} pips' * show_pips}: {_checkers(checkers)}."
        for name, pips, checkers in zip(position.names, position.pips, position.sides, strict=True)
    )
    state = ", ".join([_turn(position), *_conditions(position)])
    return " ".join([f"Backgammon board. {state}. Each side's points are counted from its own home.", *sides])


def as_read(position: Position) -> str:
    """For checkers that were typed in, so that a slip can be seen."""
    sides = (
        f"{name} on {', '.join(map(str, points_of(each)[::-1]))}"
        for name, each in zip(position.names, position.sides, strict=True)
    )
    return f"-# Read as {'; '.join(sides)}."


def _turn(position: Position) -> str:
    roller, opponent = position.names
    if position.finished:
        return "Game over"
    if position.offer:
        doubled = f"{roller} {double_word(position)}s to {2 * position.cube}"
        later = {
            Offer.BEAVER: f", {opponent} beavers",
            Offer.RACCOON: f", {opponent} beavers, {roller} raccoons",
        }
        return doubled + later.get(position.offer, "")
    return f"{roller} to play {roll_name(position.dice)}" if position.dice else f"{roller} on roll"


def _conditions(position: Position) -> list[str]:
    if not position.away:
        stakes = "money"
    elif position.away == (1, 1):
        stakes = "double match point"
    else:
        stage = " Crawford" if position.crawford else " post-Crawford" * (1 in position.away)
        stakes = "{}-away v {}-away".format(*position.away) + stage
    if position.offer or position.crawford:
        return [stakes]
    if position.owner is Owner.CENTRE:
        return [stakes, "cube centred" + f" on {position.cube}" * (position.cube > 1)]
    return [stakes, f"{position.names[position.owner is Owner.OPPONENT]} holds {position.cube}"]


def _checkers(checkers: Side) -> str:
    places = {BAR: "on the bar", OFF: "off"}
    return ", ".join(
        f"{checkers[point]} {places.get(point, f'on the {point}')}"
        for point in range(BAR, -1, -1)
        if checkers[point]
    )
