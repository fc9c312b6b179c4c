"""The chances of winning and of a gammon, and where the figures come from."""

from pippish.backgammon import Basis, Chances, Position, Ranking, Solution

from .blocks import Block, Columns, Line, Note
from .figures import BASIS, capitalised, percent

_LEAST_GAMMON, _LEAST_BACKGAMMON = 0.0005, 0.01  # Smaller chances are not worth showing.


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
    return Line(f"{wins(position, chances)} · {_qualified(judged, close=close)}")


def chances_table(
    position: Position, chances: Chances, judged: Solution | Ranking, *, close: bool = False
) -> list[Block]:
    """Tabulates both sides' wins and gammons. With no gammon to be had, one line says it all."""
    if not has_gammons(chances):
        return [chances_line(position, chances, judged, close=close)]
    rows = [["", "Wins", "Gammon", "BG"]]
    for name, own in zip(position.names, (chances, chances.turned()), strict=True):
        rows.append([name, *map(_in_a_table, (own.win, own.gammon[0], own.backgammon[0]))])
    if max(chances.backgammon) < _LEAST_BACKGAMMON:
        rows = [row[:-1] for row in rows]
    return [Note(capitalised(_qualified(judged, close=close))), Columns(rows)]


def has_gammons(chances: Chances) -> bool:
    return max(chances.gammon) >= _LEAST_GAMMON


def wins(position: Position, chances: Chances) -> str:
    return f"{position.names[0]} wins {percent(chances.win)}"


def _in_a_table(chance: float) -> str:
    return percent(chance).replace("under ", "<").replace("over ", ">")


def _qualified(judged: Solution | Ranking, *, close: bool) -> str:
    if not close:
        return source_of(judged)
    return f"{'too close to call' if judged.error else 'a tie'} · {source_of(judged)}"
