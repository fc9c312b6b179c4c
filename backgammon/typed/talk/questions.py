"""Finds what a sentence asks for, and whether it asks at all."""

import re
from enum import StrEnum, auto

from .sentence import Sentence, any_of


class Asks(StrEnum):
    VERDICT = auto()
    WHY = auto()
    ROLLS = auto()
    SCORES = auto()
    ROLLOUT = auto()
    SHOTS = auto()
    METHODS = auto()
    IDS = auto()
    HELP = auto()  # It is a question that cannot be read.
    CHAT = auto()  # It gets silence.


_GOOD_OR_BAD = "good|horror|nightmare|best|bad|worst|great|winning|losing|key|crushing"
_WHY = r"(?<!\bis )(?<!thats )(?<!knows )whys?"
# The first that fits is taken.
_SIGNS = {
    Asks.ROLLOUT: any_of(
        r"roll[ -]?outs?|roll(?:ed|ing)? (?:\S+ ){0,3}out|ro",
        r"deeper|dig in|trials|xgr|roller(?=\+)|(?:think|look) (?:harder|longer)",
        r"(?:[4-7]|more|higher)[ -]?pl(?:y|ies)|(?:stronger|higher) (?:settings?|level|analysis)",
    ),
    Asks.IDS: any_of(
        r"(?:xg|og|gnu|gnubg|position|pos|match|opengammon)[ -]?ids?",
        r"(?:the|an|its|other) ids?|^ids?(?=\W*$| please| for)",
        r"(?:gnu|gnubg|xg|opengammon) (?:format|code|string|version)",
        r"(?:paste|load|import|put|copy|open|convert|export)\b.{0,24}\b(?:gnu|gnubg|xg|opengammon)",
    ),
    Asks.METHODS: any_of(
        r"keiths?|isight|thorp[es]?|kleinmans?|trices?|koca|benjamins?|ward|epcs?|pippish check",
        r"formula[se]?|methods?|rule (?:of )?62|8[ /-]9[ /-]12",
        r"(?:effective|adjusted) (?:pip ?)?counts?|(?:race|racing|other|the) counts",
    ),
    Asks.SCORES: any_of(
        r"(?:which|what|other|all|every|each|different|any|by|various|across|per) (?:the |match |away )*score",
        r"scores(?! are| were)|score[ -]?(?:table|chart|grid|card|map|matrix|matter|dependent|sensitive)",
        r"(?:depends?|vary|varies|change|changes) (?:on|with|by) (?:the )?(?:match )?score",
    ),
    Asks.ROLLS: any_of(
        r"market|(?:temp|heat)[ -]?map|temperature|volatil\w+|(?:anti)?jokers|dice distribution|^rolls",
        rf"(?:{_GOOD_OR_BAD}|which|what|all|every|each|the|his|my) (?:the )?(?:(?:21|36) )?(?:rolls|throws)",
        rf"(?:{_GOOD_OR_BAD}|which|what) numbers|(?:{_GOOD_OR_BAD}) roll",
        r"(?:every|each|by|per) (?:possible )?roll",
    ),
    Asks.SHOTS: any_of(
        r"shots?|hitters|(?:hitting|hit) (?:numbers|rolls|chances?|odds|probability)",
        r"(?:odds|chances?|likely|often|risk|probability)\b.{0,24}\bhit(?:s|ting)?",
    ),
    Asks.WHY: any_of(
        _WHY,
        r"^y|how (?:come|so)|what makes",
        r"expla(?:in|ined|nation)|reason(?:s|ing)?|logic|rationale|justify|elaborate|eli5|enlighten|convince",
        r"(?:dont|cant|not|didnt) (?:really |quite )?(?:get|getting|understand|see|seeing|follow|following|buy)",
        r"help me (?:understand|see)|(?:walk|talk|take) (?:me|us) through|break (?:it|this|that) down",
        r"(?:wrong|matter|problem) with|so (?:bad|good|special|great) about|am i missing",
        r"the (?:idea|point|thinking) (?:of|behind|here)|whats the (?:idea|thinking)",
        r"how (?:on earth |the \w+ )?(?:is|can|could) (?:this|that|it)",
        r"take ?point|are you sure|no way (?:thats|its|this is)|makes? no sense|(?:cant|cannot) be (?:right|correct)",
    ),
    Asks.VERDICT: any_of(
        r"(?:re)?doubl(?:e|es|ing)|tak(?:e|eable|ing)|pass(?:ing)?|drop(?:ping)?",
        r"cash(?:ing)?|cube|beaver|ship it|let it go|too good|play(?:ing)? on",
        r"[nd]/?[dtp]|verdict|answer|(?:best|right|correct|top) (?:play|move|action)",
        r"whats (?:best|right|correct|the play|the move)|(?:what|how) (?:do|should|would) \w+ (?:do|play)",
        r"equity|blunder|error|mistake|how (?:bad|close|big|wrong)|how many gammons",
        r"(?:win|winning|gammon) (?:chances?|rate)|(?:whos|who is) (?:winning|ahead|(?:the )?favou?rite)",
    ),
}
_WHICH_ROLLS_HIT = any_of(r"(?:rolls|numbers|ways|36)\b.{0,12}\bhits?")
_OPENING = r"(?:^|[,.;!] )(?:(?:and|but|so|ok|okay|wait|hmm+|hey|now|then|also|bot|pippish)\W+)*"
_QUESTION_WORD = any_of(
    "whats?|whys?|hows?|which|whos?|wheres?|when",
    r"is|isnt|are|does|do(?= [iyw])|(?:can|could|would|should)(?! (?:have|of|be|not|never|do|use|love|like)\b)",
)
_EITHER_OR = any_of(r"(?:take|pass|drop|double|cube|[nd]/?[dtp]) or")
_REQUEST = any_of(
    r"dont (?:get|understand) (?:it|this|that|why|how)|(?:remind|walk|talk|tell|show|give) me|for why",
    r"please|(?:what|how) (?:if|about)|suppose|supposing|imagine|assume|assuming|pretend|curious|wonder\w*",
    r"(?:^(?:\w+\W+)?|, )(?:if|say|try|show|give|gimme|tell|make|put|move|run|roll|do|list|compare|same|now|and|lets)",
)
_STORY = any_of(
    r"yesterday|tonight|tomorrow|today|ago|weekend|earlier|later|morning|evening|afternoon|lately|(?<!id )never",
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?:last|next|this|all|every) (?:night|week|month|year|time|day)",
    r"years?|minutes?|mins?|hours?|oclock|\d+ ?[ap]m",
    r"won|lost|beat|keeps? rolling|story|my (?:life|luck|wife|husband|phone)",
    r"tournament|tourney|club|league|lunch|dinner|beers?",
    r"(?<!why would )(?:anyone|anybody)|everyone|someone|somebody|who wants|whos (?:up|in|playing|coming|around)",
    r"brb|gtg|bye|congrats|congratulations|how are you|whats up",
)
_JARGON = any_of(
    r"rollout|roll (?:it|this) out|(?:temp|temperature|heat)[ -]?map|market losers?",
    r"(?:match|position) id|(?:xg|og|gnu|gnubg)[ -]?id|explain(?:ed)?",
    r"(?:keith|thorp|kleinman) count|isight|epc|dmp|gammon[ -]?(?:go|save)|money (?:game|play)",
)
_PLEASANTRY = any_of(
    "thanks?|thx|ty|cheers|nice|cool|love|hate|got it|i see|makes sense|fair enough|agreed?|good bot"
)


def find_question(sentence: Sentence) -> Asks | None:
    if sentence.take(_WHICH_ROLLS_HIT):
        return Asks.SHOTS
    found = [asks for asks, signs in _SIGNS.items() if sentence.find(signs)]
    # In "why, with so many shots?" the rest is detail.
    if sentence.find(any_of(_WHY)) and Asks.ROLLOUT not in found:
        found.insert(0, Asks.WHY)
    for asks in found:
        for words in list(re.finditer(_SIGNS[asks], sentence.rest)):
            sentence.remove(words)
    return next(iter(found), None)


def is_a_question(sentence: Sentence) -> bool:
    return "?" in sentence.whole or sentence.has(_OPENING + _QUESTION_WORD) or sentence.has(_EITHER_OR)


def is_a_request(sentence: Sentence) -> bool:
    return is_a_question(sentence) or sentence.has(_REQUEST)


def is_a_story(sentence: Sentence) -> bool:
    """Says whether it tells of another game or of life away from the board, or speaks to the club."""
    return sentence.has(_STORY)


def has_jargon(sentence: Sentence) -> bool:
    """Says whether it has a term that is seldom used except to ask about a position."""
    return sentence.has(_JARGON)


def is_a_pleasantry(sentence: Sentence) -> bool:
    return sentence.has(_PLEASANTRY)
