"""The line under a verdict, which gives the chances and their source."""

from pippish.backgammon import Basis, Chances, Position, Ranking, Solution

from .blocks import Line
from .figures import BASIS, percent

_LEAST_GAMMON, _LEAST_BACKGAMMON = 0.0005, 0.01  # Smaller chances are not worth showing.
_ROOM = len("White wins under 0.1% · too close to call · ")


def source_of(judged: Solution | Ranking) -> str:
    if judged.rollout:
        return f"engine, {judged.rollout.trials} truncated games, SE {judged.rollout.standard_error:.3f}"
    if judged.basis is Basis.ENGINE:
        return f"engine estimate, {judged.plies}-ply"
    if judged.basis is Basis.XG and judged.plies:
        return f"{BASIS[judged.basis]}, {judged.plies}-ply"
    return BASIS[judged.basis]


def chances_line(
    position: Position, chances: Chances, judged: Solution | Ranking, *, close: bool = False
) -> Line:
    gammons, source = gammon_figures(position, chances), source_of(judged)
    parts = [f"{wins(position, chances)}{gammons}", source]
    if close:
        parts.insert(1, "too close to call" if judged.error else "a tie")
    return Line(" · ".join(parts), room=_ROOM + len(gammons) + len(source))


def wins(position: Position, chances: Chances) -> str:
    return f"{position.names[0]} wins {percent(chances.win)}"


def gammon_figures(position: Position, chances: Chances) -> str:
    """Returns the gammon figures that follow the roller's wins, or nothing if neither side can win a gammon."""
    ours, theirs, text = _gammons(chances), _gammons(chances.turned()), ""
    if ours:
        text += f" ({ours})"
    if theirs:
        text += f", {position.names[1]} {theirs}"
    return text


def _gammons(chances: Chances) -> str:
    gammon, backgammon = chances.gammon[0], chances.backgammon[0]
    if backgammon >= _LEAST_BACKGAMMON:
        return f"G {100 * gammon:.1f}, BG {100 * backgammon:.1f}"
    return f"G {100 * gammon:.1f}" if gammon >= _LEAST_GAMMON else ""
