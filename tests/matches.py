"""Match files for tests, written from self-play in each site's dialect."""

import io
import random
import struct
import zipfile
import zlib
from dataclasses import replace
from typing import NamedTuple

from pippish.backgammon.position import Colour, Owner, side
from pippish.backgammon.self_play import OPENING, novice, roll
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
    chance, score, games, positions, crawford_is_past = random.Random(seed), (0, 0), [], [], False
    while max(score) < length:
        crawford = length - 1 in score and not crawford_is_past
        crawford_is_past |= crawford
        position = replace(OPENING, match_length=length, score=score, crawford=crawford)
        position, cells = chance.choice([(position, []), (position.turned(), [""])])
        while not position.finished:
            if (
                len(cells) > 8
                and not crawford
                and position.owner is Owner.CENTRE
                and doubles(position, chance)
            ):
                cells += [dialect.double.format(2), " Takes"]
                position = replace(position, cube=2, owner=Owner.OPPONENT)
            dice = roll(chance)
            play = choose(position, dice)
            positions.append(replace(position, dice=dice))
            cells.append(f"{dice[0]}{dice[1]}: {written_play(play, dialect)}")
            position = play.applied_to(position)
        points = position.cube * position.points_lost
        cells += ["", f" Wins {points} point"]
        games.append(game_text(cells, number=len(games) + 1, score=score, names=names, dialect=dialect))
        score = (
            (score[0], score[1] + points)
            if position.colour is Colour.WHITE
            else (score[0] + points, score[1])
        )
    return match_text(*games, length=length), positions, score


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
