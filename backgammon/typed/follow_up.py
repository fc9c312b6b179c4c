"""The few things that a member can say in reply to an answer. Anything else is chat."""

import re

from ..position import BAR
from .edits import CUBE
from .tidy import tidy
from .what_if import Change

_LONGEST = 80
_LEAD_IN = re.compile(r"(?:(?:and|but|so|ok|what about|how about|what if|at|with|for|an?|it's|it is)[ ,]+)*")
_DICE = re.compile(r"([1-6][- ]?[1-6])")
_SCORE = re.compile(
    r"(?:money|unlimited|dmp|\d+ ?-?(?:a|away)[ ,/-]*(?:vs? ?)?\d+ ?-?(?:a|away)|-\d+[ ,/]*-\d+|\d+-\d+ to \d+)"
    r"(?:[ ,]*(?:post[ -]?crawford|pc|crawford|c))?"
)
_STOP = r"(?:bar|off|\d{1,2})\*?"
_PLAY = re.compile(
    rf"(?:(?P<dice>[1-6]-?[1-6]): ?|[1-6][1-6] )?(?P<moves>(?:{_STOP}(?:[/-]{_STOP})+(?: ?\([1-4]\))?\*?(?:[ ,]+|$))+)"
)


def read_follow_up(text: str) -> Change | None:
    """Recognises a change by its shape, or returns None. `Change.applied_to` checks that it fits the position."""
    if len(text) > _LONGEST:
        return None
    text = tidy(text).replace("||", "").strip(" ?!.")
    lead_in = _LEAD_IN.match(text)
    assert lead_in
    said = text[lead_in.end() :].removesuffix(" instead")
    if _DICE.fullmatch(said):
        return Change(dice=said)
    if _SCORE.fullmatch(said):
        return Change(score=said)
    if _is_cube(said):
        return Change(cube=said)
    unprefixed = said.removeprefix("after ")
    if (play := _PLAY.fullmatch(unprefixed)) and _is_play(play["moves"], announced=unprefixed != said):
        return Change(dice=play["dice"] or "", play=unprefixed, makes_play=unprefixed != said)
    return None


def _is_cube(said: str) -> bool:
    """Says whether the text gives a cube. A phrase such as `white has 15` is about something else."""
    if not (cube := CUBE.fullmatch(said)):
        return False
    return bool(cube["centred"]) or "cube" in said or int(cube["value"] or 0).bit_count() == 1


def _is_play(moves: str, *, announced: bool) -> bool:
    """Says whether the moves are a play. 50/50 and 10/10 go nowhere, and a lone 7-3 is more likely a score."""
    steps = [(int(start), int(end)) for start, end in re.findall(r"(\d+)\*?[/-](?=(\d+))", moves)]
    if not all(BAR >= start > end for start, end in steps):
        return False
    return announced or "/" in moves or len(moves.split()) > 1
