"""Finds checkers that are moved, added or taken away, and writes them as `with_checkers` reads them."""

import re

from ...position import BAR, Position
from .people import PERSON, last_person
from .sentence import Sentence

_NAMED_POINTS = {
    "ace": 1,
    "deuce": 2,
    "mid": 13,
    "midpoint": 13,
    "barpoint": 7,
    "bar point": 7,
    "bar": BAR,
    "roof": BAR,
}
_OWNER = rf"(?:(?:the|its|{PERSON}) )?(?:own )?"
_THING = r"(?:checker|blots?|spares?|builders?|stragglers?)"
_HOW_MANY = r"(?:(?P<count>[1-9]|both)|an?|the|that|another)"
_CHECKERS = rf"(?:{_HOW_MANY} )?(?:of )?{_OWNER}(?:(?:back|last|rear|extra|spare|lone) )?{_THING}"
_SOME = rf"(?:{_CHECKERS}|(?P<bare>[1-9])(?: of {PERSON})?)"
_MOVE = r"(?:move|moves|moved|moving|shift|shifted|slide|put|take|bring|pull|push|drop)"
_REMOVE = r"(?:remove|removed|take|took|bear|bore|without)(?: off| away)?"
_BEING = (
    r"(?: (?:is|was|were|are|sat|had been|moved|moves|went|already|still|back|up|over|down|instead)){0,3}"
)


def _point(name: str) -> str:
    names = "|".join(sorted(_NAMED_POINTS, key=len, reverse=True))
    return rf"{_OWNER}(?P<{name}>\d{{1,2}}|{names})(?:[ -]?point)?\b(?![/-]\d)"


_START, _END = _point("start"), _point("end")
_MOVED = (
    rf"\b{_SOME}{_BEING} (?:from|on|off|at) {_START}{_BEING} (?:to|on|onto|at|->) {_END}",
    rf"\b{_SOME}{_BEING} (?:on|at|to) {_END},? (?:instead of|rather than|and not|not|from)(?: on| at)? {_START}",
    rf"\b{_SOME} (?:from|off) {_START},? (?:and )?(?:put|add|place|stick) (?:it|them) (?:on|onto|to) {_END}",
    rf"\b{_START} {_THING}{_BEING} (?:to|on|onto|at) {_END}",
    rf"\b{_MOVE} {_CHECKERS} {_START} (?:to|->) {_END}",
)
_REMOVED = (
    rf"\b{_REMOVE} {_SOME} (?:from|on|off|off of) {_START}(?: off| away)?",
    rf"\b(?P<count>[1-9]) (?:fewer|less)(?: {_THING})? on {_START}",
    rf"\b{_SOME} (?:on|from) {_START}{_BEING} (?:off|gone|borne off|removed)\b",
)
_ADDED = (
    rf"\b(?:add|added|adding) {_SOME} (?:to|on|onto) {_END}",
    rf"\b(?:(?P<count>[1-9]) (?:more|extra)|an extra|another)(?: {_THING})? on {_END}",
)


def find_checker_changes(sentence: Sentence, position: Position) -> str:
    changes = []
    while found := sentence.take(*_MOVED, *_REMOVED, *_ADDED):
        changes.append(_written(found, sentence, position))
    return ", ".join(changes)


def _written(found: re.Match[str], sentence: Sentence, position: Position) -> str:
    said = found.groupdict()
    having = re.search(rf"{PERSON} (?:has|had|have|with) $", sentence.before(found))
    first_named = re.search(PERSON, having[0] if having else found[0])
    owner = (first_named and last_person(first_named[0], position)) or position.colour
    start, end = _number(said.get("start")), _number(said.get("end"))
    checkers = position.roller if owner is position.colour else position.opponent
    is_by_the_picture = owner is not position.colour and 0 < start < BAR and not checkers[start]
    if is_by_the_picture and checkers[BAR - start]:  # The picture's numbers are the roller's.
        start, end = BAR - start, BAR - end if 0 < end < BAR else end
    count = said.get("count") or said.get("bare") or "1"
    return f"{owner.value} {start}/{end}({2 if count == 'both' else count})"


def _number(point: str | None) -> int:
    """A point that is not given is off the board."""
    return _NAMED_POINTS.get(point or "") or int(point or 0)
