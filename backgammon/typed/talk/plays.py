"""Finds plays in notation."""

import re
from contextlib import suppress

from ...dice import ROLLS, moves_in
from ...position import BAR, OFF, Position, PositionError
from ..named_plays import Wanted, fitting_plays
from ..notation import play_of_any_roll, read_legs
from .questions import is_a_request
from .sentence import Sentence, Span
from .turns import Mention

_FROM, _TO = r"(?:bar|b|\d{1,2})", r"(?:off|o|\d{1,2})(?![\d%]|[a-wyz])"
_ARROW = r"(?: ?/ ?|- ?>| -> |-| to (?:the )?)"
_TIMES = r" ?(?:\([1-4]\)|x[1-4]\b|twice)"
_MOVE = rf"(?<![\w/.:$-]){_FROM}(?:\*?{_ARROW}{_TO}){{1,4}}\*?(?:{_TIMES})?\*?"
_RUN = rf"{_MOVE}(?:(?:[ ,;&+]|\band\b|\bthen\b|\bwith\b)*{_MOVE})*"
_DICE = r"[1-6]-[1-6]"
_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_DISTANCES = {sum(moves_in(roll)[:count]) for roll in ROLLS for count in range(1, 5)} | {1}
_LONGEST_PLAY = 4  # Moves.


def find_written_plays(sentence: Sentence, position: Position) -> list[Mention]:
    """Takes the moves, and leaves what is more likely dice, a score, or a figure such as 24/7 or 50/50."""
    mentions = []
    for found in list(re.finditer(_RUN, sentence.rest)):
        moves = list(re.finditer(_MOVE, sentence.rest[: found.end()]))
        moves = [move for move in moves if move.start() >= found.start()]
        if len(moves) > 1 and _is_dice_in_front(
            [_standard(move[0]) for move in moves], moves[0][0], position
        ):
            moves = moves[1:]
        written = [_standard(move[0]) for move in moves]
        if not all(map(_goes_forward, written)) or not _are_moves(moves, written, sentence, position):
            continue
        for move in moves:
            sentence.remove(move)
        first = 0
        for size in _sizes_of_the_plays(written, position):
            span = Span(moves[first].start(), moves[first + size - 1].end())
            mentions.append(Mention(span, Wanted(read_legs(" ".join(written[first : first + size])))))
            first += size
    return mentions


def _are_moves(
    moves: list[re.Match[str]], written: list[str], sentence: Sentence, position: Position
) -> bool:
    if all(re.fullmatch(r"[1-6](?:-| to )[1-6]", move[0]) for move in moves):
        return len(moves) > 1 and is_whole_play(written, position)
    if len(moves) > 1 or re.search(r"[bo*(]", written[0]):
        return True
    if re.fullmatch(r"[1-6]/[1-6]", written[0]) and sentence.has(r"\b(?:roll|rolls|rolled|rolling)\b"):
        return False
    start, *_, end = _stops(written[0])
    if start - end not in _DISTANCES:
        return False
    is_offered = is_a_request(sentence) or sentence.has(r"\b(?:play|played|went)\b|^\S+$")
    return fits(written, position) or ("/" in moves[0][0] and is_offered)


def _is_dice_in_front(written: list[str], first: str, position: Position) -> bool:
    if not re.fullmatch(_DICE, first):
        return False
    is_mixed = "/" in written[1] and not is_whole_play(written, position)
    return is_mixed or not _goes_forward(written[0])


def _sizes_of_the_plays(moves: list[str], position: Position) -> list[int]:
    """Splits a run of moves where that leaves whole plays, as in a list with only commas between them."""
    sizes, left = [], moves
    while left:
        longest_first = range(min(len(left), _LONGEST_PLAY), 0, -1)
        size = next((size for size in longest_first if is_whole_play(left[:size], position)), 0)
        if not size or not position.dice:
            return [len(moves)]
        sizes.append(size)
        left = left[size:]
    return sizes


def is_whole_play(moves: list[str], position: Position) -> bool:
    with suppress(PositionError):
        return bool(play_of_any_roll(read_legs(" ".join(moves)), position))
    return False


def fits(moves: list[str], position: Position) -> bool:
    """Says whether the moves are a legal play, or part of one."""
    with suppress(PositionError):
        return bool(fitting_plays(Wanted(read_legs(" ".join(moves))), position))
    return False


def _standard(move: str) -> str:
    move = re.sub(_ARROW, "/", move).replace("twice", "(2)").replace(" ", "")
    return re.sub(r"\bo\b", "off", re.sub(r"^(?:b|25)/", "bar/", move))


def _stops(move: str) -> list[int]:
    stops = re.findall(r"bar|off|\d+", re.sub(r"\(\d\)|x\d", "", move))
    return [_POINTS[stop] if stop in _POINTS else int(stop) for stop in stops]


def _goes_forward(move: str) -> bool:
    stops = _stops(move)
    return stops[0] <= BAR and stops == sorted(set(stops), reverse=True)
