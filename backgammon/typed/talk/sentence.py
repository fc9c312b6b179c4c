"""A reply in plain spelling, from which each finder takes the words that it understands."""

import re
from difflib import get_close_matches

from ..tidy import tidy
from .vocabulary import FAMILIAR, NUMBERS, OFTEN_MISTYPED, SHORT_FORMS

TAKEN = "\N{MIDDLE DOT}"
"""This fills the place of what has been taken, so that the other words keep their places."""

_MARKUP = re.compile(r"\|\||\*\*|__|~~|[\\'’\u2018\"“”\u200b-\u200f\ufe0f]|<a?:\w+:\d+>|https?://\S+")
_WORD = re.compile(r"[a-z]+")
_PRONOUN_ONE = re.compile(
    r"\b(this|that|which|nice|good|great|tough|close|hard|easy|fun|cool|other|no|last|next|first|second|same|a) one\b"
    r"(?![ -](?:point|away|and\b|one|two|three|four|five|six))"
)
_TWENTIES = re.compile(r"\b20[ -](one|two|three|four|five)\b")
_ENTRY = re.compile(r"\bbar (19|2[0-4])\b(?![/-])")
_ARROW_AFTER_DICE = re.compile(r"(?<![\d/-])([1-6]-?[1-6]) ?[=-]?> ?(?=(?:bar|\d+)/)")
_SHORT_WORD = 5  # One slip in a word this short, such as "money", often makes another word.
_LEAST_LIKENESS = 0.83  # This allows one slip in a word of six letters.


class Sentence:
    def __init__(self, text: str) -> None:
        text = (
            _MARKUP.sub("", tidy(text))
            .replace("re-", "re")
            .replace("→", "->")
            .replace("×", "x")
            .replace("w/o ", "without ")
        )
        text = _PRONOUN_ONE.sub(r"\1", text.replace("w/ ", "with ")).replace("twenty", "20")
        text = _TWENTIES.sub(lambda units: f"2{NUMBERS[units[1]]}", text)
        text = _ARROW_AFTER_DICE.sub(r"\1: ", _ENTRY.sub(r"bar/\1", text))
        text = re.sub(r"\bcubes (?=already|still|on|in|at|with|mine|cent)", "cube is ", text)
        self.whole = _WORD.sub(lambda word: _plainly(word[0]), text).strip()
        self.rest = self.whole

    def has(self, pattern: str) -> bool:
        """Looks at the whole sentence, including what has been taken."""
        return re.search(pattern, self.whole) is not None

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.rest)

    def take(self, *patterns: str) -> re.Match[str] | None:
        """Takes what the first pattern to match finds."""
        for pattern in patterns:
            if found := self.find(pattern):
                self.remove(found)
                return found
        return None

    def remove(self, found: re.Match[str]) -> None:
        self.rest = f"{self.rest[: found.start()]}{TAKEN * len(found[0])}{self.rest[found.end() :]}"

    def before(self, found: re.Match[str]) -> str:
        return self.whole[: found.start()]

    @property
    def strange_words(self) -> list[str]:
        """Lists the words that are left and that talk about a position seldom has."""
        return [word for word in _WORD.findall(self.rest) if word not in FAMILIAR]


def any_of(*phrases: str) -> str:
    """Returns a pattern that finds any of these patterns as whole words."""
    return rf"\b(?:{'|'.join(phrases)})\b"


def _plainly(word: str) -> str:
    word = re.sub(r"(.)\1{2,}$", r"\1", word)  # This mends "whyyy".
    if word in NUMBERS:
        return str(NUMBERS[word])
    if word in SHORT_FORMS:
        return SHORT_FORMS[word]
    if word in FAMILIAR:
        return word
    alike = [each for each in OFTEN_MISTYPED if each[0] == word[0]]
    if jumbled := [each for each in alike if sorted(each) == sorted(word)]:
        return jumbled[0]
    alike = [each for each in alike if len(each) > _SHORT_WORD]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=_LEAST_LIKENESS)), word)
