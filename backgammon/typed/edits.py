"""Changes to the cube and the checkers that name a side by its colour, as members type them."""

import re
from typing import NamedTuple

from ..edits import Edit
from ..position import BAR, OFF, Colour, Owner, Position, PositionError
from .score import with_cube
from .tidy import tidy

_CUBE = re.compile(
    r"(?:the )?(?:cube )?(?:in the )?(?:(?P<centred>cent(?:re|er)e?d?|middle)(?: cube)?"
    r"|(?P<owner>white|black)(?: (?:holds|holding|owns|owning|has|on|with))?(?: an?| the)?(?: cube)?(?: on| at)?"
    r" ?(?P<value>[0-9]{1,5})?(?:[ -]cube)?)"
)
_POINT = r"(?:bar|off|[0-9]{1,2})"
_EDIT = re.compile(
    rf"(?:(?P<start>{_POINT})[/-](?P<end>{_POINT})|(?P<sign>[+-])(?P<point>{_POINT}))(?:\((?P<times>[1-9])\))?"
)
_COLOURS = {"w": Colour.WHITE, "white": Colour.WHITE, "b": Colour.BLACK, "black": Colour.BLACK}
_HOW_TO_EDIT = "Write checker changes like `white 6/5, black -6 +1`, each side by its own point numbers."


class NamedCube(NamedTuple):
    owner: Colour | None  # It is None for a centred cube.
    value: int | None = None  # It is None to keep the value, as far as the owner allows.

    def applied_to(self, position: Position) -> Position:
        if not self.owner:
            return with_cube(position, Owner.CENTRE, None)
        if self.value == 1:
            raise PositionError("Nobody owns a cube on 1. Say `centred`, or give 2 or more.")
        return with_cube(
            position, Owner.ROLLER if self.owner is position.colour else Owner.OPPONENT, self.value
        )


def read_cube(text: str) -> NamedCube:
    """Reads `centred`, `white 2` and `black owns 4`. Raises PositionError."""
    if not (cube := _CUBE.fullmatch(tidy(text))):
        raise PositionError("Give the cube as `centred`, or as its owner and value: `white 2`.")
    return NamedCube(_COLOURS.get(cube["owner"]), int(cube["value"]) if cube["value"] else None)


def read_edits(text: str, colour: Colour) -> tuple[Edit, ...]:
    """Reads `white 6/5, black -6 +1(2)`. Changes are this colour's until a side is named. Raises PositionError."""
    edits = []
    text = re.sub(r"\b(add|remove|take off) ", lambda verb: "+" if verb[1] == "add" else "-", tidy(text))
    text = re.sub(r"(?<=[a-z])(?<!bar)(?=[+-])", " ", re.sub(r" ?/ ?", "/", re.sub(r"([+-]) ", r"\1", text)))
    for word in re.findall(r"[^\s,;:]+", text):
        if word in _COLOURS:
            colour = _COLOURS[word]
        elif word not in ("and", "move"):
            edits.append(Edit(colour, *_read_edit(word)))
    if not edits:
        raise PositionError(_HOW_TO_EDIT)
    return tuple(edits)


def _read_edit(word: str) -> tuple[int, int, int]:
    """Returns an edit's start, end and number of checkers. A checker that is added comes from off the board."""
    if not (edit := _EDIT.fullmatch(word)):
        raise PositionError(_HOW_TO_EDIT)
    times = int(edit["times"] or 1)
    if not edit["sign"]:
        return _point(edit["start"]), _point(edit["end"]), times
    point = _point(edit["point"])
    return (OFF, point, times) if edit["sign"] == "+" else (point, OFF, times)


def _point(word: str) -> int:
    if word in ("bar", "off"):
        return BAR if word == "bar" else OFF
    return int(word)
