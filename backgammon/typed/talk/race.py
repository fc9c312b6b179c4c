"""Finds a change to the race, such as "two pips worse"."""

import re

from ...edits import Edit, edited, pips_added, sides_for
from ...position import Colour, Position, pips
from .people import PERSON, colour_of, subject_at
from .sentence import Sentence

_PIPS = (
    r"(?:(?:about|just|only|another) )?(?P<count>\d{1,2}|an?|another)"
    r"(?: (?P<more>more|extra|additional|fewer|less))? pips?\b"
)
_FORWARD = (
    r"better|closer|nearer|shorter|faster|quicker|lower|fewer|less|forwards?"
    r"|(?:further|farther|more) (?:ahead|on|along|forward|up|advanced)"
)
_BACK = (
    r"worse|longer|slower|higher|(?:further|farther|more) (?:back|behind|away|out|from home)"
    r"|back|backwards?|more|further|farther"
)
_WAY = rf"(?:(?P<forward>{_FORWARD})|{_BACK})(?: off| to home| in the race)?\b"
_FOR = (
    rf"(?: (?:to|onto|on|off|off of|from|for|in) (?:(?P<whose>{PERSON})|the)"
    r"(?: (?:pip ?)?(?:count|total)| race| lead)?)?"
)
_SHIFTS = (
    rf"\b{_PIPS} {_WAY}{_FOR}",
    rf"\b{_WAY} (?:by )?{_PIPS}{_FOR}",
    r"\b(?:(?P<forward>tak\w+|took|knock\w*|shav\w+|subtract\w*|remov\w+|cut|cutting|trim\w*"
    rf"|gain\w*|minus)|add\w*|plus|los\w+|tack\w*)(?: off| away| on)? {_PIPS}{_FOR}(?: off| away)?",
    rf"\b(?=\S+ (?:more|extra|additional|fewer|less) |another ){_PIPS}{_FOR}",
)
_LEAD_CHANGES = (
    rf"\blead(?: (?:is|was|were))? {_PIPS} (?:(?P<forward>bigger|larger|greater|more|longer)|smaller|less|shorter)",
    r"\b(?P<count>\d{1,2}) pips? (?:(?P<forward>bigger|larger|greater|more)|smaller|less)(?: of a)? lead",
    r"\b(?:(?P<forward>increas|extend|stretch|grow)|cut|reduc|shrink|trim)\w* "
    rf"(?P<whose>{PERSON}|the) lead by (?P<count>\d{{1,2}})(?: pips?)?",
)
_STANDS = (
    r"(?:(?P<forward>ahead|up|in front|lead|leads|leading|led)|behind|down|trail|trails|trailing|trailed)"
)
_LEADS = (
    rf"\b{_PIPS} {_STANDS}\b(?: in the race)?",
    rf"\b{_STANDS}(?: in the race| the race)?(?: is| was| were)?(?: only| just)?(?: by)? {_PIPS}(?: in the race)?",
    rf"\b(?P<count>\d{{1,2}}) {_STANDS} in the race",
    rf"\b{_STANDS}(?: by)? (?P<count>\d{{1,2}}) in the race",
    rf"\b{_STANDS} (?:in )?the race by (?P<count>\d{{1,2}})\b",
)
_LEVEL = (
    r"\b(?:race|pips|pip ?counts?)(?: (?:is|was|were|are))?(?: dead)? (?:even|level|tied|equal)\b"
    r"|\b(?:even|level|tied|equal) (?:in the )?(?:race|pips)\b"
)
_COUNT = (
    r"\b(?:pip ?)?count(?: (?:is|was|were|of))? (?P<count>\d{2,3})\b(?![ -]\d| v)",
    r"\b(?:had|has|have|with|at|on) (?P<count>\d{2,3}) pips\b(?! \w+er\b| more| less| worse| back| ahead| behind)",
)


def find_race_change(sentence: Sentence, position: Position) -> list[Edit]:
    edits: list[Edit] = []
    while found := sentence.take(*_LEAD_CHANGES, *_SHIFTS):
        edits += pips_added(edited(position, edits), _whose(found, sentence, position), -_gain(found))
    if edits:
        return edits
    if found := sentence.take(*_COUNT):
        whose = _whose(found, sentence, position)
        return pips_added(position, whose, int(found["count"]) - pips(sides_for(position, whose)[0]))
    if found := sentence.take(*_LEADS, _LEVEL):
        whose = _whose(found, sentence, position)
        ours, theirs = map(pips, sides_for(position, whose))
        return pips_added(position, whose, theirs - ours - (_gain(found) if found.groupdict() else 0))
    return []


def _gain(found: re.Match[str]) -> int:
    """Returns the pips by which the player is better off."""
    said = found.groupdict()
    count = int(said["count"]) if said["count"].isdigit() else 1
    is_forward = said.get("forward") or said.get("more") in ("fewer", "less")
    is_of_the_lead = found[0].endswith(" lead") and re.search(r" (?:to|onto|off|from|of) (?!a )", found[0])
    return count if bool(is_forward) != bool(is_of_the_lead) else -count


def _whose(found: re.Match[str], sentence: Sentence, position: Position) -> Colour:
    if (whose := found.groupdict().get("whose")) and whose != "the":
        return colour_of(whose, position)
    return subject_at(found.start(), sentence, position) or colour_of("i", position)
