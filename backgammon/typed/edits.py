"""Changes to the cube and the checkers that name a side by its colour, as members type them."""

import re
from dataclasses import replace

from ..plays import moved
from ..position import BAR, OFF, Owner, Position, PositionError
from .score import with_cube
from .tidy import tidy

CUBE = re.compile(
    r"(?:the )?(?:cube )?(?:in the )?(?:(?P<centred>cent(?:re|er)e?d?|middle)(?: cube)?"
    r"|(?P<owner>white|black)(?: (?:holds|holding|owns|owning|has|on|with))?(?: an?| the)?(?: cube)?(?: on| at)?"
    r" ?(?P<value>[0-9]{1,5})?(?:[ -]cube)?)"
)
_POINT = r"(?:bar|off|[0-9]{1,2})"
_EDIT = re.compile(
    rf"(?:(?P<start>{_POINT})[/-](?P<end>{_POINT})|(?P<sign>[+-])(?P<point>{_POINT}))(?:\((?P<times>[1-9])\))?"
)
_COLOURS = {"w": "White", "white": "White", "b": "Black", "black": "Black"}
_HOW_TO_EDIT = "Write checker changes like `white 6/5, black -6 +1`, each side by its own point numbers."


def with_named_cube(position: Position, text: str) -> Position:
    """Reads `centred`, `white 2` and `black owns 4`. Raises PositionError."""
    if not (cube := CUBE.fullmatch(tidy(text))):
        raise PositionError("Give the cube as `centred`, or as its owner and value: `white 2`.")
    if cube["centred"]:
        return with_cube(position, Owner.CENTRE, None)
    value = int(cube["value"]) if cube["value"] else None
    if value == 1:
        raise PositionError("Nobody owns a cube on 1. Say `centred`, or give 2 or more.")
    owner = Owner.ROLLER if _COLOURS[cube["owner"]] == position.names[0] else Owner.OPPONENT
    return with_cube(position, owner, value)


def with_checkers(position: Position, text: str) -> tuple[Position, list[str]]:
    """Reads `white 6/5, black -6 +1(2)`, and also says each change in words. Raises PositionError.

    Changes are the roller's until a side is named.
    """
    sides, name, said = dict(zip(position.names, position.sides, strict=True)), position.names[0], []
    text = re.sub(r"\b(add|remove|take off) ", lambda verb: "+" if verb[1] == "add" else "-", tidy(text))
    text = re.sub(r"(?<=[a-z])(?<!bar)(?=[+-])", " ", re.sub(r" ?/ ?", "/", re.sub(r"([+-]) ", r"\1", text)))
    for word in re.findall(r"[^\s,;:]+", text):
        if word in _COLOURS:
            name = _COLOURS[word]
        elif word not in ("and", "move"):
            start, end, times = _read_edit(word)
            if sides[name][start] < times:
                raise PositionError(_too_few(name, start, sides[name][start]))
            for _ in range(times):
                sides[name] = moved(sides[name], start, end)
            said.append(_in_words(name, start, end, times))
    if not said:
        raise PositionError(_HOW_TO_EDIT)
    roller, opponent = sides.values()
    return replace(position, roller=roller, opponent=opponent), said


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
    if int(word) > BAR:
        raise PositionError(f"There is no {word} point.")
    return int(word)


def _place(point: int) -> str:
    return "the bar" if point == BAR else f"its {point} point"


def _too_few(name: str, point: int, count: int) -> str:
    if point == OFF:
        return f"That would give {name} more than 15 checkers."
    return f"{name} has {f'only {count}' if count else 'no checker'} on {_place(point)}."


def _in_words(name: str, start: int, end: int, times: int) -> str:
    if start == OFF:
        return f"{name} has {times} more on {_place(end)}"
    if end == OFF:
        return f"{name} has {times} fewer on {_place(start)}"
    return f"{name} moves {times} from {_place(start)} to {_place(end)}"
