"""Finds moves that are given in words, as in "both from the midpoint to the 8"."""

import re

from ...position import BAR, MIDPOINT, Position, rearmost
from ..named_plays import Wanted
from ..notation import read_legs
from .plays import fits
from .sentence import Sentence, Span
from .turns import Mention

_VERB = (
    r"(?:(?:mov|bring|brought|play|run|ran|tak|took|lift|safet|shift|slid|drop|step|com|came"
    r"|sneak|push|send|sent|tuck)\w* )?"
)
_HOW_MANY = r"(?:(?P<count>[1-4]|both) (?:of (?:them|my|the) )?)?"
_CHECKER = r"(?:(?:the|my|a|that) )?(?:(?:other|back|last|outside) )?(?:checker|spare|blot|builder)s?"
_START = r"(?:the |my )?(?P<start>\d{1,2}|bar)(?: point)?"
_FROM = (
    rf"{_VERB}{_HOW_MANY}(?:(?:{_CHECKER} )?(?:from|off|on) {_START}",
    rf"{_VERB}{_HOW_MANY}(?:{_START}(?:(?<=point)| checker| spare)",
)
_ALONG = r"(?: (?:all the way|straight|right|a?round|down|in|out|up|home|over))*"
_WHERE = (
    r" (?:to|onto|into) (?:the |my |(?P<whose>his |her ))?(?P<end>\d{1,2})(?: point)?\b"
    r"(?: with (?:1|the same|a single) checker)?",
    r" with (?:the|a|my) (?P<die>[1-6])\b(?![ -]?(?:point|\d))",
)
_PATTERNS = [
    *(rf"\b{start}){_ALONG}{where}" for start in _FROM for where in _WHERE),
    rf"\b{_VERB}(?:(?:the|my|a|1) )?(?:(?:back|last|rear) checker|straggler|runner){_ALONG}{_WHERE[0]}",
    # A smaller number, or one of a double, is more often a count of checkers.
    rf"\b(?:(?:the|a) )?(?P<die>[56]){_ALONG} from {_START}\b(?! to| on| with)",
]
_IS_A_CHANGE = r"\b(?:was|were|had been|sat|sitting|already|his|her|whites|blacks|opponent)\b(?! \d)"


def find_spoken_moves(sentence: Sentence, position: Position) -> list[Mention]:
    """Takes only what the dice allow, so that any other move is left to be read as a change to the board."""
    if not position.dice or sentence.has(r"\bbefore (?:i|he|she|the) roll"):
        return []
    mentions = []
    for pattern in _PATTERNS:
        for found in list(re.finditer(pattern, sentence.rest)):
            move, lead = _in_notation(found, position), sentence.leading_up_to(found.start())
            belongs_to_a_deed = re.search(r"(?:point|\d|hit|hitting|cover|slot) $", lead) and found[
                0
            ].startswith(("from", "on"))
            if fits([move], position) and not belongs_to_a_deed and not re.search(rf"{_IS_A_CHANGE} $", lead):
                sentence.remove(found)
                mentions.append(Mention(Span(*found.span()), Wanted(read_legs(move))))
    return mentions


def _in_notation(found: re.Match[str], position: Position) -> str:
    """A move with no starting point is the last checker's."""
    said = found.groupdict()
    start = BAR if said.get("start") == "bar" else int(said.get("start") or rearmost(position.roller))
    end = int(said["end"]) if "end" in said else max(start - int(said["die"]), 0)
    if said.get("whose") and end < MIDPOINT:
        end = BAR - end
    count = 2 if said.get("count") == "both" else int(said.get("count") or 1)
    return f"{'bar' if start == BAR else start}/{end or 'off'}({count})"
