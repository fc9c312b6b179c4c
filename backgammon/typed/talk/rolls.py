"""Finds dice."""

import re

from ..what_if import Rolls
from .questions import is_a_request
from .sentence import Sentence, Span
from .turns import Mention

_ALONE = r"(?<![\d/.:$£€#-])(?<!many of )(?<!out of )"
_UNITS = r"percent|rolls\b|numbers|hit|pips?|shots?|point|min|sec|hour|am\b|pm\b|year|game|ply|of\b"
_NOT_A_MEASURE = rf"(?![\d%/]|[.:-]\d| ?(?:{_UNITS}))"
_DOUBLES = (
    r"\b(?:double|doubles|set of|pair of)[ -]([1-6])s?\b(?!-)",
    r"\b([1-6])s\b",
)
_PAIRS = (
    rf"{_ALONE}\b([1-6])(?: ?[-/,x&+] ?| )?([1-6])s?\b{_NOT_A_MEASURE}(?: from the bar)?",
    rf"{_ALONE}\b([1-6]) and (?:an? )?([1-6])\b{_NOT_A_MEASURE}",
)
_NICKNAMES = {
    r"\bacey[ -]deucey\b": (2, 1),
    r"\bsnake ?eyes\b": (1, 1),
    r"\bbox cars\b|\bboxes\b": (6, 6),
}
_BEFORE_THE_ROLL = (
    r"\b(?:before (?:the roll|rolling|[a-z]+ roll(?:ed|s)?)|pre[ -]?roll|(?:no|without(?: the)?) dice)\b"
)
_ONLY_A_FIGURE = r"\b(?:im|i am|hes|shes|is|has|have) \d\d$|^\d/\d$"


def find_rolls(sentence: Sentence) -> list[Mention]:
    rolls = []
    if found := sentence.take(_BEFORE_THE_ROLL):
        rolls.append(Mention(Span(*found.span()), Rolls(None)))
    for pattern, dice in _NICKNAMES.items():
        if found := sentence.take(pattern):
            rolls.append(Mention(Span(*found.span()), Rolls(dice)))
    while found := sentence.take(*_DOUBLES, *_PAIRS):
        if not re.search(r"\b(?:instead of|rather than|not) (?:an? |the )?$", sentence.before(found)):
            rolls.append(Mention(Span(*found.span()), Rolls((int(found[1]), int(found.groups()[-1])))))
    if not is_a_request(sentence) and sentence.has(_ONLY_A_FIGURE):
        return []
    return rolls


def has_a_roll(sentence: Sentence) -> bool:
    return any(map(sentence.find, (*_DOUBLES, *_PAIRS, *_NICKNAMES)))
