"""Match files for tests, written from self-play in each site's dialect."""

import io
import random
import struct
import zipfile
import zlib
from dataclasses import replace
from typing import NamedTuple

from pippish.backgammon.game import Action
from pippish.backgammon.match import OPENING, Match
from pippish.backgammon.position import Colour, side
from pippish.backgammon.self_play import novice, roll
from pippish.backgammon.typed.notation import read_play


class Dialect(NamedTuple):
    merged: bool = False  # As XG writes plays: `22/13`, `bar`, `(2)`.
    stars: bool = True
    no_move: str = ""
    width: int = 28  # Of the left column. A long play then leaves one space.
    double: str = " Doubles => {}"
    colon: str = " : "


DIALECTS = {
    "gnubg": Dialect(),
    "galaxy": Dialect(stars=False, width=20),
    "studio": Dialect(merged=True, no_move="Cannot Move", width=35),
    "choue": Dialect(merged=True, no_move="Cannot Move", width=34, double="Doubles ==> {}", colon=": "),
    "opengammon": Dialect(stars=False, width=41, double="Doubles => {}", colon=": "),
}


def written_play(play, dialect):
    if not play.moves:
        return dialect.no_move
    if dialect.merged:
        return str(play)
    return " ".join(
        f"{move.start}/{move.end}{'*' if move.hit and dialect.stars else ''}" for move in play.moves
    )


def rows(cells, dialect=DIALECTS["gnubg"]):
    """Cells alternate from the left. An empty first one means that the right player starts."""
    pairs = zip(cells[::2], [*cells[1::2], ""], strict=False)
    return [
        f"{number:3}) {left:{dialect.width - 1}} {right}"
        for number, (left, right) in enumerate(pairs, start=1)
    ]


def game_text(
    cells, *, number=1, score=(0, 0), names=("North", "South"), dialect=DIALECTS["gnubg"], before=()
):
    players = [f"{name}{dialect.colon}{points}" for name, points in zip(names, score, strict=True)]
    return "\n".join(
        [f" Game {number}", f" {players[0]:30} {players[1]}", *before, *rows(cells, dialect), ""]
    )


def match_text(*games, length=7, tags=()):
    return "\n".join(
        [
            *(f'; [{name} "{value}"]' for name, value in dict(tags).items()),
            "",
            f"{length} point match",
            "",
            *games,
        ]
    )


def on_a_whim(position, chance):
    return chance.random() < 0.05


def self_played(
    seed, dialect=DIALECTS["gnubg"], *, length=3, names=("North", "South"), choose=novice, doubles=on_a_whim
):
    """Returns the file, the position before each roll, and the final score. Somebody doubles in most games."""
    chance, match, games = random.Random(seed), Match.to(length), []
    while not match.winner:
        game = match.next_game(chance.choice(list(Colour)))
        cells = [""] * game.position.colour.seat
        while not game.result:
            is_first_double = (
                len(cells) > 8 and Action.DOUBLE in game.legal_actions and game.position.cube == 1
            )
            if is_first_double and doubles(game.position, chance):
                cells += [dialect.double.format(2), " Takes"]
                game = game.doubled().taken()
            dice = roll(chance)
            play = choose(game.position, dice)
            cells.append(f"{dice[0]}{dice[1]}: {written_play(play, dialect)}")
            game = game.rolled(dice).played(play)
        cells += ["", f" Wins {game.result.points} point"]
        games.append(game_text(cells, number=game.number, score=match.score, names=names, dialect=dialect))
        match = match.after(game)
    positions = [turn.position for game in match.games for turn in game.turns if turn.play]
    return match_text(*games, length=length), positions, match.score


# North misplays 3-1, and South doubles far too soon. North then passes.
BLUNDERS = match_text(
    game_text(["31: 24/23 6/3", "42: 8/4 6/4", "65: 24/18 23/18", " Doubles => 2", " Drops", " Wins 1 point"])
)


def race(names=("North", "South")):
    """Returns a bear-off, which needs no engine. North wastes a 6-5, and later doubles too soon; South then passes."""
    start = "; Set Pos=-----CD------------dc-----/0"
    cells = [
        "65: 6/0 6/1",
        "21: 6/4 6/5",
        "21: 6/5 5/3",
        "65: 6/0 5/0",
        " Doubles => 2",
        " Drops",
        " Wins 1 point",
    ]
    return match_text(game_text(cells, names=names, before=[start]), length=0, tags={"Jacoby": "Off"})


def xg_archive(games):
    """XG's container, around these records."""
    packed = zlib.compress(games)
    index = zlib.compress(
        struct.pack("<256p256p4lBBxx", b"temp.xg", b"", len(games), len(packed), 0, 0, 0, 0)
    )
    return b"RGMH" + packed + index + struct.pack("<6l12x", 0, 1, 1, len(index), len(packed), 1)


def bear_off(seed, names=("North", "South"), day=None, *, seats_swapped=False):
    """Each seed gives a different short race, in which North wastes a 6-5 and loses. It needs no engine."""
    dice = random.Random(seed)
    position = replace(OPENING, roller=side([6] * 4 + [5] * 3), opponent=side([6] * 4 + [5] * 3))
    cells, play = ["65: 6/0 6/1"], read_play("6/off 6/1", position, (6, 5))
    position = play.applied_to(position)
    for _ in range(4):
        rolled = dice.choice([(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3)])
        play = novice(position, rolled)
        cells.append(f"{rolled[0]}{rolled[1]}: {written_play(play, DIALECTS['gnubg'])}")
        position = play.applied_to(position)
    if seats_swapped:
        cells, names = ["", *cells], names[::-1]
    game = game_text(
        [*cells, " Wins 1 point"], names=names, before=["; Set Pos=-----CD------------dc-----/0"]
    )
    return match_text(game, length=1, tags={"EventDate": day} if day else {})


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


SGF_MATCH = """(;FF[4]GM[6]CA[UTF-8]MI[length:0][game:0][ws:0][bs:0]
PW[Zoë]PB[Bo]DT[2026-03-01]RU[Jacoby:Nackgammon]RE[W+16R]
;B[31qtst]
;W[double]
;B[double]
;W[double]
;B[take]
;W[65xrrm])
"""
SGF_POSITION = """(;FF[4]GM[6]CA[UTF-8]MI[length:7][game:0][ws:3][bs:2]PW[Ann]PB[Bo]RU[Crawford]
;PL[B]AE[a:y]AW[f][f][f][f][f][h][h][h][h][m][m][m][m][t][y]AB[x][x][v][v][s][s][s][q][l][l][l][l][a][a][y]
;CV[2]
;CP[w]
;PL[B]DI[52])
"""
SGF_POSITIONS_XGID = "XGID=aB-B-aC-A---dD---d-e----BA:1:-1:1:52:2:3:0:7:10"
XG_TEXT = """XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10

X to play 31

    1. 4-ply       8/5 6/5                      eq:+0.161
      Player:   55.20% (G:17.10% B:0.80%)
    2. 3-ply       24/23 13/10                  eq:-0.011 (-0.172)
"""
