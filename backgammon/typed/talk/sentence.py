"""A reply in plain spelling, from which each finder takes the words that it understands.

Plain spelling has lower case, no apostrophes, figures for numbers and named points, and `checker` and `point` for
all their synonyms and plurals.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

from ..tidy import tidy
from .words import FAMILIAR, NUMBERS, OFTEN_MISTYPED, SHORT_FORMS

TAKEN = "\N{MIDDLE DOT}"
"""This fills the place of what has been taken, so that the other words keep their places."""

_MARKUP = re.compile(r"\|\||\*\*|__|~~|[\\'’\u2018\"“”\u200b-\u200f\ufe0f]|<a?:\w+:\d+>|https?://\S+")
_WORD = re.compile(r"[a-z]+")
_PRONOUN_ONE = re.compile(
    r"\b(this|that|which|nice|good|great|tough|close|hard|easy|fun"
    r"|cool|other|no|last|next|first|same|tricky|interesting|small|big|a) one\b"
    r"(?![ -](?:point|from|away|and\b|one|two|three|four|five|six))"
)
_TWENTIES = re.compile(r"\b20[ -](one|two|three|four|five)\b")
_ENTRY = re.compile(r"\bbar (19|2[0-4])\b(?![/-])")
_ARROW_AFTER_DICE = re.compile(r"(?<![\d/-])([1-6]-?[1-6]) ?[=-]?> ?(?=(?:bar|\d+)/)")
_SHORT_WORD = 5  # One slip in a word this short, such as "money", often makes another word.
_LEAST_LIKENESS = 0.83  # This allows one slip in a word of six letters.


_RESPELLINGS = {
    r"\bcubes (?=already|still|on|in|at|with|mine|cent)": "cube is ",
    r"\bboth bar[ -](?:points|pts)\b": "make the 7 point and make the 18 point",
    r"\bbar[ -](?:point|pt)\b": "7 point",
    r"\b((?:slot\w*|mak\w+|made|cover\w*|clear\w*) (?:the|my|his|her)|to (?:his|her|my)) bar\b": r"\1 7 point",
    r"\b(his|her|the|my) (\d\d)s\b": r"\1 back checkers",
    r"\bthe one (?=(?:on|from) (?:the|my|his|her) )": "the checker ",
    r"\bhand (?=him|her|me|white|black|the cube)": "give ",
    r"^(?:it was |its |this is |this was )?(?:a |for )?money(?: game)?,? but ": "",
    r"\bmy roll (?:is|was)\b": "i roll",
    r"\brun (?:it|this) (?:through|thru)\b": "try",
    r", (?:the )?whole roll\b": " with the whole roll",
    r"\bthe g\b": "the gammon",
    r"\bgolden anchor\b": "20 point",
    r"\bmid[ -](?:point|pt)\b": "13 point",
    r"\bgolden (?:point|pt)\b": "5 point",
    r"\b(up )?in the air\b|\bup on the (?:roof|bar)\b": "on the bar",
    r"(?<=\d)-?(?=pts?\b|points?\b|pips?\b)": " ",
    r"(?<=/\d)x\b|(?<=/\d\d)x\b": "*",
    r"\ba couple(?: of)?\b": "2",
    r"\bmid[ -]?game\b": "middle game",
}
_CLAUSE = re.compile(r"(?:(?!\bbut\b)(?:[^.,;!?]|[.,](?=\d)(?<=\d.)))+[.,;!?]*|but")


class Span(NamedTuple):
    start: int
    end: int


class Sentence:
    def __init__(self, text: str) -> None:
        text = _MARKUP.sub("", tidy(text.replace("\n", ". ")))
        for typed, plain in {
            "re-": "re",
            "→": "->",
            "×": "x",
            "w/o ": "without ",
            "w/ ": "with ",
            "twenty": "20",
        }.items():
            text = text.replace(typed, plain)
        text = _PRONOUN_ONE.sub(r"\1", text)
        text = _TWENTIES.sub(lambda units: f"2{NUMBERS[units[1]]}", text)
        text = _ARROW_AFTER_DICE.sub(r"\1: ", _ENTRY.sub(r"bar/\1", text))
        for pattern, plain in _RESPELLINGS.items():
            text = re.sub(pattern, plain, text)
        self.whole = _WORD.sub(lambda word: _plainly(word[0]), text).strip()
        self.rest = self.whole
        self.clauses = [Span(*clause.span()) for clause in _CLAUSE.finditer(self.whole)]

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

    def take_all(self, *patterns: str) -> list[re.Match[str]]:
        return list(iter(lambda: self.take(*patterns), None))

    def remove(self, found: re.Match[str]) -> None:
        self.blank(Span(*found.span()))

    def blank(self, span: Span) -> None:
        self.rest = f"{self.rest[: span.start]}{TAKEN * (span.end - span.start)}{self.rest[span.end :]}"

    def forget(self, span: Span) -> None:
        """Treats some words as if they had never been said."""
        self.blank(span)
        self.whole = f"{self.whole[: span.start]}{TAKEN * (span.end - span.start)}{self.whole[span.end :]}"

    def clause_at(self, place: int) -> Span:
        return next((clause for clause in self.clauses if place < clause.end), Span(0, len(self.whole)))

    def text_of(self, span: Span) -> str:
        return self.whole[span.start : span.end].strip()

    def leading_up_to(self, place: int) -> str:
        """Returns the words of a clause that come before this place."""
        return self.whole[self.clause_at(place).start : place]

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
