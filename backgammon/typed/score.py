"""Changes of score and cube, as members type them."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..position import Away, Owner, Position, PositionError
from .tidy import tidy

_SCORE = re.compile(
    r"(-?)(\d{1,4}) ?(-? ?away|a)?[\s,:/v-]+?(-?)(\d{1,4}) ?(-? ?away|a)?(?: ?(?:to|/|of) ?(\d{1,4}))?"
)
_STAGE = re.compile(r"[\s,(]{0,4}(post[ -]?crawford|pc|crawford|c)\)?$")
_SCORE_HELP = (
    "Give the score as points needed, the roller's first (`3a5a`), as points won (`4-2 to 7`), or as `money`."
)


class MatchScore(NamedTuple):
    away: Away | None  # The roller's points come first. It is None for money.
    crawford: bool = False
    length: int = 0  # It is 0 if none was given.

    def applied_to(self, position: Position) -> Position:
        """Raises PositionError for a match that is already won."""
        if not self.away:
            return position.at_score(None) if position.away else position
        if min(self.away) < 1:
            raise PositionError("At that score the match is already won.")
        if self.crawford:
            position = replace(position, cube=1, owner=Owner.CENTRE, offer=None)
        return position.at_score(self.away, crawford=self.crawford, length=self.length)


MONEY = MatchScore(None)


def read_score(text: str) -> MatchScore:
    """Reads `3a5a`, `3-away 5-away`, `-3 -5`, `4-2 to 7`, `1a4a crawford`, `dmp` and `money`.

    Raises PositionError for a score that is unreadable or ambiguous.
    """
    text = tidy(text)
    if text in ("money", "unlimited"):
        return MONEY
    stage = _STAGE.search(text)
    away, length = ((1, 1), 0) if text == "dmp" else _read_away(text[: stage.start()] if stage else text)
    if away.count(1) == 1 and min(away) > 0 and not stage:
        raise PositionError("At 1-away, add `crawford` or `post-crawford` to the score.")
    return MatchScore(away, stage is not None and stage[1].startswith("c"), length)


def with_score(position: Position, text: str) -> Position:
    return read_score(text).applied_to(position)


def _read_away(text: str) -> tuple[tuple[int, int], int]:
    """Returns the points that each side needs, and the match length, which is 0 if it was not given."""
    if not (match := _SCORE.fullmatch(re.sub(r"(?<=[ay])(?=\d)", " ", text.replace("vs", "v")))):
        raise PositionError(_SCORE_HELP)
    minus, ours, suffix, _, theirs, last_suffix, length = match.groups()
    if length:
        return (int(length) - int(ours), int(length) - int(theirs)), int(length)
    if not (minus or suffix or last_suffix):
        raise PositionError(f"`{ours}-{theirs}` could be points won or points needed. {_SCORE_HELP}")
    return (int(ours), int(theirs)), 0


def with_cube(position: Position, owner: Owner | None, value: int | None) -> Position:
    """Sets the cube's owner and value. One that is None stays as it was, as far as the other allows.

    Raises PositionError if that leaves the owner in doubt, or turns the cube in the Crawford game.
    """
    if owner is None:
        owner = Owner.CENTRE if value == 1 else position.owner
        if owner is Owner.CENTRE and value not in (None, 1, position.cube):
            raise PositionError(f"Say who holds the {value}-cube, with the `cube` option.")
    if value is None:
        value = 1 if owner is Owner.CENTRE else max(position.cube, 2)
    if position.crawford and value > 1:
        raise PositionError("The cube is not used in the Crawford game; change the score as well.")
    offer = None if owner is Owner.OPPONENT else position.offer
    return replace(position, cube=value, owner=owner, offer=offer, named_taker=False)
