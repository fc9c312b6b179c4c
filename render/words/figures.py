"""How numbers and cube actions are written."""

from pippish.backgammon.cube import CubeAction
from pippish.backgammon.position import Dice, Owner, Position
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


def double_word(position: Position) -> str:
    return "double" if position.owner is Owner.CENTRE else "redouble"


def action_name(action: CubeAction, position: Position) -> str:
    double = double_word(position)
    return {
        CubeAction.NO_DOUBLE: f"no {double}, take",
        CubeAction.DOUBLE_TAKE: f"{double}, take",
        CubeAction.DOUBLE_PASS: f"{double}, pass",
        CubeAction.TOO_GOOD: f"too good to {double}, pass",
    }[action]


def gammon_lines(position: Position, chances: Chances) -> list[str]:
    """A line for each side that can win a gammon."""
    return [
        f"{name} wins a gammon {percent(gammon)}"
        + f", a backgammon {percent(backgammon)}" * (backgammon >= 0.0005)
        for name, gammon, backgammon in zip(position.names, chances.gammon, chances.backgammon, strict=True)
        if gammon >= 0.0005
    ]
