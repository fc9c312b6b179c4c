"""Reads and writes GNU Backgammon's Position ID and Match ID. docs/formats.md lists the fields."""

import re
from base64 import b64decode, b64encode
from dataclasses import replace

from ..position import BAR, CHECKERS, Colour, Offer, Owner, Position, PositionError, Side
from .format import Format

_POSITION_BYTES, _MATCH_BYTES = 10, 9
# These are the fields' widths in bits, lowest field first. Player 1 is White.
_MATCH_FIELDS = {
    "cube": 4, "owner": 2, "on_roll": 1, "crawford": 1, "state": 3, "to_decide": 1, "doubled": 1, "resigned": 2,
    "die": 3, "other_die": 3, "length": 15, "black_score": 15, "white_score": 15, "no_jacoby": 1,
}  # fmt: skip
_CENTRED, _PLAYING = 3, 1
_BASE64 = "[A-Za-z0-9+/]"
_LABEL_END = r"[\s:=`*]{1,12}+"
# Each ID can end in only a few ways, and nearly every Match ID has a run of zeros. Hardly any word is like that.
_POSITION_ID = rf"(?<!{_BASE64}) {_BASE64}{{13}}[AQgw] (?!{_BASE64})"
_MATCH_ID = rf"(?<!{_BASE64}) (?={_BASE64}{{0,10}}AA) {_BASE64}{{11}}[A-H] (?!{_BASE64})"
_ANY_LABEL = rf"(?: (?!{_POSITION_ID}|{_MATCH_ID}) [\s\S] ){{1,80}}+"
_PATTERN = rf"""
    (?<![A-Za-z0-9+]) (?P<joined> {_BASE64}{{13}}[AQgw] (?::[ ]?|[ ]) {_BASE64}{{11}}[A-H] ) (?![A-Za-z0-9+])
  | (?P<position_first> {_POSITION_ID} ) {_ANY_LABEL} (?P<match_second> {_MATCH_ID} )
  | (?P<match_first> {_MATCH_ID} ) {_ANY_LABEL} (?P<position_second> {_POSITION_ID} ) (?!:{_BASE64})
    # What is left is labelled, and is read mostly so that its fault can be named.
  | (?i:position[ -]?id|gnu[ ]?bg[ ]?id) {_LABEL_END} (?! {_POSITION_ID} {_ANY_LABEL} {_MATCH_ID} )
    (?P<position> {_BASE64}{{10,18}}+ )
    (?: (?: :[ ]? | [\s\S]{{0,60}}? (?i:match[ -]?id) {_LABEL_END} ) (?P<match> {_BASE64}{{8,16}}+ ) )?
"""
_SIGN = r"(?i:position[ -]?id | gnu[ ]?bg) | (?<!\S)\S{14}"
_WORD = re.compile("[A-Z]?[a-z]+|(?!.*AAA)[A-Z]+")
_MEANT_AS_POSITION_ID = re.compile(r"(?=.+[A-Z])(?=.*[a-z0-9]).{13}[AQgw]")


def read_gnubg_id(text: str) -> Position:
    """Reads one clean `PositionID:MatchID`. Raises PositionError, which names the part at fault."""
    position_id, _, match_id = text.strip().partition(":")
    opponent, roller = _read_sides(_decode(position_id, "Position ID", 14))
    if not match_id:
        raise PositionError(
            "A Position ID needs its Match ID after it, which gives the cube, dice and score."
        )
    bits, fields = _decode(match_id, "Match ID", 12), {}
    for name, width in _MATCH_FIELDS.items():
        bits, fields[name] = divmod(bits, 1 << width)
    owners = {_CENTRED: Owner.CENTRE, fields["on_roll"]: Owner.ROLLER, 1 - fields["on_roll"]: Owner.OPPONENT}
    if fields["owner"] not in owners:
        raise PositionError("The Match ID gives the cube an owner who is neither player.")
    white, black, dice = fields["white_score"], fields["black_score"], (fields["die"], fields["other_die"])
    position = Position(
        roller,
        opponent,
        cube=2 ** fields["cube"],
        owner=owners[fields["owner"]],
        dice=dice if any(dice) else None,
        offer=Offer.DOUBLE if fields["doubled"] else None,
        score=(white, black) if fields["on_roll"] else (black, white),
        match_length=fields["length"],
        jacoby=not fields["length"] and not fields["no_jacoby"],
        colour=Colour.WHITE if fields["on_roll"] else Colour.BLACK,
    )
    if fields["state"] > _PLAYING and not position.finished:
        raise PositionError("That game is over, by a pass or a resignation; copy the ID from a move earlier.")
    return replace(position, crawford=bool(fields["crawford"]) and 1 in (position.away or ()))


def write_gnubg_id(position: Position) -> str:
    on_roll = int(position.colour is Colour.WHITE)
    dice = position.dice or (0, 0)
    fields = {
        "cube": position.cube.bit_length() - 1,
        "owner": {Owner.CENTRE: _CENTRED, Owner.ROLLER: on_roll, Owner.OPPONENT: 1 - on_roll}[position.owner],
        "on_roll": on_roll,
        "crawford": position.crawford,
        "state": _PLAYING,
        "to_decide": on_roll ^ bool(position.offer),
        "doubled": bool(position.offer),
        "resigned": 0,
        "die": max(dice),
        "other_die": min(dice),
        "length": position.match_length,
        "black_score": position.score[on_roll],
        "white_score": position.score[1 - on_roll],
        "no_jacoby": not position.jacoby,
    }
    match_bits = 0
    for name, width in reversed(_MATCH_FIELDS.items()):
        match_bits = match_bits << width | fields[name]
    checkers = "".join(
        "1" * count + "0" for side in (position.opponent, position.roller) for count in side[1:]
    )
    return f"{_encode(int(checkers[::-1], 2), _POSITION_BYTES)}:{_encode(match_bits, _MATCH_BYTES)}"


def _decode(text: str, name: str, length: int) -> int:
    if not re.fullmatch(f"[A-Za-z0-9+/]{{{length}}}", text):
        raise PositionError(
            f"A {name} is {length} letters, digits, + or /; this one has {len(text)} characters."
        )
    return int.from_bytes(b64decode(text + "=" * (-length % 4)), "little")


def _encode(bits: int, size: int) -> str:
    return b64encode(bits.to_bytes(size, "little")).decode("ascii").rstrip("=")


def _read_sides(bits: int) -> tuple[Side, Side]:
    """Decodes both sides, the one not on roll first. Each point is a 1 for each checker, and then a 0."""
    counts = [len(run) for run in f"{bits:0{8 * _POSITION_BYTES}b}"[::-1].split("0")]
    if len(counts) < 2 * BAR or any(counts[2 * BAR :]):
        raise PositionError("The Position ID does not describe a board of 15 checkers a side.")
    first, second = counts[:BAR], counts[BAR : 2 * BAR]
    return (CHECKERS - sum(first), *first), (CHECKERS - sum(second), *second)


def _read_match(match: re.Match[str]) -> Position | None:
    if match["position"]:
        meant = match["match"] or _MEANT_AS_POSITION_ID.fullmatch(match["position"])
        return read_gnubg_id(f"{match['position']}:{match['match'] or ''}") if meant else None
    if match["joined"]:
        position_id, match_id = re.split("[: ]+", match["joined"])
        return _read_unlabelled(position_id, match_id, is_bare=":" not in match["joined"])
    position_id = match["position_first"] or match["position_second"]
    return _read_unlabelled(
        position_id,
        match["match_first"] or match["match_second"],
        is_bare=len(match[0].split()) == 2 and ":" not in match[0],
    )


def _read_unlabelled(position_id: str, match_id: str, *, is_bare: bool) -> Position | None:
    """Two bare runs of letters that make no legal ID are taken for chat, since nothing says that one was meant."""
    if _WORD.fullmatch(position_id) and _WORD.fullmatch(match_id):
        return None
    try:
        return read_gnubg_id(f"{position_id}:{match_id}")
    except PositionError:
        if not is_bare and "AA" in match_id and not _WORD.fullmatch(position_id):
            raise
        return None


GNUBG_ID = Format("gnubg_id", "a GNU Backgammon ID", _SIGN, _PATTERN, _read_match, write_gnubg_id)
