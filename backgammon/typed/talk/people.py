"""Whom a sentence means by "I", "he" or a colour."""

import re

from ...position import Colour, Position
from .sentence import Sentence

_DECIDER = "i|im|id|ive|me|my|mine|we|our|us|you|your|yours|youre|myself"
_OTHER = "(?:(?:my|the) )?opponent|he|hes|hed|him|his|she|shes|her|hers|they|theyre|them|their|theirs"
_COLOUR = "whites?|blacks?"
PERSON = rf"\b(?:{_OTHER}|{_DECIDER}|{_COLOUR}|roller|doubler|taker)\b"

_BEING = r"(?: (?:is|was|were|am|are|being))?"


def colour_of(person: str, position: Position) -> Colour:
    """Takes "I" for the player who must decide, which after a double is the taker."""
    if re.fullmatch(_COLOUR, person):
        return Colour(person.removesuffix("s").capitalize())
    if person in ("roller", "doubler", "taker"):
        return position.colour.other if person == "taker" else position.colour
    decider = position.colour.other if position.offer else position.colour
    return decider if re.fullmatch(_DECIDER, person) else decider.other


def last_person(words: str, position: Position) -> Colour | None:
    """Returns whom these words named last. A "you" in front of a question is only the one who is asked."""
    people = re.findall(
        PERSON, re.sub(r"\b(?:can|could|would|do|will) you\b|\b(?:tell|show|give) me\b", "", words)
    )
    return colour_of(people[-1], position) if people else None


def find_who_is_on_roll(sentence: Sentence, position: Position) -> Colour | None:
    """A bare "he rolls" means whoever is on roll already, so it takes a colour or plain words to pass the turn."""
    if said := sentence.take(
        rf"(?P<who>{PERSON}){_BEING} (?:on (?:roll|turn|shake)|to (?:roll|play|move))\b",
        rf"\b(?:its|it is|it was|it were) (?P<who>{PERSON}) (?:roll|turn|move|shake)\b",
    ):
        return colour_of(said["who"], position)
    if sentence.take(rf"\bother (?:side|player|checker){_BEING} (?:on roll|to (?:roll|play|move))\b"):
        return position.colour.other
    rolls = sentence.find(rf"\b({_COLOUR})(?: had| has)? (?:rolls?|rolled|rolling|throws|threw)\b")
    if rolls and not sentence.has(r"\bafter\b"):  # After a play, the other side's roll is its reply.
        return colour_of(rolls[1], position)
    return None


def subject_at(place: int, sentence: Sentence, position: Position) -> Colour | None:
    """Returns whom the clause has named last before this place."""
    return last_person(sentence.leading_up_to(place), position)
