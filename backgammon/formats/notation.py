"""Bear-offs and plays, as members type them."""

import re
import unicodedata
from itertools import pairwise

from ..plays import Play, legal_plays, moved
from ..position import BAR, CHECKERS, OFF, Dice, Position, PositionError, Side, side

_STOP = r"(?:bar|off|b|o|\d{1,2})\*?"
_JOURNEY = re.compile(rf"({_STOP}(?:/{_STOP}){{1,4}})(?:\(([1-4])\)|x([1-4]))?\*?")
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}


def read_checkers(text: str) -> Side:
    """One digit a checker, as in `25`, `6 6 5 4` or `6,6,5,4`. Raises PositionError for anything else."""
    digits = re.sub(r"[\s,;./`()\[\]-]", "", unicodedata.normalize("NFKC", text))
    if "0" in digits:
        raise PositionError(
            "There is no 0 point. Give the point of each checker, one digit a checker: `6654`."
        )
    if not re.fullmatch("[1-9]+", digits):
        raise PositionError("Give the point of each checker, one digit a checker, such as `25` or `6 6 5 4`.")
    if len(digits) > CHECKERS:
        raise PositionError(f"That is {len(digits)} checkers; a side has at most {CHECKERS}.")
    return side(map(int, digits))


def read_play(text: str, position: Position, roll: Dice) -> Play:
    """The legal play that standard notation names, such as `13/7 8/7`, `bar/22*` or `6/off(2)`.

    Raises PositionError if the text is no play, is illegal, or could be several plays.
    """
    roller, stops = position.roller, set()
    for start, end in _steps(text):
        roller = moved(roller, start, end)
        stops.add(end)
    reaching = [play for play in legal_plays(position, roll) if play.roller == roller]
    # Notation names every point where it hits, so a blot that is passed over unnamed is not hit.
    as_written = [play for play in reaching if all(move.end in stops for move in play.moves if move.hit)]
    if as_written:
        return max(as_written, key=lambda play: play.opponent[BAR])
    if len(reaching) > 1:
        raise PositionError(
            f"That could be {' or '.join(f'`{play}`' for play in reaching[:4])}; say where it hits."
        )
    if not reaching:
        raise PositionError(f"That is not a legal play of {max(roll)}-{min(roll)} for {position.names[0]}.")
    return reaching[0]


def _steps(text: str) -> list[tuple[int, int]]:
    text = re.sub(r"\s*(?:->|[/\-–→])\s*", "/", unicodedata.normalize("NFKC", text).lower().replace("×", "x"))
    words = re.sub(r"\s+(?=[(*]|x\d)", "", text.replace("\\", "").strip("`. ")).replace(",", " ").split()
    steps = []
    for journey in map(_JOURNEY.fullmatch, words or [""]):
        names = journey[1].replace("*", "").split("/") if journey else []
        points = [_NAMED_POINTS[name] if name in _NAMED_POINTS else int(name) for name in names]
        if not journey or max(points) > BAR:
            raise PositionError("Write the play like `13/7 8/7`, `bar/22*` or `6/off(2)`.")
        steps += list(pairwise(points)) * int(journey[2] or journey[3] or 1)
    return steps
