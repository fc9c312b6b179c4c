"""A play in one letter for each die, which is short enough to follow an XGID in a button's ID.

The letter is the point that the checker leaves, from `a` for the 1 point to `y` for the bar. It is a capital
if the checker moves by the higher die.
"""

from collections.abc import Sequence
from string import ascii_lowercase

from ..plays import Move, Play, play_of
from ..position import BAR, OFF, Position


def write_play_code(position: Position, play: Play) -> str:
    assert position.dice
    letters = [(ascii_lowercase[move.start - 1], move.die) for move in play.moves]
    return "".join(letter.upper() if die == max(position.dice) else letter for letter, die in letters)


def read_play_code(position: Position, code: str) -> Play:
    assert position.dice
    moves: list[Move] = []
    for letter in code:
        start = ascii_lowercase.index(letter.lower()) + 1
        die = max(position.dice) if letter.isupper() else min(position.dice)
        end = max(start - die, OFF)
        hits = end != OFF and play_of(position, moves).opponent[BAR - end] == 1
        moves.append(Move(start, end, die, hits))
    return play_of(position, moves)


def position_code(position: Position, plays: Sequence[Play] = ()) -> str:
    """Writes the XGID without its prefix, and then a tilde and a code for each play."""
    codes = (write_play_code(position, play) for play in plays)
    return "~".join([position.to_xgid().removeprefix("XGID="), *codes])


def read_position_code(text: str) -> tuple[Position, tuple[Play, ...]]:
    xgid, *codes = text.split("~")
    position = Position.from_xgid(xgid)
    return position, tuple(read_play_code(position, code) for code in codes)
