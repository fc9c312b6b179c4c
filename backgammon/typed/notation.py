"""Bear-offs and plays, as members type them."""

import re
import unicodedata
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..dice import ROLLS, roll_name
from ..plays import Move, Play, legal_plays, legal_plays_leaving, moved, play_of
from ..position import BAR, CHECKERS, OFF, Dice, Position, PositionError, Side, side

_STOP = r"(?:bar|off|b|o|\d{1,2})\*?"
_JOURNEY = re.compile(rf"({_STOP}(?:/{_STOP}){{1,4}})(?:\(([1-4])\)|x([1-4]))?(\*?)")
_TO = re.compile(r" ?(?:[-\u2010-\u2015\u2212]+>?|[/>→⇒➡]|\bto\b) ?")
_BETWEEN_MOVES = re.compile(r"[,;&+|]|\band\b|\bthen\b|(?<=\))(?=[\db])")
_DECORATION = re.compile(r"[\\`!?\"“”\u200b-\u200f\ufe0f\ufeff]|\.(?!\d)|^\s*+\|*+\s*+\*\*")
_DICE_IN_FRONT = re.compile(r"\(?([1-6])[/ ]?([1-6])(?:\s*([:=)\].]+)\s*|\s+(?=\S))")
_MARK_AFTER_DICE = re.compile(r"^(\W{0,2}[1-6]-?[1-6]) ?(?:[\u2010-\u2015\u2212>→⇒-]+ |[.!?](?=\S))")
_NO_MOVE = re.compile(r"(?:no (?:legal )?(?:move|play)s?|can(?:no|['’])?t move|none|dances?|fans?|pass)")
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_PAIRS = re.compile(r"(?:1[1-6]|2[1-4])(?: (?:1[1-6]|2[1-4])){1,6}")  # Each may be one point, or two at home.
_MOST_DIGITS = 100
_HOW_TO_LIST = "Give the point of each checker, from 1 to 24: `6654`, or `6 6 8 10`."
_HOW_TO_WRITE = "Write the play like `13/7 8/7`, `bar/22*` or `6/off(2)`."


class Leg(NamedTuple):
    """One checker's way from one named point to the next, which may take several dice."""

    start: int
    end: int
    hits: bool = False  # It was written with a star.


Legs = tuple[Leg, ...]


def read_legs(text: str) -> Legs:
    """Reads moves, whether or not they can be played. Raises PositionError."""
    return _steps(_tidy(text))


def read_checkers(text: str) -> Side:
    """Reads separated points, as in `6 6 8 10`, or one digit a checker, as in `6654`. Raises PositionError."""
    text = unicodedata.normalize("NFKC", text).strip(" `()[].")
    words = re.split(r"[\s,;./-]+", text)
    if not re.fullmatch("[0-9]+", "".join(words)):
        raise PositionError(_HOW_TO_LIST)
    if len("".join(words)) > _MOST_DIGITS:
        raise PositionError(f"That is too many checkers; a side has at most {CHECKERS}.")
    numbers = [int(word) for word in words if word]
    if _PAIRS.fullmatch(text):
        raise PositionError(
            f"That could be {len(words)} checkers or {2 * len(words)}. "
            f"Write `{', '.join(words)}` for those points, or `{''.join(words)}` for one digit a checker."
        )
    are_points = max(numbers) < BAR and (len(words) > 1 or "0" in text)
    points = numbers if are_points else [int(digit) for digit in "".join(words)]
    if OFF in points:
        fault = "There is no 0 point." if OFF in numbers else "With a point above 9, separate them all."
        raise PositionError(f"{fault} {_HOW_TO_LIST}")
    if len(points) > CHECKERS:
        raise PositionError(f"That is {len(points)} checkers; a side has at most {CHECKERS}.")
    return side(points)


def read_dice(text: str) -> Dice:
    """Reads `65`, `6-5` and `6 5`. Raises PositionError for anything else."""
    if not (dice := re.fullmatch(r"([1-6]) ?[/,x]? ?([1-6])", _tidy(text.replace(",", " ")))):
        raise PositionError("Give two dice from 1 to 6, such as `65`.")
    return int(dice[1]), int(dice[2])


def play_of_any_roll(legs: Legs, position: Position) -> tuple[Dice, Play]:
    """Finds a play of the position's dice or, with none, of the roll that the moves imply. Raises PositionError."""
    if position.dice:
        return position.dice, _pick(legs, position, position.dice)
    found = {}
    for roll in ROLLS:
        with suppress(PositionError):
            found[roll] = _pick(legs, position, roll)
    if not found:
        raise PositionError(f"That is no legal play of any roll for {position.names[0]}.")
    likely = [roll for roll in found if roll[0] != roll[1]] or list(found)  # 8/5 6/5 is 3-1, and not 1-1.
    if len(likely) > 1:
        raise PositionError(
            f"More than one roll plays that. Put the dice first: `{likely[0][0]}{likely[0][1]}: …`."
        )
    return likely[0], found[likely[0]]


def read_play(text: str, position: Position, roll: Dice) -> Play:
    """Reads a legal play in standard notation, such as `13/7 8/7`, `31: bar/22* 6/5` or `6/off(2)`.

    Raises PositionError if the text is not a play, is illegal, or could be several plays.
    """
    typed_roll, legs = read_dice_and_legs(text, position, roll)
    if typed_roll and sorted(typed_roll) != sorted(roll):
        raise PositionError(f"That play is of {roll_name(typed_roll)}, but the dice are {roll_name(roll)}.")
    return _pick(legs, position, roll)


def read_dice_and_legs(text: str, position: Position, roll: Dice | None) -> tuple[Dice | None, Legs]:
    """Reads moves that may have their dice in front. `6-3` there is the dice only if the rest then play them."""
    text = _tidy(text)
    if not (dice := _DICE_IN_FRONT.match(text)):
        return None, _steps(text)
    typed_roll = int(dice[1]), int(dice[2])
    if dice[3] or "/" not in dice[0]:
        return typed_roll, _steps(text[dice.end() :])
    with suppress(PositionError):
        legs = _steps(text[dice.end() :])
        if sorted(typed_roll) == sorted(roll or typed_roll) and _pick(legs, position, typed_roll):
            return typed_roll, legs
    return None, _steps(text)


def completions(legs: Legs, position: Position, roll: Dice) -> list[Play]:
    """Returns the legal plays that have these moves among theirs."""
    steps = [(start, end) for start, end, _ in legs]
    containing = [play for play in legal_plays(position, roll) if steps and _has_steps(play, steps)]
    # Whoever says 13/10 means to leave a checker there, and not to go on with it.
    last_stops = {end for _, end in steps} - {start for start, _ in steps}
    staying = [
        play
        for play in containing
        if all(play.roller[point] > position.roller[point] for point in last_stops)
    ]
    return staying or containing


def _has_steps(play: Play, steps: list[tuple[int, int]]) -> bool:
    unused = list(play.moves)
    for point, end in steps:
        if point <= end:
            return False
        while point > end:
            move = next((move for move in unused if move.start == point and move.end >= end), None)
            if not move:
                return False
            unused.remove(move)
            point = move.end
    return True


def read_any_moves(text: str, position: Position) -> Play:
    """Reads moves without regard to the dice. Raises PositionError if the checkers cannot be moved so at all."""
    try:
        steps = _steps(_tidy(text))
    except PositionError:
        raise PositionError("its play cannot be read") from None
    moves: list[Move] = []
    for start, end, _ in sorted(steps, reverse=True):
        so_far = play_of(position, moves)
        if start == OFF or not so_far.roller[start]:
            raise PositionError(f"there is no checker on {start} to move")
        blockers = so_far.opponent[BAR - end] if OFF < end < BAR else 0
        if blockers > 1:
            raise PositionError(f"the {end} point is blocked")
        moves.append(Move(start, end, start - end, hit=bool(blockers)))
    return play_of(position, moves)


def _tidy(text: str) -> str:
    """Rewrites a typed play with `/` within each move, and a space between moves."""
    text = unicodedata.normalize("NFKC", text).lower().replace("×", "x")
    if text.strip().startswith("**"):
        text = text.strip().removesuffix("**")
    text = _MARK_AFTER_DICE.sub(r"\1: ", " ".join(text.split()))
    text = " ".join(_DECORATION.sub("", text).split())
    text = _BETWEEN_MOVES.sub(" ", _TO.sub("/", text))
    return re.sub(r"\s+(?=[(*]|x\d)", "", " ".join(text.split()))


def _pick(legs: Legs, position: Position, roll: Dice) -> Play:
    roller, stops, starred = position.roller, set(), set()
    for start, end, star in legs:
        roller = moved(roller, start, end)
        stops.add(end)
        if star:
            starred.add(end)
    reaching = legal_plays_leaving(position, roll, roller)
    if not reaching:
        raise PositionError(f"That is not a legal play of {roll_name(roll)} for {position.names[0]}.")

    # Notation names every point where it hits, so a blot that is passed over unnamed is not hit. But a star
    # on a point with no blot can only mean a hit on the way there.
    as_written = [play for play in reaching if play.hits <= stops]
    on_the_way = [play for play in reaching if play not in as_written]
    star_hits_nothing = any(point == OFF or position.opponent[BAR - point] != 1 for point in starred)
    if as_written and not (star_hits_nothing and on_the_way):
        return max(as_written, key=lambda play: len(play.hits))
    if len(on_the_way) > 1:
        readings = " or ".join(f"`{play}`" for play in on_the_way[:4])
        raise PositionError(f"That could be {readings}; say where it hits.")
    return on_the_way[0]


def _steps(text: str) -> Legs:
    if _NO_MOVE.fullmatch(text):
        return ()
    steps = []
    for word in text.split() or [""]:
        if not (journey := _JOURNEY.fullmatch(word)):
            raise PositionError(_HOW_TO_WRITE)
        stops = (journey[1] + journey[4]).split("/")
        points = [_point(stop.rstrip("*")) for stop in stops]
        for _ in range(int(journey[2] or journey[3] or 1)):
            steps += [
                Leg(start, end, "*" in stop)
                for (start, end), stop in zip(pairwise(points), stops[1:], strict=True)
            ]
    return tuple(steps)


def _point(name: str) -> int:
    point = _NAMED_POINTS[name] if name in _NAMED_POINTS else int(name)
    if point > BAR:
        raise PositionError(_HOW_TO_WRITE)
    return point


def read_pip_count(text: str) -> int:
    """Reads one number, with or without its unit. Raises PositionError for anything else."""
    if not (match := re.fullmatch(r"[`\s]*(\d{1,3})\s*+(?:p|pips?)?[.`\s]*", text, re.IGNORECASE)):
        raise PositionError("Type the count as one number, such as `128`. Nothing has been marked.")
    return int(match[1])


def written(legs: Legs) -> str:
    names = {BAR: "bar", OFF: "off"}
    return " ".join(
        f"{names.get(start, start)}/{names.get(end, end)}{'*' if hits else ''}" for start, end, hits in legs
    )
