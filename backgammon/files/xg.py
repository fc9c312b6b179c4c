"""Reads eXtreme Gammon's own match files, and the analysis that is stored in them."""

from collections.abc import Sequence
from dataclasses import replace

from xgparse import xgstruct

from ..cube import why_no_double
from ..game import Action, Game, Turn
from ..match import OPENING, Match
from ..matches.grades import Grade, cube_counts
from ..matches.luck import Roll
from ..matches.review import Judge, review_of
from ..matches.transcript import Heading, MatchError, Transcript, day_in, player_names, require_few_enough
from ..position import Colour, Position, PositionError, signed_sides
from ..solution import Basis, Chances, RankedPlay, Ranking, Solution
from . import lenient
from .format import MatchFile, MatchFormat
from .xg_records import (
    DEEPEST_PLY_LEVEL,
    are_dice,
    are_figures,
    is_xg_file,
    play_leaving,
    position_of,
    records_in,
    with_rules_of,
)

_PLAYS_KEPT = 4
_PASSED, _TAKEN, _BEAVERED = 0, 1, 2
_ANALYSED_ENOUGH = 0.9


def read_xg_file(contents: bytes) -> MatchFile:
    """XG's grades, and its luck, are each left out unless they are nearly whole. Raises MatchError."""
    header, records = records_in(contents)
    require_few_enough(sum(isinstance(record, xgstruct.MoveEntry) for record in records))
    games: list[list[object]] = []
    for record in records:
        if isinstance(record, xgstruct.HeaderGameEntry):
            games.append([])
        if games:
            games[-1].append(record)
    read = 0
    try:
        reader = _XgReader(header)
        for read, (start, *rest) in enumerate(games, start=1):  # noqa: B007
            reader.read_game(start, rest)
    except PositionError:
        raise MatchError(f"Game {read} of that XG file has a position that is not legal.") from None
    return reader.finish()


class _XgReader:
    """Each record holds its own position, so the game is put there before the record's action is taken."""

    def __init__(self, header: xgstruct.HeaderMatchEntry) -> None:
        self._header = header
        self._match = Match(with_rules_of(header, OPENING))
        self._grades: list[Grade] = []
        self._luck: list[Roll] = []
        self._notes: list[str] = []

    def read_game(self, header: xgstruct.HeaderGameEntry, records: list[object]) -> None:
        match = replace(
            self._match, score=(header.score1, header.score2), crawford_to_come=header.crawford_apply
        )
        game = match.next_game(Colour.WHITE)
        start, final_score = game.position, match.score
        for record in records:
            if isinstance(record, xgstruct.FooterGameEntry):
                final_score = record.score1g, record.score2g
            elif isinstance(record, xgstruct.CubeEntry) and record.double in (0, 1):
                position = position_of(start, record.position, record.cube_b, record.active_p)
                game = self._cube(_put(game, position), record)
            elif isinstance(record, xgstruct.MoveEntry) and are_dice(record.dice):
                position = position_of(start, record.position_i, record.cube_a, record.active_p)
                game = self._move(_put(game, position).rolled(record.dice), record)
        self._match = replace(match.after(game), score=final_score)

    def finish(self) -> MatchFile:
        header, match = self._header, self._match
        plays = sum(turn.action is Action.PLAY for game in match.games for turn in game.turns)
        analysed = sum(grade.turn.action is Action.PLAY for grade in self._grades)
        is_analysed = analysed >= _ANALYSED_ENOUGH * plays
        if is_analysed and analysed < plays:
            self._notes.append(f"XG has not analysed {plays - analysed} of the plays.")
        names = player_names(header.player1 or header.s_player1, header.player2 or header.s_player2)
        heading = Heading(
            names, match.length, len(match.games), match.score, tuple(self._notes), day_in(header.date)
        )
        transcript = Transcript.of(match, heading)
        if not is_analysed or not self._grades:
            return MatchFile(transcript)
        has_luck = len(self._luck) >= _ANALYSED_ENOUGH * plays and any(roll.luck for roll in self._luck)
        return MatchFile(
            transcript, review_of(transcript, self._grades, Judge.XG, rolls=self._luck if has_luck else ())
        )

    def _cube(self, game: Game, record: xgstruct.CubeEntry) -> Game:
        if not record.double:
            self._grade_cube([(game.turn(Action.NO_DOUBLE), record.err_cube)], record)
            return game
        earlier, answers_error = len(game.turns), record.err_take
        game = lenient.doubled(game)
        if record.take == _PASSED:
            game = game.passed()
        elif record.take == _TAKEN:
            game = game.taken()
        elif record.take == _BEAVERED:
            game = lenient.beavered(game)
            if are_figures(record.err_beaver):  # XG keeps the error of beavering apart from that of taking.
                answers_error = abs(answers_error) + abs(record.err_beaver)
        self._grade_cube(
            list(zip(game.turns[earlier:], (record.err_cube, answers_error), strict=False)), record
        )
        return game

    def _grade_cube(self, errors: list[tuple[Turn, float]], record: xgstruct.CubeEntry) -> None:
        position, stored = errors[0][0].position, record.doubled
        if why_no_double(position) or not are_figures(stored.equ_b, stored.equ_double, *stored.eval_nd):
            return
        solution = Solution(
            basis=Basis.XG,
            chances=_chances(stored.eval_nd),
            no_double=stored.equ_b,
            double_take=stored.equ_double,
            beavers=position.beavers,
            jacoby=position.gammons_wait_for_the_cube,
            plies=_plies(stored.level),
        )
        self._grades += [
            Grade(turn, abs(error), cube_counts(turn, solution), solution)
            for turn, error in errors
            if are_figures(error)
        ]

    def _move(self, game: Game, record: xgstruct.MoveEntry) -> Game:
        if are_figures(record.err_luck):
            self._luck.append(Roll.of(game.turn(Action.ROLL), record.err_luck))
        if not record.played:
            return lenient.left_unplayed(game)
        if not (play := play_leaving(game.position, record.position_end)):
            self._notes.append(f"Game {game.number}, move {game.move}: an illegal play, which is not graded.")
            return lenient.left_unplayed(game, Action.ILLEGAL_PLAY)
        turn, stored = game.turn(Action.PLAY, play), record.data_moves
        if are_figures(record.err_move) and (ranking := _ranking(turn, stored)):
            self._grades.append(Grade(turn, abs(record.err_move), not stored.unused, ranking))
        return game.played(play)


def _put(game: Game, position: Position) -> Game:
    return replace(game, result=None, is_beavered=False).continued_from(position)


def _ranking(turn: Turn, stored: xgstruct.EngineStructBestMoveRecord) -> Ranking | None:
    """Ranks XG's first few plays and the one that was made. Returns None if XG did not store the one made."""
    assert turn.play
    ranked = []
    for place, (board, figures, level) in enumerate(
        zip(stored.pos_played[: stored.n_moves], stored.eval, stored.eval_level, strict=False)
    ):
        is_made = signed_sides(board) == (turn.play.roller, turn.play.opponent)
        is_wanted = (place < _PLAYS_KEPT or is_made) and are_figures(*figures)
        if is_wanted and (play := play_leaving(turn.position, board)):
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
    return level + 1 if level <= DEEPEST_PLY_LEVEL else None


XG = MatchFormat(own_suffixes=(".xg",), shared_suffixes=(), recognises=is_xg_file, read=read_xg_file)
