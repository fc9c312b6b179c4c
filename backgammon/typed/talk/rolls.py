"""Finds dice."""

import re
from typing import NamedTuple

from .questions import is_a_request
from .sentence import Sentence

_ALONE = r"(?<![\d/.:$£€#-])(?<!many of )(?<!out of )"
_UNITS = r"percent|rolls\b|numbers|hit|pips?|shots?|point|min|sec|hour|am\b|pm\b|year|game|ply|of\b"
_NOT_A_MEASURE = rf"(?![\d%/]|[.:-]\d| ?(?:{_UNITS}))"
_DOUBLES = (
    r"\b(?:double|doubles|set of|pair of)[ -]([1-6])s?\b(?!-)",
    r"\b([1-6])s\b",
)
_PAIRS = (
    rf"{_ALONE}\b([1-6])(?: ?[-/,x&+] ?| )?([1-6])s?\b{_NOT_A_MEASURE}",
    rf"{_ALONE}\b([1-6]) and (?:an? )?([1-6])\b{_NOT_A_MEASURE}",
)
_NICKNAMES = {
    r"\b(?:ace[ -]deuce|deuce[ -]ace|acey[ -]deucey)\b": "21",
    r"\bsnake ?eyes\b": "11",
    r"\bbox cars\b": "66",
    r"\blovers leap\b": "65",
}
_BEFORE_THE_ROLL = (
    r"\b(?:before (?:the roll|rolling|[a-z]+ roll(?:ed|s)?)|pre[ -]?roll|(?:no|without(?: the)?) dice)\b"
)
_ONLY_A_FIGURE = r"\b(?:im|i am|hes|shes|is|has|have) \d\d$|^\d/\d$"


class SaidRoll(NamedTuple):
    dice: str  # This is as `Change` reads it.
    place: int  # This is where it stands in the sentence.


def find_rolls(sentence: Sentence) -> list[SaidRoll]:
    """Lists every roll, in the sentence's order."""
    rolls = []
    if found := sentence.take(_BEFORE_THE_ROLL):
        rolls.append(SaidRoll("none", found.start()))
    for pattern, dice in _NICKNAMES.items():
        if found := sentence.take(pattern):
            rolls.append(SaidRoll(dice, found.start()))
    while found := sentence.take(*_DOUBLES, *_PAIRS):
        if not re.search(r"\b(?:instead of|rather than|not) (?:an? |the )?$", sentence.before(found)):
            rolls.append(SaidRoll(found[1] + found.groups()[-1], found.start()))
    if not is_a_request(sentence) and sentence.has(_ONLY_A_FIGURE):
        return []
    return sorted(rolls, key=lambda roll: roll.place)
