"""Finds who holds the cube, and the optional rules."""

import re

from ...position import Colour, Owner, Position
from ..edits import NamedCube
from .people import PERSON, colour_of
from .sentence import Sentence

_POWER = "(?:2|4|8|16|32|64)"
_VALUE = rf"(?P<value>{_POWER})\b"
_WHO = rf"(?P<who>{PERSON})(?: (?:already|still|now|is|was|were|am|are|d)){{0,2}}"
_OWNS = r"(?:owns?|owned|owning|holds?|held|holding|sitting on)"
_HAS = rf"(?:{_OWNS}|has|had|have|having|with|got)"
# "A cube" with no value is a decision, as in "do I have a cube?"
_CUBE = rf"(?:(?:the )?(?:{_POWER}[ -]?)?|an? {_POWER}[ -]?)cube\b"
_BEING = r"(?: (?:is|was|were|already|actually|still|back|sitting|being|turned)){0,3}"
_OWNERS = (
    rf"{_WHO} {_HAS} (?:{_CUBE}|it(?= (?:on|at) {_POWER}\b))",
    rf"{_WHO} {_OWNS} (?:it\b|(?:(?:a|an|the) )?(?={_POWER}\b))",
    rf"(?P<who>\b(?:white|black)) (?={_POWER}\W*$)",  # This is how the What if form takes it.
    rf"\bcube\b[^.?!]{{0,22}}?\b(?P<who>{PERSON}) side\b",
    rf"\bcube\b[^.?!]{{0,14}}?\b(?:with|owned by|held by|belongs to|belonged to) (?P<who>{PERSON})",
    rf"\bcube{_BEING} (?P<who>mine|his|hers|theirs|yours|whites|blacks)\b",
    r"\b(?P<who>my|his|her|their|whites|blacks|opponent) (?:\d+[ -]?)?cube\b(?! action| decision)",
    rf"\bgive (?P<who>{PERSON}) {_CUBE}",
    rf"\bgive {_CUBE} to (?P<who>{PERSON})",
)
_CENTRED = (
    rf"\bcube{_BEING}(?: in the)? centred\b",
    r"\bcentred(?: the)? cube\b",
    r"\b(?:initial|first) (?:double|cube)\b",
    r"\b(?:nobody|no ?1|neither)(?: side| player)? "
    r"(?:(?:owns|owned|has|had|holds) (?:the cube|it)|(?:has |had )?(?:doubled|cubed))\b",
    rf"\b(?:cube{_BEING} (?:on|at) 1|1[ -]cube)\b",
    r"\b(?:in the )?centred\b",
)
_VALUES = (
    rf"\b{_VALUE}[ -]?cube\b",
    rf"\bcube{_BEING} (?:(?:on|at|to|of) )?(?:an? )?{_VALUE}(?![/-])",
    rf"\b(?:{_HAS}|white|black|side|mine|his)(?: it)?(?: on| at| with)?(?: an?| the)? {_VALUE}(?![/-]| ?away)",
)


def find_cube(sentence: Sentence, position: Position) -> NamedCube | None:
    if taken := _once_taken(sentence, position):
        return taken
    is_the_opponents = (
        sentence.has(r"\b(?:he|she|they|opponent)(?: \w+){0,3} redouble") and not position.offer
    )
    if not is_the_opponents and (
        redouble := sentence.take(rf"\bredouble\b(?: (?:it )?(?:from {_POWER} )?to {_VALUE})?")
    ):
        value = int(redouble["value"]) // 2 if redouble["value"] else _take_value(sentence)
        sentence.take(*_OWNERS, r"\b(?:owning|holding)\b")
        return _held_by(position.colour, max(value, 2) if value else 0)
    if owned := sentence.take(*_OWNERS):
        return _held_by(colour_of(owned["who"], position), _take_value(sentence))
    if sentence.take(*_CENTRED):
        return NamedCube(None)
    if sentence.take(rf"\b(?:owning|holding) {_CUBE}|\bcube ownership\b|\bowned cube\b"):
        return _held_by(position.colour, _take_value(sentence))
    if sentence.find(r"\bcube\b") and (value := _take_value(sentence)):
        return _held_by(position.colour.other if position.owner is Owner.OPPONENT else position.colour, value)
    return None


def find_rule(sentence: Sentence, name: str) -> bool | None:
    """Says whether the sentence turns a money rule on or off. `name` is a pattern."""
    if sentence.take(
        rf"\b(?:no|without|sans|non)[ -](?:the )?{name}\b", rf"\b{name}(?: rule)?(?: is| was)? off\b"
    ):
        return False
    return True if sentence.take(rf"\b{name}\b(?: rule)?") else None


def _take_value(sentence: Sentence) -> int:
    """The value may be among the words that named the owner, so it is looked for in the whole sentence."""
    for pattern in _VALUES:
        if found := re.search(pattern, sentence.whole):
            sentence.remove(found)
            return int(found["value"])
    return 0


def _held_by(owner: Colour, value: int) -> NamedCube:
    return NamedCube(owner, value or None)


def _once_taken(sentence: Sentence, position: Position) -> NamedCube | None:
    """Reads "I double, he takes", and the "after I take" of a double that is pending."""
    doubles, takes = (
        r"(?:re)?(?:doubl(?:e|es|ed|ing)|cub(?:e|es|ed|ing)|ships?(?: it)?)",
        r"(?:takes?|took|taken|accepts?)(?: it)?\b",
    )
    if found := sentence.take(
        rf"{_WHO}(?: had| have)? {doubles}(?: already| him| her| me| it| now| here)?"
        rf"(?:,? and|,)? (?:{PERSON} )?(?:had )?{takes}(?!\?| or)",
        r"^d/?t\b(?=.*\d)",
        rf"(?:^{doubles}|\bcube goes over)(?:,? and |[ ,/-]+)(?:{PERSON} )?{takes}(?=.*\broll)",
        rf"\bafter (?:the |a )?(?:{doubles}(?:,? and |[ ,/-]+)(?:a )?{takes}|d/?t\b)",
    ):
        doubler = colour_of(found["who"], position) if found.groupdict() else position.colour
        may_double = position.owner is Owner.CENTRE or (position.owner is Owner.ROLLER) == (
            doubler is position.colour
        )
        return NamedCube(
            doubler.other, _take_value(sentence) or (2 * position.cube if may_double else position.cube)
        )
    if position.offer and sentence.take(
        rf"\bafter (?:{PERSON} {takes}|the take\b|taking\b)",
        rf"{PERSON} {takes}(?=(?:,| and| then)+ {PERSON} (?:roll|throw|get|shak))",
    ):
        return NamedCube(position.colour.other, 2 * position.cube)
    return None
