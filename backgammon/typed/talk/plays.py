"""Finds plays, in notation or by what they do."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...dice import ROLLS, moves_in
from ...position import BAR, OFF, Position, PositionError
from ...why.deeds import Act
from ..named_plays import Aim
from ..notation import completions, read_play_of_any_roll
from .questions import is_a_request
from .sentence import Sentence, any_of

_FROM, _TO = r"(?:bar|b|\d{1,2})", r"(?:off|o|\d{1,2})(?![\d%]|[a-wyz])"
_ARROW = r"(?: ?/ ?|- ?>| -> |-| to (?:the )?)"
_TIMES = r" ?(?:\([1-4]\)|x[1-4]\b|twice)"
_MOVE = rf"(?<![\w/.:$-]){_FROM}(?:\*?{_ARROW}{_TO}){{1,4}}\*?(?:{_TIMES})?\*?"
_RUN = rf"{_MOVE}(?:(?:[ ,;&+]|\band\b|\bthen\b|\bwith\b)*{_MOVE})*"
_VERSUS = any_of("or|versus|than|instead|not|over|against|but|to(?= \\d+/)")
_ITS_COST = any_of("equity|lose|loses|cost|costs|error|how bad|worse")
_DICE = r"[1-6]-[1-6]"
_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_DISTANCES = {sum(moves_in(roll)[:count]) for roll in ROLLS for count in range(1, 5)} | {1}
_LONGEST_PLAY = 4  # Moves.

_POINT = r"(?:the |my |his |her |a )?(?P<point>\d{1,2}|bar|ace|deuce)(?:[ -]?point)?\b"
_AIMED_POINTS = {"bar": 7, "ace": 1, "deuce": 2}
_AIMS = {
    rf"\b(?:make|making|cover|covering|point on|pointing on) {_POINT}": ("makes", {Act.MAKES, Act.ANCHORS}),
    rf"\b(?:hit|hitting)\b(?: loose)?(?: on {_POINT})?": ("hits", {Act.HITS}),
    rf"\b(?:slot|slotting)\b(?: {_POINT})?": ("slots", {Act.SLOTS}),
    rf"\b(?:clear|clearing) {_POINT}": ("clears", {Act.CLEARS, Act.GIVES_UP}),
    r"\b(?:anchor|anchoring)\b": ("anchors", {Act.ANCHORS}),
    r"\b(?:split|splitting)\b": ("splits", {Act.SPLITS}),
    r"\b(?:run|running|escape|escaping)\b(?! (?:it|this|that|an?|the numbers|me)\b)": (
        "runs",
        {Act.RUNS, Act.ESCAPES},
    ),
}


class Run(NamedTuple):
    """Moves that were typed in a row. They may make more than one play."""

    moves: list[str]
    place: int  # This is where it stands in the sentence.
    is_made: bool
    is_a_rival: bool  # A word such as "or" sets it against the moves before it.


def find_runs(sentence: Sentence, position: Position) -> list[Run]:
    """Takes the moves, and leaves what is more likely dice, a score, or a figure such as 24/7 or 50/50."""
    runs: list[Run] = []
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
        is_after = re.search(r"\bafter\b(?: [\w:-]+){0,4} $", sentence.before(moves[0])) is not None
        is_made = is_after and not sentence.has(_ITS_COST)
        is_a_rival = bool(runs) and re.search(_VERSUS, sentence.whole[runs[-1].place : moves[0].start()])
        runs.append(Run(written, moves[0].start(), is_made, bool(is_a_rival)))
    return runs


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


def joined_halves(runs: list[Run], position: Position) -> list[Run]:
    """Joins moves that have words between them, as in "come in bar/20 and then hit 11/7*"."""
    joined = runs[:1]
    for run in runs[1:]:
        moves = [*joined[-1].moves, *run.moves]
        if not run.is_a_rival and position.dice and is_whole_play(moves, position):
            joined[-1] = joined[-1]._replace(moves=moves)
        else:
            joined.append(run)
    return joined


def as_plays(run: Run, position: Position) -> list[str]:
    """Splits a run where that leaves whole plays, as in a list with only commas between them."""
    plays, moves = [], run.moves
    while moves:
        sizes = range(min(len(moves), _LONGEST_PLAY), 0, -1)
        size = next((size for size in sizes if is_whole_play(moves[:size], position)), 0)
        if not size or not position.dice:
            return [" ".join(run.moves)]
        plays.append(" ".join(moves[:size]))
        moves = moves[size:]
    return plays


def is_whole_play(moves: list[str], position: Position) -> bool:
    with suppress(PositionError):
        return bool(read_play_of_any_roll(" ".join(moves), position))
    return False


def fits(moves: list[str], position: Position) -> bool:
    """Says whether the moves are a legal play, or part of one."""
    with suppress(PositionError):
        if position.dice and completions(" ".join(moves), position, position.dice):
            return True
    return is_whole_play(moves, position)


def find_aim(sentence: Sentence) -> Aim | None:
    for pattern, (verb, acts) in _AIMS.items():
        if found := sentence.take(pattern):
            if not (said := found.groupdict().get("point")):
                return Aim(verb, frozenset(acts))
            point = _AIMED_POINTS.get(said) or int(said)
            return Aim(f"{verb}{' on' if Act.HITS in acts else ''} the {point} point", frozenset(acts), point)
    return None


def _standard(move: str) -> str:
    move = re.sub(_ARROW, "/", move).replace("twice", "(2)").replace(" ", "")
    return re.sub(r"\bo\b", "off", re.sub(r"^(?:b|25)/", "bar/", move))


def _stops(move: str) -> list[int]:
    stops = re.findall(r"bar|off|\d+", re.sub(r"\(\d\)|x\d", "", move))
    return [_POINTS[stop] if stop in _POINTS else int(stop) for stop in stops]


def _goes_forward(move: str) -> bool:
    stops = _stops(move)
    return stops[0] <= BAR and stops == sorted(set(stops), reverse=True)
