"""Reads eXtreme Gammon's own match files, and the analysis that is stored in them."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO

from xgparse import xgstruct
from xgparse.xgzarc import ArchiveRecord, FileRecord

from ..cube import why_no_double
from ..plays import Play, legal_plays_leaving
from ..position import Offer, Owner, Position, PositionError, signed_sides
from ..solution import Basis, Chances, RankedPlay, Ranking, Solution
from .grades import Grade, cube_counts
from .luck import Roll
from .match import Action, Heading, Match, MatchError, Turn, day_in, player_names, require_few_enough

LARGEST_UNPACKED = 20 * 2**20  # This has room for the most rolls, at two records of 2,560 bytes each.

_MAGIC = b"RGMH"
_MONEY = 99999
_LARGEST_FIGURE = 100
_PLAYS_KEPT = 4
_CUBE_LIMITS = range(2, 11)  # These are powers of 2.
_FIFTEEN_CHECKER_VARIANTS = (0, 1)  # These are backgammon and Nackgammon.
_ANSWERS = {0: Action.PASS, 1: Action.TAKE, 2: Action.BEAVER}
_DEEPEST_PLY_LEVEL = 6  # Level n is n + 1 plies. Higher ones are rollouts and the opening book.
_ANALYSED_ENOUGH = 0.9
_DAMAGED = "That XG file is damaged or cut short. Save it again, or export the match as text."


def is_xg_file(contents: bytes) -> bool:
    return contents.startswith(_MAGIC)


def read_xg_file(contents: bytes) -> tuple[Match, tuple[Grade, ...], tuple[Roll, ...]]:
    """Returns the match, XG's grades and XG's luck. Each of those is empty unless it is nearly whole.

    Raises MatchError.
    """
    try:
        header, *records = _records(_games_in(contents))
    except MatchError:
        raise
    except (struct.error, zlib.error, EOFError, OverflowError, ValueError):
        raise MatchError(_DAMAGED) from None
    if not isinstance(header, xgstruct.HeaderMatchEntry):
        raise MatchError(_DAMAGED)
    if header.variation not in _FIFTEEN_CHECKER_VARIANTS:
        raise MatchError("That match is of a variant that I do not know. I review backgammon and Nackgammon.")
    require_few_enough(sum(isinstance(record, xgstruct.MoveEntry) for record in records))
    reader = _Reader(header)
    try:
        for record in records:
            reader.read(record)
    except PositionError:
        raise MatchError(f"Game {reader.games} of that XG file has a position that is not legal.") from None
    return reader.finish()


def _games_in(contents: bytes) -> bytes:
    """Unpacks the games. It uses only xgparse's record types, as xgparse would unpack to disk with no limit."""
    archive = ArchiveRecord.from_stream(BytesIO(contents[-ArchiveRecord.SIZE :]))
    index_at = len(contents) - ArchiveRecord.SIZE - archive.registrysize
    index = BytesIO(_unpacked(contents[index_at:], archive.compressedregistry))
    for _ in range(min(archive.filecount, 10)):
        file = FileRecord.from_stream(index)
        if file.name == "temp.xg":
            start = index_at - archive.archivesize + file.start
            return _unpacked(contents[start : start + file.csize], file.compressed)
    raise MatchError(_DAMAGED)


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
        raise MatchError(_DAMAGED)
    return unpacked


def _records(games: bytes) -> Iterator[object]:
    stream, version = BytesIO(games), -1
    while record := xgstruct.read_game_record(stream, version=version):
        version = record.version if isinstance(record, xgstruct.HeaderMatchEntry) else version
        yield record


@dataclass
class _Reader:
    header: xgstruct.HeaderMatchEntry
    games: int = 0
    rolls: int = 0
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    turns: list[Turn] = field(default_factory=list)
    grades: list[Grade] = field(default_factory=list)
    luck: list[Roll] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def length(self) -> int:
        return 0 if self.header.match_length == _MONEY else int(self.header.match_length)

    def read(self, record: object) -> None:
        match record:
            case xgstruct.HeaderGameEntry():
                self.games, self.rolls = self.games + 1, 0
                self.score, self.crawford = (record.score1, record.score2), record.crawford_apply
            case xgstruct.FooterGameEntry():
                self.score = record.score1g, record.score2g
            case xgstruct.CubeEntry() if record.double in (0, 1):
                self._cube(record)
            case xgstruct.MoveEntry() if all(1 <= die <= 6 for die in record.dice):
                self._move(record)
                if _are_figures(record.err_luck):
                    self.luck.append(Roll.of(self.turns[-1], record.err_luck))
                self.rolls += 1

    def finish(self) -> tuple[Match, tuple[Grade, ...], tuple[Roll, ...]]:
        plays = sum(turn.action is Action.PLAY for turn in self.turns)
        analysed = sum(grade.turn.action is Action.PLAY for grade in self.grades)
        is_analysed = analysed >= _ANALYSED_ENOUGH * plays
        if is_analysed and analysed < plays:
            self.notes.append(f"XG has not analysed {plays - analysed} of the plays.")
        header = self.header
        names = player_names(header.player1 or header.s_player1, header.player2 or header.s_player2)
        heading = Heading(names, self.length, self.games, self.score, tuple(self.notes), day_in(header.date))
        has_luck = len(self.luck) >= _ANALYSED_ENOUGH * plays and any(roll.luck for roll in self.luck)
        return (
            Match(heading, tuple(self.turns)),
            tuple(self.grades if is_analysed else ()),
            tuple(self.luck if has_luck else ()),
        )

    def _position(self, board: Sequence[int], cube: int, player: int) -> Position:
        """Builds a position from a board and a cube as player 1, who is White, sees them."""
        owner = Owner.ROLLER if cube > 0 else Owner.OPPONENT
        position = Position(
            *signed_sides(board),
            cube=2 ** min(abs(cube), 16),
            owner=owner if cube else Owner.CENTRE,
            score=self.score,
            match_length=self.length,
            jacoby=self.header.jacoby and not self.length,
            beavers=self.header.beaver and not self.length,
            cube_limit=2 ** (self.header.cube_limit if self.header.cube_limit in _CUBE_LIMITS else 10),
        )
        position = replace(position, crawford=self.crawford and 1 in (position.away or ()))
        return position if player == 1 else position.turned()

    def _turn(self, position: Position, action: Action, play: Play | None = None) -> Turn:
        turn = Turn(self.games, self.rolls + 1, position, action, play)
        if action is not Action.NO_DOUBLE:
            self.turns.append(turn)
        return turn

    def _cube(self, record: xgstruct.CubeEntry) -> None:
        position = self._position(record.position, record.cube_b, record.active_p)
        answer, answers_error = _ANSWERS.get(record.take) if record.double else None, record.err_take
        if answer is Action.BEAVER:
            position = replace(position, beavers=not self.length)  # It was allowed, whatever the header says.
            if _are_figures(record.err_beaver):  # XG keeps the error of beavering apart from that of taking.
                answers_error = abs(answers_error) + abs(record.err_beaver)
        made = [(self._turn(position, Action.DOUBLE if record.double else Action.NO_DOUBLE), record.err_cube)]
        if answer:
            made.append((self._turn(replace(position, offer=Offer.DOUBLE), answer), answers_error))
        stored = record.doubled
        solution = Solution(
            basis=Basis.XG,
            chances=_chances(stored.eval_nd),
            no_double=stored.equ_b,
            double_take=stored.equ_double,
            beavers=position.beavers,
            jacoby=position.gammons_wait_for_the_cube,
            plies=_plies(stored.level),
        )
        if not why_no_double(position) and _are_figures(stored.equ_b, stored.equ_double, *stored.eval_nd):
            analysed = ((turn, error) for turn, error in made if _are_figures(error))
            self.grades += [
                Grade(turn, abs(error), cube_counts(turn, solution), solution) for turn, error in analysed
            ]

    def _move(self, record: xgstruct.MoveEntry) -> None:
        position = replace(
            self._position(record.position_i, record.cube_a, record.active_p), dice=record.dice
        )
        if not record.played:
            self._turn(position, Action.NOT_PLAYED)
        elif not (play := _play_leaving(position, record.position_end)):
            self._turn(position, Action.ILLEGAL_PLAY)
            self.notes.append(
                f"Game {self.games}, move {self.rolls + 1}: an illegal play, which is not graded."
            )
        else:
            turn, stored = self._turn(position, Action.PLAY, play), record.data_moves
            if _are_figures(record.err_move) and (ranking := _ranking(turn, stored)):
                self.grades.append(Grade(turn, abs(record.err_move), not stored.unused, ranking))


def _are_figures(*numbers: float) -> bool:
    """Says whether the numbers are real figures. XG stores −1,000 for what it has not analysed."""
    return all(abs(number) < _LARGEST_FIGURE for number in numbers)


def _play_leaving(position: Position, board: Sequence[int]) -> Play | None:
    """Returns the legal play that leaves this board, as the roller sees it, or None if there is none."""
    assert position.dice
    ours, theirs = signed_sides(board)
    return next(
        (play for play in legal_plays_leaving(position, position.dice, ours) if play.opponent == theirs), None
    )


def _ranking(turn: Turn, stored: xgstruct.EngineStructBestMoveRecord) -> Ranking | None:
    """Ranks XG's first few plays and the one that was made. Returns None if XG did not store the one made."""
    assert turn.play
    ranked = []
    for place, (board, figures, level) in enumerate(
        zip(stored.pos_played[: stored.n_moves], stored.eval, stored.eval_level, strict=False)
    ):
        is_made = signed_sides(board) == (turn.play.roller, turn.play.opponent)
        if (
            (place < _PLAYS_KEPT or is_made)
            and _are_figures(*figures)
            and (play := _play_leaving(turn.position, board))
        ):
            ranked.append(RankedPlay(play, figures[-1], _chances(figures), _plies(level.level)))
    if all(each.play != turn.play for each in ranked):
        return None
    # XG lists its deepest searches first, and a shallower one can rate a play above the best.
    best, *others = ranked
    worse = (each for each in others if each.equity <= best.equity or each.play == turn.play)
    return Ranking(Basis.XG, (best, *sorted(worse, key=lambda each: -each.equity)), plies=best.plies)


def _chances(figures: Sequence[float]) -> Chances:
    backgammon_lost, gammon_lost, _, win, gammon, backgammon, _ = figures
    return Chances(win, (gammon, gammon_lost), (backgammon, backgammon_lost))


def _plies(level: int) -> int | None:
    """Returns a level's plies, or None for a rollout or the opening book, which are better than any search."""
    return level + 1 if level <= _DEEPEST_PLY_LEVEL else None
