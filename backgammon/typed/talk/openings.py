"""Finds an opening, by name or in Nactation, as in "an opening 64" or `21S-64`."""

import re

from ...ideas.plays import COMES_DOWN, play_idea
from ...phrases import joined
from ...position import Dice, PositionError
from ..named_plays import Aim, Wanted
from ..what_if import Change, Happening, Rolls
from .sentence import Sentence, any_of

_OPENING = any_of(
    r"(?<!an )opening(?= (?:roll |with |an? )*(?:double )?[1-6])|an opening"
    r"|(?:the |as an? )?opening (?:roll|move|position|play)|opener|(?:in|from|at) the (?:opening|start)"
    r"|first (?:roll|move) of the game|start(?:ing)? position|open with"
)
_NACTATION = re.compile(
    r"(?<![\w/-])((?:[1-6]{2}[A-Za-z$@][ -]+)*[1-6]{2}[A-Z$@]"
    r"|(?:[1-6]{2}[A-Za-z$@]-)+[1-6]{2}[a-z]?|(?:[1-6]{2}[A-Z$@] )+[1-6]{2})(?![\w/$@-])"
)
_LETTERS = {
    "B": ("steps up", "comes down from the midpoint"),
    "D": ("comes down from the midpoint",),
    "H": ("hits",),
    "K": ("hits two",),
    "P": ("makes a point",),
    "R": ("runs",),
    "S": ("splits", "comes down from the midpoint"),
    "U": ("steps up",),
    "X": ("hits", "splits"),
    "Z": ("splits", "comes down from the midpoint"),
    "$": ("slots", "comes down from the midpoint"),
    "@": ("anchors",),
}


def names_an_opening(sentence: Sentence) -> bool:
    return sentence.take(_OPENING) is not None


def find_nactation(text: str) -> tuple[str, Change | None]:
    """Returns the text without the sequence, and the opening that it gives. Raises PositionError for an unknown letter.

    A play at the end is graded. One that has a roll after it is made.
    """
    if not (found := _NACTATION.search(text)):
        return text, None
    happenings: list[Happening] = []
    for high, low, letter in re.findall(r"([1-6])([1-6])([A-Za-z$@]?)", found[0]):
        dice = int(high), int(low)
        happenings += [Rolls(dice), _play(letter.upper(), dice)] if letter else [Rolls(dice)]
    last = happenings[-1]
    named = (last,) if isinstance(last, Wanted) else ()
    change = Change(restart=True, happenings=tuple(happenings[: len(happenings) - len(named)]), named=named)
    return f"{text[: found.start()]} {text[found.end() :]}", change


def _play(letter: str, dice: Dice) -> Wanted:
    if letter not in _LETTERS:
        raise PositionError(
            f"In Nactation I know {joined(f'`{each}`' for each in _LETTERS)}, but not `{letter}`."
        )
    first, *others = (Aim(play_idea(name)) for name in _LETTERS[letter])
    if letter in "SZ":  # S splits with the larger die, or with a 1 or where that is blocked, the smaller.
        is_larger = letter == "S" and min(dice) > 1 and max(dice) != 5
        first = first._replace(die=max(dice) if is_larger else min(dice))
    elif letter in "DU":
        first = first._replace(times=2)
    elif letter == "R":
        others = [Aim(COMES_DOWN, is_avoided=True)]
    return Wanted(aims=(first, *others))
