"""A position that has no ID, typed from memory: an opening's plays, each side's checkers, or two pip counts."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..dice import roll_name
from ..match import OPENING
from ..methods.benjamin import FEWEST_PIPS
from ..position import BAR, CHECKERS, Colour, Position, PositionError, Side, side
from .notation import read_checkers, read_dice, read_play
from .tidy import tidy

LONGEST = 1000  # Characters.

_START = re.compile(r"(?:from the )?(?:start|opening)\b[:,]? ?(?=$|[1-6])")
_DICE = r"(?<![\d/(x*-])[1-6][1-6](?![\d/(*]|-\d)|[1-6]-[1-6](?=:)|(?:^|(?<=; ))[1-6]-[1-6]\b"
_DICE_AFTER_A_COMMA = r"(?<=, )[1-6]-[1-6]\b"  # Where moves are written with dashes, this is a move.
_DICE_AT_THE_END = re.compile(r"[,;]? (?:(?:white|black) )?(?:to play|rolls|rolled|dice):? ([1-6]-?[1-6])$")
_BY_COLOUR = re.compile(
    r"(white|black):? ?(.+?)[,;]? (?:(?:v|vs|versus|against) )?(?!\1)(?:white|black):? ?(.+)"
)
_AGAINST = re.compile(r"([^v|]+?)(?: (?:v|vs|versus|against) | ?\| ?)([^v|]+)")
_POINT = r"(?:bar|\d{1,2})"
_STACK = re.compile(
    rf"(?P<count>\d+) on (?:the )?(?P<on>{_POINT})|(?P<point>{_POINT}) ?(?:\((?P<times>\d+)\)|x(?P<by>\d+))?"
)
_ONLY_CHECKERS = re.compile(r"(?:bar|on|the|and|[\dx(), ])+")
_PIPS = re.compile(r"(?:pips:? )?(\d{2,3})(?: ?[-/,] ?| (?:v|vs|versus|to|against) | )(\d{1,3})(?: pips)?")
_A_WORD_OF_TALK = re.compile(
    r"(?<=[\d)r][\s,;.?|`-])[\s,;.?|`-]*"
    r"(?!(?:white|black|bar|b|off|o|on|the|and|v|vs|versus|against|to|play"
    r"(?=:? \d)|rolls|rolled|dice|pips|x|no|move|dances?|fans?)\b)(?:[^\W\d]|\d+a\d)",
    re.IGNORECASE,
)
_HOW_TO_LIST = (
    "Give each side's points, counted from its own home: `white 24(2) 13(5) 8(3) 6(5), black bar 13(4) 6(5)`."
)


class PipCounts(NamedTuple):
    roller: int
    opponent: int


def read_typed(text: str) -> Position | PipCounts | None:
    """Returns None for text that is none of the three. Raises PositionError for one with a mistake."""
    if len(text) > LONGEST:
        return None
    text = tidy(text.strip().replace("\n", ", ")).replace("×", "x").replace("vs.", "vs").strip("|?. ")
    if start := _START.match(text):
        return _played_from_the_start(text[start.end() :])
    return _pip_counts(text) or _checkers(text)


def split_typed(text: str) -> tuple[str, str]:
    """Parts a position that was typed from any words that follow it."""
    if not (question := _A_WORD_OF_TALK.search(text)):
        return text, ""
    return text[: question.start()].strip(" ,;.-"), text[question.start() :]


def pip_counts(roller: int, opponent: int) -> PipCounts:
    """Raises PositionError for a race that is too short to judge by its pips."""
    if roller < FEWEST_PIPS:
        raise PositionError(
            f"Benjamin's formulas start at {FEWEST_PIPS} pips. Give the checkers instead: `6654 v 5421`."
        )
    return PipCounts(roller, opponent)


def _played_from_the_start(text: str) -> Position:
    """White moves first. A last roll with no play after it is still to be played."""
    rolls = list(re.finditer(f"{_DICE}|{_DICE_AFTER_A_COMMA}" if "/" in text else _DICE, text))
    if text and (not rolls or rolls[0].start()):
        raise PositionError("Put the dice before each play: `start 31: 8/5 6/5, 62`.")
    position, ends = OPENING, [*(roll.start() for roll in rolls[1:]), len(text)]
    for number, (roll, end) in enumerate(zip(rolls, ends, strict=False), start=1):
        dice, moves = read_dice(roll[0]), text[roll.end() : end].strip(" :,;.")
        if not moves and number == len(rolls):
            return replace(position, dice=dice)
        try:
            position = read_play(moves, position, dice).applied_to(position)
        except PositionError as fault:
            turn = f"In turn {number}, {position.names[0]}'s {roll_name(dice)}"
            raise PositionError(f"{turn}: {str(fault)[0].lower()}{str(fault)[1:]}") from None
    return position


def _pip_counts(text: str) -> PipCounts | None:
    if not (found := _PIPS.fullmatch(text)):
        return None
    ours, theirs = found.groups()
    if "pips" not in text and set(ours + theirs) <= set("123456"):
        raise PositionError(
            f"That could be pips or checkers: say `{ours} v {theirs} pips`, or `white {ours}, black {theirs}`."
        )
    return pip_counts(int(ours), int(theirs))


def _checkers(text: str) -> Position | None:
    """The side that is given first is on roll."""
    dice = _DICE_AT_THE_END.search(text)
    text = text[: dice.start()] if dice else text
    if not (found := _BY_COLOUR.fullmatch(text) or _AGAINST.fullmatch(text)):
        return None
    *named, ours, theirs = found.groups()
    if not all(map(_ONLY_CHECKERS.fullmatch, (ours, theirs))):
        return None
    colour = Colour(named[0].capitalize()) if named else Colour.WHITE
    position = Position(_side(ours, colour), _side(theirs, colour.other), colour=colour)
    if not dice:
        return position
    is_the_other_side = colour.other.value.lower() in dice[0]
    return replace(position.turned() if is_the_other_side else position, dice=read_dice(dice[1]))


def _side(text: str, colour: Colour) -> Side:
    if not re.search(r"[a-z(]", text):
        return read_checkers(text)
    if re.sub(r"[, ]|and", "", _STACK.sub("", text)):
        raise PositionError(_HOW_TO_LIST)
    stacks = []
    for stack in _STACK.finditer(text):
        name = stack["on"] or stack["point"]
        point = BAR if name == "bar" else int(name)
        if not 1 <= point <= BAR:
            raise PositionError(f"There is no {point} point.")
        stacks.append((point, int(stack["count"] or stack["times"] or stack["by"] or 1)))
    if (total := sum(count for _, count in stacks)) > CHECKERS:
        raise PositionError(f"{colour.value} has {total} checkers; a side has at most {CHECKERS}.")
    return side(point for point, count in stacks for _ in range(count))
