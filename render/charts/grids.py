"""Six-by-six charts of a position. Every cell says in words what its colour says, so none needs colour vision."""

from collections.abc import Callable
from typing import NamedTuple

from pippish.backgammon.cube import CubeAction
from pippish.backgammon.dice import ways
from pippish.backgammon.position import Owner
from pippish.backgammon.surveys import CHART_SCORES, RollSurvey, ScoreSurvey

from ..colours import DARK, FAINT, INK, MID, PALE, PAPER, ink_on, temperature
from ..pen import Pen, Point
from ..png import png
from ..words.figures import whole_percent

_LEAST_FULL_SCALE = 0.1  # Rolls that are all much alike stay pale.
_CELL_WIDTH, _CELL_HEIGHT, _LEFT, _TOP = 158, 128, 130, 230


class Cell(NamedTuple):
    text: str
    detail: str
    fill: str


def rolls_png(survey: RollSurvey) -> bytes:
    """Draws a temperature map. A roll is redder the more it gains on the average roll, and bluer the more it loses."""
    equities = {roll: outcome.equity for roll, outcome in survey.outcomes.items()}
    average = sum(ways(roll) * equity for roll, equity in equities.items()) / 36
    full_scale = max(*(abs(equity - average) for equity in equities.values()), _LEAST_FULL_SCALE)

    def cell(row: int, column: int) -> Cell:
        outcome = survey.outcomes[max(row, column) + 1, min(row, column) + 1]
        lost = outcome.pass_next_turn if survey.has_market else 0
        fill = temperature((outcome.equity - average) / full_scale)
        return Cell(f"{outcome.equity:+z.2f}", whole_percent(lost) if lost else "", fill)

    def heading(pen: Pen, at: Point, index: int) -> None:
        pen.die(at, 80, index + 1, PAPER, INK, INK)

    title = f"{survey.position.names[0]}'s equity after each roll"
    key = f"Red is above the average of {average:+z.2f}; blue is below."
    foot = "%: the replies after which the market is lost" if survey.market_losers else ""
    return _grid(title, key, heading, cell, foot)


def scores_png(survey: ScoreSurvey) -> bytes:
    cells = {
        CubeAction.NO_DOUBLE: ("ND", PALE),
        CubeAction.DOUBLE_TAKE: ("D/T", MID),
        CubeAction.DOUBLE_PASS: ("D/P", DARK),
        CubeAction.TOO_GOOD: ("TG", "#f6c667"),
    }

    def cell(row: int, column: int) -> Cell:
        solution = survey.solutions[CHART_SCORES[row], CHART_SCORES[column]]
        if solution.double_take is None:
            return Cell("Dead", "cube", PAPER)
        name, fill = cells[solution.action]
        detail = "at once" if solution.doubles_at_once else f"{solution.margin:.3f}"
        return Cell(f"{name}?" if solution.is_close else name, detail, fill)

    def heading(pen: Pen, at: Point, index: int) -> None:
        pen.text(at, f"{CHART_SCORES[index]}a", 52, INK, bold=True)

    roller, opponent = survey.position.names
    key = f"Rows: {roller} needs. Columns: {opponent} needs."
    cube = "initial double" if survey.position.owner is Owner.CENTRE else "redouble to 4"
    return _grid(
        f"{roller}'s {cube} by score", key, heading, cell, "ND no double   TG too good   ? too close to call"
    )


def _grid(
    title: str,
    key: str,
    heading: Callable[[Pen, Point, int], None],
    cell: Callable[[int, int], Cell],
    foot: str,
) -> bytes:
    width, bottom = _LEFT + 6 * _CELL_WIDTH + 20, _TOP + 6 * _CELL_HEIGHT
    pen = Pen(width, bottom + (70 if foot else 20), PAPER, scale=2)
    pen.text((width / 2, 44), title, 50, INK, bold=True)
    pen.text((width / 2, 104), key, 40, INK)
    pen.text((width / 2, bottom + 34), foot, 38, INK)
    for row in range(6):
        y = _TOP + (row + 0.5) * _CELL_HEIGHT
        heading(pen, (_LEFT / 2, y), row)
        heading(pen, (_LEFT + (row + 0.5) * _CELL_WIDTH, _TOP - 50), row)
        for column in range(6):
            _draw_cell(pen, (_LEFT + (column + 0.5) * _CELL_WIDTH, y), cell(row, column))
    return png(pen.finish())


def _draw_cell(pen: Pen, centre: Point, cell: Cell) -> None:
    (x, y), across, down = centre, _CELL_WIDTH / 2 - 3, _CELL_HEIGHT / 2 - 3
    pen.box((x - across, y - down, x + across, y + down), cell.fill, radius=10, outline=FAINT, width=1)
    ink = ink_on(cell.fill)
    pen.text((x, y - 20 if cell.detail else y), cell.text, 50, ink, bold=True)
    pen.text((x, y + 32), cell.detail, 36, ink)
