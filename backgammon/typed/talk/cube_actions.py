"""Finds the cube action whose cost a member asks."""

import re
from typing import NamedTuple

from ...game import Action
from ...position import Owner, Position
from .people import PERSON
from .sentence import TAKEN, Sentence, any_of

_DOER = r"(?:i|id|said|say|he|she|you|we|they|to|not|a|the|my|his|her|that|white|black|opponent)"
_DOUBLES = (
    r"(?:re)?(?:doubl\w+|cub(?:e|ed|ing)|cash\w*"
    r"|turn\w* (?:it|the cube)|ship\w*(?: it)?|send\w*(?: it| the cube)?)"
)
_NOT = r"(?:not|no|without|didnt|dont|doesnt|never|(?:forg[eo]t\w*|fail\w*|neglect\w*) to)"
_NOT_A_CHECKER = r"(?! (?:the |my |a )?(?:point|off|\d))"
# The first that fits some words takes them.
_SIGNS = (
    (
        Action.NO_DOUBLE,
        rf"(?:{_NOT}|miss\w*(?: the| this| a| my| his)?|(?:hold|holding|held) off(?: on)?"
        rf"|delay\w*(?: the)?|skip\w*(?: the)?) {_DOUBLES}",
    ),
    (Action.NO_DOUBLE, rf"{_NOT}(?: even)? (?:think about|consider|look at) (?:the cube|doubling|cubing)"),
    (Action.PASS, rf"{_NOT} (?:take|taking|accept\w*)"),
    (Action.PASS, r"(?:refus\w+|reject\w*|declin\w+|turn\w* down)(?: (?:the|his|her) (?:cube|double))?"),
    (Action.TAKE, rf"{_NOT} (?:pass|passing|drop|dropping)"),
    (
        Action.NO_DOUBLE,
        r"(?:sit|sits|sitting|sat) on (?:the cube|it)"
        r"|(?:play|plays|playing|played|go|going|went) (?:on(?: for)?|for(?= (?:the|a) gammon))(?: (?:the|a) gammon)?"
        rf"|wait(?:ed|ing)|{_DOER} waits?|roll(?:ed|ing)? on"
        r"|just roll(?:ed|ing)?(?! \d)|(?:hold|holding|held) (?:off|fire|back)"
        r"|(?:held|holding|kept|keeping)(?! (?:a|an|the \d|\d|the cube|game|position))"
        r"|(?:took|taking|take) (?:a|another) (?:roll|shake)|shook|rolled(?= instead)|nd",
    ),
    (
        Action.PASS,
        r"pass(?:ed|ing)|dropp(?:ed|ing)|fold\w*|conced\w+|(?:let|lets|letting) (?:it|this|that) go"
        r"|(?:gave|giving|give) (?:(?:it|this) up|up the (?:point|game))|^(?:pass|drop)(?= =| costs?| loses)"
        rf"|bail(?:ed|ing)|chickened out|{_DOER} (?:pass|passes|drop|drops)",
    ),
    (
        Action.TAKE,
        r"(?:took|taking|ate|eating|^take(?= =| costs?| loses)|accept\w*"
        rf"|scoop\w*|snapp\w+|snatch\w+|grabb\w+|{_DOER} takes?){_NOT_A_CHECKER}",
    ),
    (
        Action.DOUBLE,
        r"(?<!got )(?<!was )(?<!get )(?<!being )(?:re)?(?:doubl(?:ed|ing)|cub(?:ed|ing)|cash(?:ed|ing)"
        r"|shipp\w+|whipp\w+(?: it)?(?: to \d+)?"
        r"|(?:send|ship|turn|sent|sending|turned|turning|spun|flipped|flipping|gave him|gave her) (?:it|the cube))"
        rf"|redouble|{_DOER} (?:(?:early|premature) )?(?:doubles?|cash"
        r"|cubes?(?! action| decision| is| on| in| back))(?![ -]?\d)",
    ),
)
_KEEPS_THE_CUBE = r"(?:hold|holding|held|keep|keeping|kept)(?: on ?to)? the cube"
_COST = any_of(
    r"costs?|costly|costing|price|error|blunder\w*|mistake|loss|lose|loses|lost|wrong|gift|whopper|damage|penalty|punt\w*",
    r"(?:give|gives|gave|giving) (?:up|away)|(?:throw|throws|threw) away|burn\w*|leak\w*|spew\w*|expensive",
    r"bad|awful|terrible|horrible|dumb|stupid|silly|crazy|insane|fish|donkey|premature|ugly"
    r"|too (?:early|soon|greedy|hasty|timid|loose|tight|cautious|brave)|a miss|the miss|run me|am i giving up"
    r"|more than \d|kick\w* myself|regret\w*",
)
_SIZE = any_of(r"how (?:big|much|far off|large|many)")
_JUDGEMENT = any_of(
    r"right|ok|okay|correct|fine|good|thoughts|agree|verdict|reasonable"
    r"|justified|defensible|should(?:nt)? \w+ have|rate|grade|why"
)


class _Said(NamedTuple):
    action: Action
    found: re.Match[str]
    is_own: bool

    @property
    def is_past(self) -> bool:
        return (
            re.search(
                r"ed\b|\b(?:took|sat|held|kept|let|gave|sent|spun|went|didnt|forgot|my|his)\b", self.found[0]
            )
            is not None
        )

    @property
    def is_a_deed(self) -> bool:
        """Tells "passing" from "a pass", which is as often the verdict."""
        return self.is_past or "ing" in self.found[0] or self.found[0].startswith(("to ", "not "))


def find_chosen(sentence: Sentence, position: Position) -> Action | None:
    """Takes the action, and any others that only set the scene."""
    said = _all_said(sentence, position)
    asked = [each for each in said if _is_asked(each, sentence)]
    if not asked:
        return None
    for each in said:
        sentence.remove(each.found)
    sentence.take_all(
        _COST, r"\bfor (?:a|1|another) (?:more )?(?:roll|turn|shake)\b", r"\bfor (?:the|a) gammon\b"
    )

    def precedence(each: _Said) -> tuple[bool, bool, bool, int]:
        clause = sentence.text_of(sentence.clause_at(each.found.start()))
        is_a_rival = re.search(
            r"(?:instead of|rather than|versus|over|have|before) $", sentence.before(each.found)
        )
        is_costed = bool(re.search(f"{_COST}|{_JUDGEMENT}", clause)) and not each.found[0].endswith("ed")
        return not is_a_rival, is_costed, each.is_own, each.found.start()

    return max(asked, key=precedence).action


def _all_said(sentence: Sentence, position: Position) -> list[_Said]:
    signs, rest, said = list(_SIGNS), sentence.rest, []
    if position.owner is Owner.ROLLER:  # Otherwise those words say who owns it.
        signs.insert(0, (Action.NO_DOUBLE, _KEEPS_THE_CUBE))
    for action, pattern in signs:
        for found in re.finditer(any_of(pattern), rest):
            if not position.dice or re.search("doubl|cub", found[0]):
                people = re.findall(PERSON, sentence.leading_up_to(found.start()) + found[0])
                said.append(
                    _Said(action, found, is_own=not people or people[-1] in ("i", "id", "my", "im", "we"))
                )
            rest = f"{rest[: found.start()]}{TAKEN * len(found[0])}{rest[found.end() :]}"
    return said


def _is_asked(said: _Said, sentence: Sentence) -> bool:
    if said.found[0].startswith(("a ", "the ")) and re.search(
        r"\b(?:is|still|it|this|big|bad|much of) $", sentence.before(said.found)
    ):
        return bool(
            re.match(rf" (?:here |really |be )*(?:an? (?:\w+ )?)?{_COST}", sentence.whole[said.found.end() :])
        )
    if sentence.has(_COST) or (said.is_a_deed and sentence.has(_SIZE)):
        return True
    return (
        said.is_a_deed
        and sentence.has(_JUDGEMENT)
        and (said.is_past or not sentence.has(r"\d|\bstill\b|\bif\b|money|dmp"))
    )
