"""The club's results as a CSV file."""

import csv
from datetime import UTC, datetime
from io import StringIO

from ..models.results import ClubResult

_HEADINGS = (
    "result",
    "day",
    "winner",
    "loser",
    "length",
    "winners_points",
    "losers_points",
    "state",
    "source",
    "competition",
)


def results_csv(results: list[ClubResult], names: dict[int, str], competitions: dict[int, str]) -> bytes:
    """`competitions` has a name for each fixture. The mark at the start tells Excel that the file is UTF-8."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADINGS)
    for result in results:
        source = "played here" if result.game_table else "file" if result.fingerprint else "typed"
        writer.writerow(
            [
                result.id,
                datetime.fromtimestamp(result.played_at, UTC).date(),
                *(_as_text(names[player]) for player in result.players),
                result.length,
                result.winners_points,
                result.losers_points,
                result.state,
                source,
                _as_text(competitions.get(result.fixture or 0, "")),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would take a name such as `=1+1` or `3-1` for a formula or a date."""
    return name if not name or name[0].isalpha() else f"'{name}"
