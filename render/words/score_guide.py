"""The score guide as rows of text, for its chart and its alt text."""

from typing import NamedTuple

from pippish.backgammon.score_guide import CubeLevel, ScoreGuide, Window

from .blocks import Block, Line, Note, Title
from .describe import stakes

_LONGEST_ALT_TEXT = 1024
_HOW_TO_READ = (
    "Each column is that player's own winning chance, with no gammons. The take point, which `/learn` teaches, "
    "lies between dead (no recube) and live (a perfect recube), because real recubes are seldom perfect."
)


class Section(NamedTuple):
    title: str
    rows: list[tuple[str, str, str]]  # A row is a label and then each player's figure.


def players(guide: ScoreGuide) -> tuple[str, str]:
    if not guide.position.away:
        return guide.position.names
    return f"{guide.position.away[0]}-away", f"{guide.position.away[1]}-away"


def caption(guide: ScoreGuide) -> list[Block]:
    blocks: list[Block] = [
        Title(stakes(guide.position).replace("money", "Money").replace("double", "Double"))
    ]
    if guide.match_chance is not None:
        blocks.append(
            Line(
                f"Match chances {guide.match_chance:.1%} v {1 - guide.match_chance:.1%} · Kazaross XG2 table"
            )
        )
    if guide.position.crawford:
        blocks.append(Line("There is no cube in the Crawford game."))
    else:
        blocks.append(Note(_HOW_TO_READ))
    return blocks


def sections(guide: ScoreGuide) -> list[Section]:
    return [Section(f"Cube on {level.cube}", _rows(level)) for level in guide.levels]


def _rows(level: CubeLevel) -> list[tuple[str, str, str]]:
    ours, theirs = level.doubles
    rows = [("Gammon value", f"{abs(level.gammon_values[0]):.2f}", f"{abs(level.gammon_values[1]):.2f}")]
    if ours or theirs:
        offered = 2 * level.cube
        rows += [
            (f"Window to {offered}", _window(ours), _window(theirs)),
            (f"Take point for {offered}", _take_point(theirs), _take_point(ours)),
            ("Live to dead", _limits(theirs), _limits(ours)),
        ]
    return rows


def _window(double: Window | None) -> str:
    return f"{abs(100 * double.window_opens):.0f}-{double.window_closes:.0%}" if double else "never"


def _take_point(double: Window | None) -> str:
    return f"{double.take_point:.0%}" if double else "-"


def _limits(double: Window | None) -> str:
    return f"{100 * double.live_take_point:.0f}-{double.dead_take_point:.0%}" if double else "-"


def guide_alt_text(guide: ScoreGuide) -> str:
    listed = (
        f"{title}: {'; '.join(f'{label} {ours} v {theirs}' for label, ours, theirs in rows)}."
        for title, rows in sections(guide)
    )
    return " ".join([f"{stakes(guide.position)}.", *listed])[:_LONGEST_ALT_TEXT]
