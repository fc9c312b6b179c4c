"""Reads and writes OpenGammon's position format. docs/formats.md lists the fields."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..position import BAR, OFF, Colour, Offer, Owner, Position, PositionError, Side, points_of, side
from .format import Format

_PLACES = "0123456789abcdefghijklmnop"  # These are Black's own points. White's bar is 0.
_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK}
_OWNERS = {"W": Owner.ROLLER, "B": Owner.OPPONENT}  # This assumes that White is on roll.
_FIELDS_NEEDED = 5
# The optional fields are the state, the two scores, the length, the move and the checkers a side.
_DEFAULTS = ("", "0", "0", "0", "0", "15")
_CUBE = r":[NWBD?][0-9]{1,2}[NOTP]:"
_FIELD = "(?: :{1,2} [A-Za-z0-9]{1,30}+ )"  # Its dice and its state may be empty.
_SIDES = "[0-9a-z]{0,30}+ : [0-9a-z]{0,30}+"
_PATTERN = rf"""
    (?<![A-Za-z0-9])
    (?: (?P<whole> (?! (?i:ogid): ) {_SIDES} {_CUBE} (?: :? [A-Za-z0-9]{{1,8}}+ ) {_FIELD}{{0,7}}+ )
      | (?i:ogid) [ ]?[=:][\s`*"']{{0,4}} (?! {_SIDES} {_CUBE} :?[A-Za-z0-9] )
        (?P<faulty> [0-9A-Za-z]{{6,30}}+ {_FIELD}{{1,10}}+ ) )
"""


def read_ogid(text: str) -> Position:
    """Reads one clean OGID, with or without its prefix. Raises PositionError, which names the field at fault."""
    fields = text.strip().removeprefix("OGID=").split(":")
    if len(fields) < _FIELDS_NEEDED:
        raise PositionError(f"The OGID is cut short: it has {len(fields)} of its 10 fields.")
    white, black, cube, dice, colour, *rest = fields
    state, white_score, black_score, length, _, checkers, *_ = (*rest, *_DEFAULTS[len(rest) :])
    if checkers != "15":
        raise PositionError("That OGID is of a variant without 15 checkers a side.")
    if not (cube_parts := re.fullmatch(r"([NWBD?])([0-9]{1,2})([NOTP])", cube)):
        raise PositionError(
            "An OGID's cube is its owner, its power of 2 and its action, such as `N0N` or `W1N`."
        )
    if colour not in _COLOURS:
        raise PositionError("An OGID's colour must be W or B.")
    owner, power, action = cube_parts.groups()
    white_on_roll = Position(
        _read_side(white, reversed_points=True),
        _read_side(black, reversed_points=False),
        cube=2 ** int(power),
        owner=_OWNERS.get(owner, Owner.CENTRE),
    )
    position = _with_score(white_on_roll, white_score, black_score, length)
    if owner == "D" and not position.away:
        raise PositionError("That OGID is of a money game with no cube, which I cannot judge.")
    # The colour is whoever acted last: the doubler if a double is pending, and otherwise the player not on roll.
    roller = _COLOURS[colour] if action == "O" else _COLOURS[colour].other
    position = position if roller is Colour.WHITE else position.turned()
    if action in "OP":
        return replace(position, offer=Offer.DOUBLE)
    return replace(_with_dice(position, dice), turn_in_doubt=not state)


def write_ogid(position: Position) -> str:
    seated = position if position.colour is Colour.WHITE else position.turned()
    owner = {Owner.ROLLER: "W", Owner.OPPONENT: "B", Owner.CENTRE: "N"}[seated.owner]
    acted_last = position.colour if position.offer else position.colour.other
    fields = (
        _letters(BAR - point for point in points_of(seated.roller)),
        _letters(points_of(seated.opponent)),
        f"{owner}{position.cube.bit_length() - 1}{'O' if position.offer else 'N'}",
        "".join(map(str, position.dice or ())),
        acted_last.value[0],
        _state(position),
        *seated.score,
        _length(position),
        0,
    )
    return ":".join(map(str, fields))


def _letters(places: Iterable[int]) -> str:
    return "".join(_PLACES[place] for place in sorted(places))


def _state(position: Position) -> str:
    if position.offer:
        return "D"
    return "R" if position.dice else "C"


def _length(position: Position) -> str:
    if position.crawford:
        return f"{position.match_length}C"
    after_crawford = position.match_length > 1 and 1 in (position.away or ())
    return f"{position.match_length}L" if after_crawford else str(position.match_length)


def _read_side(letters: str, *, reversed_points: bool) -> Side:
    if not set(letters) <= set(_PLACES):
        raise PositionError("An OGID's checkers must each be a digit, or a letter from a to p.")
    points = [BAR - _PLACES.index(each) if reversed_points else _PLACES.index(each) for each in letters]
    if OFF in points:
        raise PositionError("A checker is on the other player's bar: White's is 0, and Black's is p.")
    return side(points)


def _with_score(position: Position, white: str, black: str, length: str) -> Position:
    parts = re.fullmatch(r"([0-9]{0,5})([CL]?|G[0-9]*)", length)
    if not parts or not re.fullmatch(r"[0-9]{0,5}:[0-9]{0,5}", f"{white}:{black}"):
        raise PositionError(
            "An OGID's scores and length must be numbers, and C after the length is Crawford."
        )
    position = replace(position, score=(int(white or 0), int(black or 0)), match_length=int(parts[1] or 0))
    return replace(position, crawford=parts[2] == "C" and 1 in (position.away or ()))


def _with_dice(position: Position, text: str) -> Position:
    if text in ("", "00"):
        return position
    if not re.fullmatch("[1-6]{2}", text):
        raise PositionError("An OGID's dice must be two numbers from 1 to 6, or nothing.")
    return replace(position, dice=(int(max(text)), int(min(text))))  # Their order means nothing here.


def _read_match(match: re.Match[str]) -> Position:
    return read_ogid(match["whole"] or match["faulty"])


OGID = Format("ogid", "an OGID", f"(?i:ogid) | {_CUBE}", _PATTERN, _read_match, write_ogid)
