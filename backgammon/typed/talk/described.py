"""Finds plays that are described by what they do, in the words of the game's vocabulary."""

import re

from ...ideas.plays import BEARS_OFF, COMES_DOWN, PLAY_IDEAS, RUNS
from ...position import BAR, MIDPOINT
from ..named_plays import Aim, Wanted
from .sentence import Sentence, Span, any_of
from .turns import Mention

_NUMBER = r"(?P<number>\d{1,2})(?![\d/%]|-\d| ?away| pips?)"
_THE = r"(?:(?P<whose>his|her|their|opponent)|the|my|a|an|that)"
_DETAILS = {
    "die": r"(?:with|using) (?:the|a|my|an) (?P<number>[1-6])\b(?![ -]?(?:point|\d|checker|back))",
    "times": (
        r"(?:with )?(?:them )?(?P<number>both|[2-4](?= (?:of|checker|back|blots|builders)))"
        r"(?: of)?(?: (?:my|the|them))?(?: back)?(?: checker| blots| builders)?"
    ),
    "start": rf"(?:from|off|off of) (?:{_THE} )?(?:{_NUMBER}(?: point)?|(?P<bar>bar))",
    "point": (
        r"(?:(?:up |out |over |down |in )?(?:on|onto|to|at|into) )?"
        rf"(?:{_THE} (?:own )?)?{_NUMBER}(?: point)?"
    ),
    "object": (
        r"from (?:the|my) (?:(?:front|forward|back|rear) )?anchor|"
        rf"(?:with )?(?:(?:{_THE}|1|another) )?(?:of (?:my|the) )?"
        r"(?:(?:back|rear|last|outside|outfield|spare|loose|other|same|second) ){0,2}"
        r"(?:checker|blots?|builders?|spares?|stragglers?|runner)"
        r"|(?:(?:an?|the|another|my) )?(?:(?:inner|home)(?: board)? )?point|him|her|it|them|there"
        r"|here|now|straight|a?round|all the way|the whole way|(?:with )?the whole roll"
        r"|with 1|(?:in|into|to) (?:the|his|her|my) (?:outfield|board)|to safety|loose"
    ),
}
_A_DETAIL = re.compile(
    " (?:"
    + "|".join(f"(?P<{name}>{re.sub(r'[?]P<[a-z]+>', '?:', pattern)})" for name, pattern in _DETAILS.items())
    + r")\b"
)
_AVOIDED = (
    r"(?<!why )(?<!why would i )\b(?:not|without|never|dont|didnt"
    r"|no|avoid\w*|skip\w*|declin\w+|refus\w+)(?: to| the)? $"
)


def find_aims(sentence: Sentence) -> list[Mention]:
    """Gives a mention for each thing that a play should do."""
    mentions = []
    for idea in PLAY_IDEAS:
        for found in list(re.finditer(any_of(idea.words), sentence.rest)):
            aim, end = _with_details(
                Aim(idea, is_avoided=bool(re.search(_AVOIDED, sentence.before(found)))), found, sentence
            )
            sentence.blank(Span(found.start(), end))
            mentions.append(Mention(Span(found.start(), end), Wanted(aims=(aim,))))
    return mentions


def _with_details(aim: Aim, found: re.Match[str], sentence: Sentence) -> tuple[Aim, int]:
    """Reads the point, the die and so on, and says where they end."""
    aim, end = _with_own_number(aim, found[0], sentence.before(found)), found.end()
    while detail := _A_DETAIL.match(sentence.rest, end):
        kind, end = detail.lastgroup or "", detail.end()
        said = re.fullmatch(
            _DETAILS[kind].replace("(?= (?:of|checker|back|blots|builders))", ""), detail[kind]
        )
        assert said
        if kind == "times":
            aim = aim._replace(times=2 if said["number"] == "both" else int(said["number"]))
        elif kind == "die":
            aim = aim._replace(die=int(said["number"]))
        elif kind == "start":
            start = BAR if said["bar"] else _point(said, aim)
            aim = aim._replace(point=start) if aim.idea is BEARS_OFF else aim._replace(start=start)
        elif kind == "point":
            aim = _with_point(aim, said)
        elif re.search("all the way|whole|same checker", detail[0]):
            aim = aim._replace(is_whole_roll=True)
    return aim, end


def _with_own_number(aim: Aim, words: str, before: str) -> Aim:
    """Reads the number in "two down" and "take two off". In "the two down" it is a die."""
    if aim.idea is COMES_DOWN and words[0] in "56":  # Nobody brings five checkers down.
        return aim._replace(die=int(words[0]))
    if "prime" in words or "hit" in aim.idea.name or not (number := re.search(r"\b([1-6]|both)\b", words)):
        return aim
    if number[1] != "both" and re.search(r"\bthe $", before + words[: number.start()]):
        return aim._replace(die=int(number[1]))
    times = 2 if number[1] == "both" else int(number[1])
    return aim._replace(times=times if times > 1 or aim.idea is BEARS_OFF else None)


def _with_point(aim: Aim, said: re.Match[str]) -> Aim:
    """A bare small number is a count, as in "run one" or "peel two"."""
    if said[0].isdigit() and int(said[0]) <= 2:
        is_exact = said[0] == "2" or aim.idea in (BEARS_OFF, RUNS)
        return aim._replace(times=int(said[0]) if is_exact else None)
    return aim._replace(point=_point(said, aim))


def _point(said: re.Match[str], aim: Aim) -> int:
    number = int(said["number"])
    is_the_opponents = said["whose"] or (aim.idea.is_at_the_back and number <= 7)
    return BAR - number if is_the_opponents and number < MIDPOINT else number
