"""Reads eXtreme Gammon's position files, and the analysis that is stored in them."""

from dataclasses import replace

from xgparse import xgstruct

from ..ids.finder import Found
from ..match import OPENING, Match
from ..matches.transcript import MatchError
from ..pasted import ROLLOUT, UNKNOWN_LEVEL, PastedAnalysis, PastedPlay
from ..position import Colour, Offer, Position
from .format import LARGEST_FILE, PositionFormat
from .xg_records import (
    DAMAGED,
    DEEPEST_PLY_LEVEL,
    are_dice,
    are_figures,
    play_leaving,
    position_of,
    records_in,
    with_rules_of,
)

_FILLER = -2  # A cube record with this for its double only stands before a roll, and its equities are stale.
_LEVELS = {100: ROLLOUT, 998: "book", 999: "book", 1000: "XG Roller", 1001: "XG Roller+", 1002: "XG Roller++"}


def read_xgp_file(contents: bytes) -> list[Found]:
    """Raises MatchError for a damaged file, and PositionError for an illegal position."""
    header, records = records_in(contents)
    game, cube, move = (
        next((record for record in records if isinstance(record, kind)), None)
        for kind in (xgstruct.HeaderGameEntry, xgstruct.CubeEntry, xgstruct.MoveEntry)
    )
    if not game or not (cube or move):
        raise MatchError(DAMAGED)
    match = Match(
        with_rules_of(header, OPENING), (game.score1, game.score2), crawford_to_come=game.crawford_apply
    )
    start = match.next_game(Colour.WHITE).position
    if move and are_dice(move.dice):
        position = replace(position_of(start, move.position_i, move.cube_a, move.active_p), dice=move.dice)
        analysis = _plays_in(move.data_moves, position)
    elif cube:
        position = position_of(start, cube.position, cube.cube_b, cube.active_p)
        position = replace(position, offer=Offer.DOUBLE if cube.double == 1 else None)
        analysis = _cube_in(cube)
    else:
        raise MatchError(DAMAGED)
    return [Found(position.to_xgid(), position, analysis=analysis)]


def _plays_in(stored: xgstruct.EngineStructBestMoveRecord, position: Position) -> PastedAnalysis | None:
    listed = zip(stored.pos_played[: stored.n_moves], stored.eval, stored.eval_level, strict=False)
    plays = tuple(
        PastedPlay(play, figures[-1], _level_name(level.level))
        for board, figures, level in listed
        if are_figures(*figures) and (play := play_leaving(position, board))
    )
    return PastedAnalysis(plays[0].level, plays=plays) if plays else None


def _cube_in(record: xgstruct.CubeEntry) -> PastedAnalysis | None:
    stored = record.doubled
    is_analysed = stored.level >= 0 and any(stored.eval_nd) and are_figures(stored.equ_b, stored.equ_double)
    if record.double == _FILLER or not is_analysed:
        return None
    return PastedAnalysis(_level_name(stored.level), stored.equ_b, stored.equ_double)


def _level_name(level: int) -> str:
    return f"{level + 1}-ply" if 0 <= level <= DEEPEST_PLY_LEVEL else _LEVELS.get(level, UNKNOWN_LEVEL)


XGP = PositionFormat(".xgp", LARGEST_FILE, recognises=lambda suffix, _: suffix == ".xgp", read=read_xgp_file)
