"""Finds changes to the checkers. Where a member does not say which checker moves, the most natural one does."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...edits import Edit, anchored, brought_to, edited, escaped, merged, sides_for, taken_from
from ...position import BAR, OFF, Colour, Position, Side, points_of, rearmost
from .people import PERSON, colour_of
from .questions import SUPPOSING
from .sentence import Sentence

_OWNER = rf"(?:(?:the|its|{PERSON}) )?(?:own )?"
_THING = r"(?:checker|blots?|spares?|builders?|stragglers?|runners?)"
_HOW_MANY = r"(?:(?P<count>[1-9]|both)|an?|the|that|another)"
_CHECKERS = (
    rf"(?:{_HOW_MANY} )?(?:of )?{_OWNER}"
    rf"(?:(?:back|last|rear|extra|spare|lone|outside) )?{_THING}(?: of {PERSON})?"
)
_SOME = rf"(?:{_CHECKERS}|(?<!the )(?P<bare>[1-9]|both)(?: of {PERSON})?)"
_LAST = (
    rf"(?:(?P<count>both|2) (?:of )?)?{_OWNER}"
    r"(?:(?:2 )?(?:back|last|rear|rearmost|outside|trailing|lone) (?:checker|blot)|stragglers?|runner)"
)
_MOVE = r"(?:move|moves|moved|moving|shift|shifted|slide|put|take|bring|pull|push|drop)"
_BEING = (
    r"(?: (?:is|was|were|are|sat|sitting|had|been|should|be|out|moved|moves|went"
    r"|tucked|parked|placed|shifted|put|home|safely|already|still|also|back|up|over|down|instead|stuck)){0,3}"
)
_HAS = (
    r"(?:had|has|have|having|hes got|ive got|got|(?<!his )(?<!my )(?<!her )(?<!their )own"
    r"|owns|owned|owning|held|holds)(?: (?:already|also|still|got))?"
)
_IS = r"(?: (?:is|was|were|am|are|already|also|still|had been))*"


def _point(name: str, *, noun: str = "(?:[ -]?point)?") -> str:
    return (
        rf"(?:(?:the|its|an?|(?P<{name}_of>{PERSON})) )?(?:own )?"
        rf"(?P<{name}>\d{{1,2}}|bar){noun}\b(?![/-]\d| ?away| pips?| cube)"
    )


_START, _END = _point("start"), _point("end")
_ONE_THERE = rf"(?!\d {_THING}){_START} {_THING}"  # This is "my 6 point spare", and not "3 checkers".
_MADE = _point("end", noun="[ -]?point(?! (?:match|game|board|prime|checker|lead))")


class _Phrase(NamedTuple):
    """Some words about checkers, and the position that they change."""

    found: re.Match[str]
    owner: Colour
    position: Position

    @property
    def ours(self) -> Side:
        return sides_for(self.position, self.owner)[0]

    def how_many(self) -> int:
        said = self.found.groupdict()
        count = said.get("count") or said.get("bare") or "1"
        return 2 if count == "both" else int(count)

    def point(self, name: str) -> int:
        """Numbers a point for the checker's owner. One that is not given is off the board."""
        said = self.found.groupdict()
        if said.get(name) == "bar":
            return BAR
        number, whose = int(said.get(name) or OFF), said.get(f"{name}_of")
        is_the_others = (
            colour_of(whose, self.position) is not self.owner if whose else self._goes_by_the_picture
        )
        return BAR - number if is_the_others and OFF < number < BAR else number

    @property
    def _goes_by_the_picture(self) -> bool:
        """The picture's numbers are the roller's."""
        start = self.found.groupdict().get("start") or ""
        if self.owner is self.position.colour or not start.isdigit() or not OFF < int(start) < BAR:
            return False
        return not self.ours[int(start)] and self.ours[BAR - int(start)] > 0

    def to_have(self, count: int) -> list[Edit]:
        point = self.point("end")
        change = taken_from if point <= BAR and self.ours[point] > count else brought_to
        return change(self.position, self.owner, point, count)


def _as_said(phrase: _Phrase) -> list[Edit]:
    return [Edit(phrase.owner, phrase.point("start"), phrase.point("end"), phrase.how_many())]


def _last_moved(phrase: _Phrase) -> list[Edit]:
    starts = points_of(phrase.ours)[-phrase.how_many() :]
    return merged(Edit(phrase.owner, start, phrase.point("end")) for start in starts)


def _moved_by_pips(phrase: _Phrase) -> list[Edit]:
    start, pips = phrase.point("start") or rearmost(phrase.ours), int(phrase.found["pips"])
    end = (
        start + pips
        if re.search(r"back(?! checker| blot)|worse|behind|away", phrase.found[0])
        else start - pips
    )
    return [Edit(phrase.owner, start, max(end, OFF), phrase.how_many())]


def _more(phrase: _Phrase) -> list[Edit]:
    """In a bear-off, one more on a point is one fewer off. Otherwise it must come from another point."""
    point = phrase.point("end")
    if point > BAR or (point < BAR and phrase.ours[OFF] >= phrase.how_many()):
        return _as_said(phrase)
    return phrase.to_have(phrase.ours[point] + phrase.how_many())


def _at_least(count: int) -> Callable[[_Phrase], list[Edit]]:
    return lambda phrase: brought_to(phrase.position, phrase.owner, phrase.point("end"), count)


def _borne_off(phrase: _Phrase) -> list[Edit]:
    """The lowest checkers come off, and one that goes back on goes to the lowest point that is held."""
    way, count, points = phrase.found["way"], phrase.how_many(), points_of(phrase.ours)
    extra = {None: count - phrase.ours[OFF], "fewer": -count, "less": -count}.get(way, count)
    if extra < 0:
        return [Edit(phrase.owner, OFF, min(points, default=1), -extra)]
    return merged(Edit(phrase.owner, point, OFF) for point in points[:extra])


def _anchor(phrase: _Phrase) -> list[Edit]:
    if not (point := phrase.point("end")):
        return anchored(phrase.position, phrase.owner)
    return brought_to(phrase.position, phrase.owner, max(point, BAR - point), 2)


_Builder = Callable[[_Phrase], list[Edit]]
_PIPS_ON = r"(?P<pips>\d{1,2}) pips?"
_WAY = r"(?:(?:further|farther) )?(?:back|forward|closer(?: to home)?|ahead|on|along|up)"
_NOT = r"(?:without|no|(?:didnt|doesnt|dont|hadnt) (?:have|own|hold|made|got)|had no|has no)"
# These cannot be plays. The first that fits some words takes them.
_CHANGES: dict[str, _Builder] = {
    rf"\b{_SOME}{_BEING} (?:from|on|off|at) {_START}{_BEING} (?:to|on|onto|at|->) {_END}": _as_said,
    (
        rf"\b{_SOME}{_BEING} (?:on|at|to) {_END},? "
        rf"(?:instead of|rather than|and not|not|from)(?: stuck)?(?: on| at)? {_START}"
    ): _as_said,
    (
        rf"\b{_SOME} (?:from|off) {_START},? (?:and )?"
        rf"(?:put|add|place|stick|drop|move|park) (?:it|them) (?:on|onto|to) {_END}"
    ): _as_said,
    rf"\b(?:(?P<count>[1-9]|both) (?:of )?)?{_ONE_THERE}{_BEING} (?:to|on|onto|at) {_END}": _as_said,
    rf"\b{_MOVE} {_CHECKERS} {_START} (?:to|->) {_END}": _as_said,
    rf"\b(?:{_LAST}|{_OWNER}{_THING} (?:on|from) {_START}){_BEING} (?:{_WAY} )?{_PIPS_ON}(?: {_WAY})?": _moved_by_pips,
    (
        r"\b(?:remove\w*|(?:already|had|has|have|id|hed) (?:borne|taken|got)|hes (?:borne|taken)|borne)"
        rf"(?: off| away)? {_SOME} (?:from|on|off|off of) {_START}(?: off| away)?"
    ): _as_said,
    rf"\b(?:(?P<count>[1-9]|both) (?:of )?)?{_ONE_THERE}{_BEING} (?:off|gone|borne off|removed)\b": _as_said,
    rf"\bremove\w* (?:(?P<count>[1-9]) (?:of )?)?{_START} {_THING}": _as_said,
    rf"\b{_HAS} {_SOME} off from {_START}": _as_said,
    rf"\bfill {_END} with {_SOME} from {_START}": _as_said,
    rf"\b(?P<count>[1-9]) (?:fewer|less)(?: {_THING})? on {_START}": _as_said,
    rf"\b{_SOME} (?:on|from) {_START}{_BEING} (?:off|borne off|removed)\b": _as_said,
    (
        rf"\b(?:{_HAS}|with) (?P<count>\d{{1,2}})(?: (?P<way>more|extra|fewer|less))?"
        r"(?: checker)?(?: already)?(?: borne)? off\b(?! the| my| his| of)"
    ): _borne_off,
    (
        rf"\b(?:another|an extra|1 (?P<way>more|extra|fewer|less)) checker{_IS}"
        r"(?: borne)? off\b(?! the| my| his| of)"
    ): lambda phrase: (
        _borne_off(phrase) if phrase.found["way"] else [Edit(phrase.owner, points_of(phrase.ours)[0], OFF)]
    ),
    rf"\ba second(?: {_THING}| 1)?(?: of {PERSON})?{_BEING} (?:on|onto|to|at) {_END}": _at_least(2),
    rf"\ba third(?: {_THING}| 1)?(?: of {PERSON})?{_BEING} (?:on|onto|to|at) {_END}": _at_least(3),
    (
        rf"\b(?:(?P<count>[1-9]) (?:more|extra)|an extra|another)(?: {_THING}| 1)?"
        rf"(?: of {PERSON}(?: {_THING})?)?{_BEING} (?:on|onto) {_END}"
    ): _more,
    rf"\b(?:add\w*|(?:put|stick|place)(?= \S+ of| an? )) {_SOME} (?:to|on|onto) {_END}": _more,
    rf"\b{_LAST}{_IS}(?: had| has| have)?(?: already)? (?:escaped|out|free|safe|round)\b": lambda phrase: (
        escaped(phrase.position, phrase.owner, phrase.how_many())
    ),
    (
        rf"{PERSON}(?: had| has| have| already)+ escaped\b"
        rf"(?: (?P<count>[1-2]|both))?(?: (?:of )?{_OWNER}(?:back )?checker)?"
    ): lambda phrase: escaped(phrase.position, phrase.owner, phrase.how_many()),
    (
        rf"\b(?:(?:{_HAS}|with|give {PERSON}) (?:an?|the) (?:advanced )?anchor"
        rf"|(?:is|was|were|am|hes|im|had|has|already) anchored)(?: (?:on|at) {_END})?"
    ): _anchor,
    rf"\b{_NOT} (?:(?:a|the|that|{PERSON}) )?{_THING} on {_END}": lambda phrase: phrase.to_have(0),
    rf"\b(?:not|wasnt|isnt|werent|nobody|nothing)(?: \w+)? on {_END}(?<=bar)": lambda phrase: phrase.to_have(
        0
    ),
    rf"\b{_NOT} {_MADE}": lambda phrase: phrase.to_have(0),
    rf"\b{_MADE}{_IS} (?:open|empty|broken|gone|cleared)\b": lambda phrase: phrase.to_have(0),
    rf"\b{_MADE}{_IS}(?: only)? slotted\b": lambda phrase: phrase.to_have(1),
    rf"\b(?:{_HAS} )?{_MADE}{_IS} (?:made|built|closed|covered|filled)\b": _at_least(2),
    rf"\b{_THING} on {_END}{_IS} covered\b": _at_least(2),
    (
        rf"\b(?:{_HAS}|(?:had|id|hed|ive|hes|has|have|already)"
        rf"(?: already)? (?:made|closed|covered)|give {PERSON}) {_MADE}"
    ): _at_least(2),
    rf"\b{_LAST}(?: (?:is|was|were|are|sat|sitting|already|still|back|up))* (?:on|at) {_END}": _last_moved,
    (
        rf"\b(?:{_HAS}|with|only|theres|there (?:is|was|were|are)|if|and|say|suppose"
        rf"|about|give {PERSON}) (?:only |just )?{_SOME}{_IS} (?:on|at) {_END}"
    ): lambda phrase: phrase.to_have(phrase.how_many()),
    rf"^(?=\w+ of ){_SOME} on {_END}": lambda phrase: phrase.to_have(phrase.how_many()),
    rf"{PERSON}{_IS} on {_END}(?<=bar)": _at_least(1),
}
# With dice to play, these are plays if the checkers are the roller's.
_CHANGES_OR_PLAYS: dict[str, _Builder] = {
    rf"\b(?:take|took|bear|bore)(?: off| away)? {_SOME} (?:from|on|off|off of) {_START}(?: off| away)?": _as_said,
    rf"\b{_MOVE} {_LAST}{_BEING} (?:to|onto|on) {_END}": _last_moved,
    rf"\b(?:makes?|made|closes?|closed|covers?|covered|hold|holding|with) {_MADE}": _at_least(2),
    rf"\b(?:opens?|opened|breaks?|broke|clears?|cleared) {_MADE}": lambda phrase: phrase.to_have(0),
    rf"\b(?:put|stick|place) {_SOME} (?:on|onto) {_END}": lambda phrase: phrase.to_have(phrase.how_many()),
    rf"(?<=if ){PERSON} anchor(?:s|ed)?(?: (?:on|at) {_END})?": _anchor,
}


def find_edits(sentence: Sentence, position: Position) -> list[Edit]:
    """Raises PositionError for a change that cannot be made."""
    edits: list[Edit] = []
    for pattern, build in (_CHANGES | _CHANGES_OR_PLAYS).items():
        for found in list(re.finditer(pattern, sentence.rest)):
            owner = _owner(found, sentence, position)
            has_dice = position.dice or sentence.has(r"\b(?:roll|rolls|rolled|with an?) [1-6]-?[1-6]\b")
            may_be_a_play = (
                pattern in _CHANGES_OR_PLAYS
                and has_dice
                and not _is_of_the_opponent(found, sentence, position)
            )
            if not may_be_a_play and not _only_asks(found, sentence):
                sentence.remove(found)
                edits += build(_Phrase(found, owner, edited(position, edits)))
    return edits


def _is_of_the_opponent(found: re.Match[str], sentence: Sentence, position: Position) -> bool:
    """After a play or a roll, what the opponent does is their reply."""
    is_a_reply = re.search(r"\bafter\b|\bthen\b|\d/\d|\broll", sentence.before(found))
    return (
        not is_a_reply
        and _owner(found, sentence, position) is not position.colour
        and not found[0].startswith(("make", "with", "put 2"))
    )


def _only_asks(found: re.Match[str], sentence: Sentence) -> bool:
    """ "Does he have an anchor?" and "why, when he has one?" change nothing."""
    words = sentence.leading_up_to(found.start()) + found[0]
    return bool(re.search(r"^\W*(?:does|do|has|is|who|how many|why)\b", words)) and not re.search(
        SUPPOSING, words
    )


def _owner(found: re.Match[str], sentence: Sentence, position: Position) -> Colour:
    signs = (
        rf"\bof ({PERSON})(?! (?:own )?\d+ point(?! checker))",
        rf"({PERSON}) (?:\w+ ){{0,2}}{_THING}",
        r"^(hes) ",
        rf"^(?:give )?({PERSON}) (?!own |\d)",
    )
    for sign in signs:
        if named := re.search(sign, found[0]):
            return colour_of(named[1], position)
    doer = re.search(
        rf"({PERSON})(?: (?:had|has|have|is|was|were|already|also|only|still|with|got))* $",
        sentence.before(found),
    )
    if doer and not re.match(_MOVE, found[0]):
        return colour_of(doer[1], position)
    if first := re.search(PERSON, found[0]):
        return colour_of(first[0], position)
    # With nobody named, checkers on the bar are those of whoever is there, or else the ones under attack.
    if found[0].endswith("bar") and not position.roller[BAR]:
        return position.colour.other
    return position.colour
