"""Writes a match as a `.mat` file, in the layout that GNU Backgammon exports."""

import re
from dataclasses import replace
from itertools import zip_longest

from ..game import Action, Game, Turn
from ..match import OPENING, Match
from ..phrases import counted
from ..position import Colour, Owner, Position

_COLUMN = 28


def write_mat(match: Match, players: tuple[str, str], day: str, remarks: list[str]) -> str:
    """White has the left column. `remarks` go in comments at the top."""
    # A colon, a comma or a semicolon in a name would be read as part of the layout.
    white, black = (" ".join(re.sub(r'[:;,"]', " ", name).split())[:24] or "Player" for name in players)
    tags = {"Site": "Pippish", "Player 1": white, "Player 2": black, "EventDate": day.replace("-", ".")}
    if not match.length:
        tags["Jacoby"] = "On" if match.start.jacoby else "Off"
    lines = [
        *(f'; [{name} "{value}"]' for name, value in tags.items()),
        *(f"; {remark}" for remark in remarks),
    ]
    lines += ["", f" {match.length} point match"]
    for game in match.games:
        first = game.turns[0].position if game.turns else game.position
        left, right = _from_whites_side(first).score
        lines += ["", f" Game {game.number}", f" {f'{white} : {left}':<30} {black} : {right}"]
        if first.sides != OPENING.sides or first.cube > 1:
            lines.append(_set_position(first))
        lines += _rows(game)
    return "\n".join([*lines, ""])


def _from_whites_side(position: Position) -> Position:
    position = replace(position, dice=None, offer=None)
    return position if position.colour is Colour.WHITE else position.turned()


def _set_position(position: Position) -> str:
    white = _from_whites_side(position)
    board, power = white.to_xgid().removeprefix("XGID=").split(":")[:2]
    return f"; Set Pos={board}/{'-' if white.owner is Owner.ROLLER else ''}{power}"


def _rows(game: Game) -> list[str]:
    turns = list(game.turns)
    if turns and turns[0].action.answers_a_double:  # The game began with the cube on offer.
        turns.insert(0, replace(turns[0], action=Action.DOUBLE))
    cells = [*([""] if turns and turns[0].player else []), *map(_cell, turns)]
    if not turns and (dice := game.position.dice):  # gnubg skips a game with no line. XG writes this one.
        cells = [*([""] if game.position.colour.seat else []), "{}{}: ???".format(*dice)]
    last_rows = []
    if game.result:
        winner, points = game.result
        wins = f"Wins {counted(points, 'point')}"
        if winner.seat and len(cells) % 2:  # On a line of its own, gnubg can count it twice.
            cells.append(f" {wins}")
        else:
            last_rows.append(f"{'':{6 + _COLUMN * winner.seat}}{wins}")
    pairs = zip_longest(cells[::2], cells[1::2], fillvalue="")
    rows = [
        f"{number:3}) {left:<{_COLUMN - 1}} {right}".rstrip()
        for number, (left, right) in enumerate(pairs, start=1)
    ]
    return rows + last_rows


def _cell(turn: Turn) -> str:
    if turn.play and turn.position.roll:
        moves = (f" {move.start}/{move.end}{'*' if move.hit else ''}" for move in turn.play.moves)
        return "{}{}:".format(*turn.position.roll) + "".join(moves)
    if turn.action is Action.DOUBLE:
        return f" Doubles => {2 * turn.position.cube}"
    return " Takes" if turn.action is Action.TAKE else " Drops"
