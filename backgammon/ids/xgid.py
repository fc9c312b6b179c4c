"""Reads and writes eXtreme Gammon's position format. docs/formats.md lists the fields."""

import re
from dataclasses import replace

from ..position import BAR, CHECKERS, LARGEST_SCORE, Colour, Dice, Offer, Owner, Position, PositionError, Side
from .format import Format

BOARD_LENGTH = 26
_OWNERS = {"0": Owner.CENTRE, "1": Owner.ROLLER, "-1": Owner.OPPONENT}
_OWNER_FIELDS = {owner: text for text, owner in _OWNERS.items()}
_USUAL_CUBE_LIMIT = "10"
# An em dash and an en dash stand for this many hyphens on blogs, on phones and in word processors.
_DASH_WIDTHS = ((3, 2), (2, 1), (3, 1))
_FIELD = r"(?::(?:[-–—]?[0-9]++|(?!(?i:xgid))[A-Za-z]++))"
_PATTERN = rf"""
    (?i:xgid) [ ]?[=:][\s`*"']{{0,4}} (?!(?i:xgid))
    (?P<prefixed> [-–—A-Za-z0-9]++ {_FIELD}{{0,9}}+ )
  | (?<![-–—A-Za-z]) (?P<bare> (?=[A-Za-z]{{0,25}}[-–—]) [-–—A-Za-z]{{8,40}}+ {_FIELD}{{8,9}}+ )
"""
_MEANT_AS_XGID = re.compile(r"[^:]*[-–—][^:]*:[-–—]?\d|(?=.*[-–—]{2})[-–—A-Oa-o]{15}|[^:]*(?::[^:]+){7}")
_MEANT_AS_BARE_XGID = re.compile(r"(?:[^:]{20}|[^:]*[–—])[^:]*(?::[-–—]?\d+){3}:")


def read_xgid(text: str) -> Position:
    """Reads one clean XGID, with or without its prefix. Raises PositionError, which names the field at fault."""
    board, *fields = text.strip().removeprefix("XGID=").split(":")
    bottom, top = read_board(board)
    if len(fields) < 8:
        raise PositionError(f"The XGID is cut short: it has {len(fields) + 1} of its 10 fields.")
    cube, owner, turn, dice, bottom_score, top_score, rules, length, *rest = fields
    # The last field may be missing, and annotations may follow.
    limit = rest[0] if rest and rest[0].isdigit() else _USUAL_CUBE_LIMIT
    if owner not in _OWNERS:
        raise PositionError("The cube's owner must be 1, -1 or 0.")
    if turn not in ("1", "-1"):
        raise PositionError("The turn must be 1 or -1.")
    position = Position(
        bottom,
        top,
        cube=2 ** _number(cube, "cube field", 15),
        owner=_OWNERS[owner],
        score=(_number(bottom_score, "score"), _number(top_score, "score")),
        match_length=_number(length, "match length"),
        cube_limit=2 ** _number(limit, "cube limit field", 99),
    )
    position = _with_rules(position, _number(rules, "rules field", 3))
    return _with_dice(position if turn == "1" else position.turned(), dice.upper())


def write_xgid(position: Position) -> str:
    """Writes an XGID that gives an equal position when it is read back."""
    seated = position if position.colour is Colour.WHITE else position.turned()
    fields = (
        write_board(*seated.sides),
        seated.cube.bit_length() - 1,
        _OWNER_FIELDS[seated.owner],
        1 if position.colour is Colour.WHITE else -1,
        _dice_field(position),
        *seated.score,
        _rules_field(seated),
        seated.match_length,
        seated.cube_limit.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def write_board(bottom: Side, top: Side) -> str:
    points = (
        _letter(bottom[point], "A") if bottom[point] else _letter(top[BAR - point], "a")
        for point in range(1, BAR)
    )
    return _letter(top[BAR], "a") + "".join(points) + _letter(bottom[BAR], "A")


def _dice_field(position: Position) -> str:
    if position.offer:
        return position.offer.value
    first, second = position.dice or (0, 0)
    return f"{first}{second}"


def _rules_field(position: Position) -> int:
    if position.match_length:
        return int(position.crawford)
    return int(position.jacoby) + 2 * int(position.beavers)


def read_board(board: str) -> tuple[Side, Side]:
    """Returns the bottom side and the top side, without counting their checkers."""
    if len(board) != BOARD_LENGTH:
        raise PositionError(f"The board has {len(board)} characters; an XGID's has {BOARD_LENGTH}.")
    if stray := re.search(r"[^-A-Za-z]", board):
        raise PositionError(f"Character {stray.start() + 1} of the board is neither a letter nor a dash.")
    if board[0].isupper() or board[BAR].islower():
        raise PositionError(
            "A checker is on the other player's bar; check the board's first and last letters."
        )
    return _read_side(board), _read_side(board[::-1].swapcase())


def _read_side(board: str) -> Side:
    counts = [ord(letter) - ord("A") + 1 if letter.isupper() else 0 for letter in board[1:]]
    return (CHECKERS - sum(counts), *counts)


def _letter(count: int, one: str) -> str:
    return chr(ord(one) + count - 1) if count else "-"


def _number(text: str, name: str, most: int = LARGEST_SCORE) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > most:
        raise PositionError(f"The {name} must be a number from 0 to {most}.")
    return int(text)


def _with_rules(position: Position, rules: int) -> Position:
    if position.away is None:
        return replace(position, jacoby=bool(rules & 1), beavers=bool(rules & 2))
    if 1 not in position.away:
        return position  # No game at this score is the Crawford game, whatever a converter left here.
    if rules > 1:
        raise PositionError("In a match the rules field must be 1 for the Crawford game, or else 0.")
    return replace(position, crawford=bool(rules))


def _with_dice(position: Position, text: str) -> Position:
    if text == "00":
        return position
    if re.fullmatch(r"[1-6]{2}", text):
        dice: Dice = (int(text[0]), int(text[1]))
        return replace(position, dice=dice)
    if text not in ("D", "B", "R"):
        raise PositionError("The dice must be two numbers from 1 to 6, or 00, D, B or R.")
    if position.owner is Owner.OPPONENT:
        # Only the owner can have doubled, so this ID gives the turn to the taker.
        return replace(position.turned(), offer=Offer(text), named_taker=True)
    return replace(position, offer=Offer(text))


def _read_match(match: re.Match[str]) -> Position | None:
    xgid = match["prefixed"] or match["bare"]
    meant = _MEANT_AS_XGID if match["prefixed"] else _MEANT_AS_BARE_XGID
    return read_xgid(_split_dashes(xgid)) if meant.match(xgid[:100]) else None


def _split_dashes(xgid: str) -> str:
    """Turns "smart" dashes back into hyphens. Raises PositionError unless just one reading gives a whole board."""
    board, colon, fields = xgid.partition(":")
    if re.search("[–—]", board):
        readings = {board.replace("—", "-" * em).replace("–", "-" * en) for em, en in _DASH_WIDTHS}
        whole = [reading for reading in readings if len(reading) == BOARD_LENGTH]
        if len(whole) != 1:
            raise PositionError(
                "The board's dashes were joined into long ones; paste the ID between backticks."
            )
        board = whole[0]
    return board + colon + re.sub("[–—]", "-", fields)


XGID = Format("xgid", "an XGID", r"(?i:xgid) | (?<!\S)\S{14}", _PATTERN, _read_match, write_xgid)
