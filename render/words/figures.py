"""How numbers and cube actions are written."""

from pippish.backgammon.position import Dice, Position
from pippish.backgammon.solution import Basis, Chances

BASIS = {Basis.EXACT: "exact", Basis.SOLVED: "solved", Basis.ENGINE: "engine estimate"}


def equity(number: float) -> str:
    return f"{round(number, 3) + 0.0:+.3f}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a live chance to a certainty."""
    if 1e-5 < chance < 0.0005:
        return "under 0.1%"
    if 1e-5 < 1 - chance < 0.0005:
        return "over 99.9%"
    return f"{abs(chance):.1%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def roll_name(roll: Dice) -> str:
    return f"{max(roll)}-{min(roll)}"


def chances_lines(position: Position, chances: Chances, basis: Basis) -> list[str]:
    """An engine's figures in full. In a race, only the gammons, and only where there are any."""
    sides = zip(
        position.names, (chances.win, 1 - chances.win), chances.gammon, chances.backgammon, strict=True
    )
    if basis is Basis.ENGINE:
        return [
            f"{name}: {win:.1%} wins, {gammon:.1%} G, {backgammon:.1%} BG"
            for name, win, gammon, backgammon in sides
        ]
    return [
        f"{name} wins a gammon {percent(gammon)}"
        + f", a backgammon {percent(backgammon)}" * (backgammon >= 0.0005)
        for name, _, gammon, backgammon in sides
        if gammon >= 0.0005
    ]
