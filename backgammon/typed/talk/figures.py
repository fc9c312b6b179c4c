"""Finds the figures and features that a sentence asks about."""

import re
from enum import StrEnum

from ...ideas.features import BLOTS_NEXT_TURN, FEATURES
from ...ideas.kinds import GAME_KINDS
from .questions import SUPPOSING
from .sentence import Sentence, any_of


class Figure(StrEnum):
    """These come from the verdict. The vocabulary's features and kinds of game come from the board alone."""

    TAKE_POINT = "the take point"
    GAMMONS = "gammons"
    WINS = "the winning chances"
    EQUITY = "the equity"


KIND_OF_GAME = "the kind of game"
_WORDS: dict[str, str] = {
    Figure.TAKE_POINT: (
        r"(?:take|cash|drop)[ -]?point|tp"
        r"|(?:wins|percent\w*|chances|%) .{0,12}\bneeds?(?: to take)?|needs? to take"
        r"|(?<=% )do \w+ need(?: to| for a)? take"
    ),
    Figure.GAMMONS: (
        r"(?:back)?gammon (?:chances?|rate|risk|value|price|percent\w*|odds|threat|danger|losses|wins)"
        r"|gammon worth|how gammonish|(?:many|percent\w*|the|his|my) (?:back)?gammons|g ?(?=%)"
        r"|(?:often|odds|chances?|likely|risk|probability)\b.{0,24}\b(?:back)?gammon(?:ed|s)?|gammons|gammonish"
    ),
    Figure.WINS: (
        r"(?:win|winning) (?:chances?|rate|percent\w*|probabilit\w+|odds)"
        r"|win ?(?=%)|gwc|(?:whos|who is) (?:winning|(?:the )?favou?rite)"
        r"|(?:often|odds|chances?|likely|probability|percent\w*)\b.{0,20}\bwin(?:s|ning)?"
        r"|(?:my|his|her|the) (?:chances|percentages)|how many (?:wins|games)|(?:an? )?(?:favou?rite|underdog)"
    ),
    Figure.EQUITY: r"(?:whats|what is) (?:the|my|his|her) (?:cubeful |cubeless )?equity|^equity(?=\W*$)",
    KIND_OF_GAME: "|".join(kind.words for kind in GAME_KINDS),
    **{feature.name: feature.words for feature in FEATURES if feature is not BLOTS_NEXT_TURN},
}


def find_verdicts_figures(sentence: Sentence) -> list[str]:
    return _find(sentence, list(Figure))


def find_features(sentence: Sentence) -> list[str]:
    """Leaves a feature that is supposed, and not asked about, since that is a change which could not be read."""
    return _find(sentence, [name for name in _WORDS if not isinstance(name, Figure)])


def _find(sentence: Sentence, names: list[str]) -> list[str]:
    named = []
    for name in names:
        for found in list(re.finditer(any_of(_WORDS[name]), sentence.rest)):
            lead = sentence.leading_up_to(found.start())
            is_supposed = re.search(SUPPOSING, lead) and not re.search(
                r"\bwhy\b|\bgive me\b|(?:what|how) about (?:the|my|his) $", lead
            )
            if not is_supposed:
                sentence.remove(found)
                named.append(name)
    return list(dict.fromkeys(named))
