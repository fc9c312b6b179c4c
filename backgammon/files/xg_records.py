"""Opens the container that XG's match and position files share, and turns its records into our own types."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO

from xgparse import xgstruct
from xgparse.xgzarc import ArchiveRecord, FileRecord

from ..matches.transcript import UNKNOWN_VARIANT, MatchError
from ..plays import Play, legal_plays_leaving
from ..position import Owner, Position, signed_sides

LARGEST_UNPACKED = 20 * 2**20  # This has room for the most rolls, at two records of 2,560 bytes each.
DAMAGED = "That XG file is damaged or cut short. Save it again, or export it as text."
DEEPEST_PLY_LEVEL = 6  # Level n is n + 1 plies. Higher ones are rollouts and the opening book.

_MONEY = 99999
_LARGEST_FIGURE = 100
_CUBE_LIMITS = range(2, 11)  # These are powers of 2.
_FIFTEEN_CHECKER_VARIANTS = (0, 1)  # These are backgammon and Nackgammon.


def is_xg_file(contents: bytes) -> bool:
    return contents.startswith(b"RGMH")


def records_in(contents: bytes) -> tuple[xgstruct.HeaderMatchEntry, list[object]]:
    """Returns the match's header, and the records after it. Raises MatchError."""
    try:
        header, *records = _records(games_in(contents))
    except MatchError:
        raise
    except (struct.error, zlib.error, EOFError, OverflowError, ValueError):
        raise MatchError(DAMAGED) from None
    if not isinstance(header, xgstruct.HeaderMatchEntry):
        raise MatchError(DAMAGED)
    if header.variation not in _FIFTEEN_CHECKER_VARIANTS:
        raise MatchError(UNKNOWN_VARIANT)
    return header, records


def with_rules_of(header: xgstruct.HeaderMatchEntry, position: Position) -> Position:
    length = 0 if header.match_length == _MONEY else int(header.match_length)
    return replace(
        position,
        match_length=length,
        jacoby=header.jacoby and not length,
        beavers=header.beaver and not length,
        cube_limit=2 ** (header.cube_limit if header.cube_limit in _CUBE_LIMITS else 10),
    )


def position_of(start: Position, board: Sequence[int], cube: int, player: int) -> Position:
    """`start` has the game's score and rules. It, the board and the cube are as White, XG's player 1, sees them."""
    white, black = signed_sides(board)
    owner = Owner.ROLLER if cube > 0 else Owner.OPPONENT
    position = replace(
        start,
        roller=white,
        opponent=black,
        cube=2 ** min(abs(cube), 16),
        owner=owner if cube else Owner.CENTRE,
    )
    return position if player == 1 else position.turned()


def play_leaving(position: Position, board: Sequence[int]) -> Play | None:
    """Returns the legal play that leaves this board, as the roller sees it, or None if there is none."""
    assert position.dice
    ours, theirs = signed_sides(board)
    plays = legal_plays_leaving(position, position.dice, ours)
    return next((play for play in plays if play.opponent == theirs), None)


def are_dice(dice: Sequence[int]) -> bool:
    return all(1 <= die <= 6 for die in dice)


def are_figures(*numbers: float) -> bool:
    """Says whether the numbers are real figures. XG stores −1,000 for what it has not analysed."""
    return all(abs(number) < _LARGEST_FIGURE for number in numbers)


def games_in(contents: bytes) -> bytes:
    """Unpacks the games. It uses only xgparse's record types, as xgparse would unpack to disk with no limit."""
    archive = ArchiveRecord.from_stream(BytesIO(contents[-ArchiveRecord.SIZE :]))
    index_at = len(contents) - ArchiveRecord.SIZE - archive.registrysize
    index = BytesIO(_unpacked(contents[index_at:], archive.compressedregistry))
    for _ in range(min(archive.filecount, 10)):
        file = FileRecord.from_stream(index)
        if file.name == "temp.xg":
            start = index_at - archive.archivesize + file.start
            return _unpacked(contents[start : start + file.csize], file.compressed)
    raise MatchError(DAMAGED)


def _unpacked(packed: bytes, compressed: bool) -> bytes:
    if not compressed:
        return packed
    stream = zlib.decompressobj()
    unpacked = stream.decompress(packed, LARGEST_UNPACKED + 1)
    if len(unpacked) > LARGEST_UNPACKED:
        raise MatchError(
            f"That XG file unpacks to over {LARGEST_UNPACKED // 2**20} MB, which is the most that I read."
        )
    if not stream.eof:
        raise MatchError(DAMAGED)
    return unpacked


def _records(games: bytes) -> Iterator[object]:
    stream, version = BytesIO(games), -1
    while record := xgstruct.read_game_record(stream, version=version):
        version = record.version if isinstance(record, xgstruct.HeaderMatchEntry) else version
        yield record
