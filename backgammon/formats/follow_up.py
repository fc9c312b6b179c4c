"""The few things that a member can say in reply to an answer. Anything else is chat."""

import re

from ..what_if import Change
from .edits import CUBE, tidy

_LONGEST = 80
_LEAD_IN = re.compile(r"(?:(?:and|but|so|ok|what about|how about|what if|at|with|for|an?|it's|it is)[ ,]+)*")
_DICE = re.compile(r"([1-6][- ]?[1-6])")
_SCORE = re.compile(
    r"(?:money|unlimited|dmp|\d+ ?-?(?:a|away)[ ,/-]*(?:vs? ?)?\d+ ?-?(?:a|away)|-\d+[ ,/]*-\d+|\d+-\d+ to \d+)"
    r"(?:[ ,]*(?:post[ -]?crawford|pc|crawford|c))?"
)
_STOP = r"(?:bar|off|\d{1,2})\*?"
_PLAY = re.compile(rf"(?:[1-6]-?[1-6]:? )?(?:{_STOP}(?:/{_STOP})+(?: ?\([1-4]\))?\*?(?:[ ,]+|$))+")


def read_follow_up(text: str) -> Change | None:
    """Knows a change by its shape. Whether it fits the position is for `Change.applied_to` to say."""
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
    if (cube := CUBE.fullmatch(said)) and (cube["centred"] or cube["value"] or "cube" in said):
        return Change(cube=said)
    play = said.removeprefix("after ")
    if _PLAY.fullmatch(play):
        return Change(play=play, makes_play=play != said)
    return None
