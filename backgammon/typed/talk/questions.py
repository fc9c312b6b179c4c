"""Finds what a sentence asks for, and whether it asks at all."""

import re
from enum import StrEnum, auto

from ...ideas.features import BLOTS_NEXT_TURN
from ...position import Position
from .sentence import Sentence, Span, any_of


class Asks(StrEnum):
    VERDICT = auto()
    WHY = auto()
    ROLLS = auto()
    SCORES = auto()
    ROLLOUT = auto()
    SHOTS = auto()
    METHODS = auto()
    IDS = auto()
    COUNTS = auto()  # It asks for a figure, or about a feature of the board.
    PLAYS = auto()
    NEXT = auto()  # It asks about next turn's blots.
    FLIPS = auto()
    PLAY_ON = "play-on"
    VOTE = auto()
    SAVE = auto()
    HELP = auto()  # It is a question that cannot be read.
    CHAT = auto()  # It gets silence.

    @property
    def is_an_order(self) -> bool:
        return self in (Asks.PLAY_ON, Asks.VOTE, Asks.SAVE)


SUPPOSING = any_of(
    r"if|suppose|supposing|imagine|assum\w+|pretend|say|with|without|once|instead|give|what about|how about"
)
_IT = r"(?:it|this|that|these|the (?:position|game|rest))(?: (?:position|game|1))?"
_GOOD_OR_BAD = "good|horror|nightmare|best|bad|worst|great|winning|losing|key|crushing|awkward|disaster"
_WHY = r"(?<!\bis )(?<!thats )(?<!knows )whys?"
_BECOMES = (
    r"(?:become|becomes|turn|turns|flip|flips|switch|switches|tip|tips"
    r"|change|changes|stop being|stops being|start being|go from|cross|swing)"
)
# These take their whole clause, since its other words only say what is to be done or to flip.
_SWEEPING_SIGNS = {
    Asks.VOTE: any_of(
        r"poll|(?:a|the|to|lets|can|could|we|everyone|channel|club|people|others) vote"
        r"|^vote|vote on|ballot|show of hands|straw poll",
        r"(?:ask|quiz|test|survey) (?:the )?(?:channel|club|room|group|server|everyone|everybody|others)"
        rf"|(?:put|throw|open) {_IT} (?:up )?to the (?:channel|club|room|group|server|floor)",
        r"(?:see|find out) what (?:everyone|the (?:channel|club|room|group|others)|people)"
        r"(?: else)? (?:thinks?|would|says?)",
    ),
    Asks.SAVE: any_of(
        rf"(?:save|bookmark|stash|store|file|remember|flag) (?:{_IT}|position)(?! gammon)"
        r"|^(?:save|bookmark)(?=\W*$| please| for| to)|flash ?cards?|anki",
        r"(?:to|in|into|for|on) (?:my )(?:\w+ )?(?:practice|deck|drills?|quiz\w*"
        r"|stud(?:y|ies)|revision|review|collection|pile|training|list|cards|reps)",
        rf"(?:quiz|test|drill|ask) me (?:on |about )?(?:{_IT} )?(?:again|later|tomorrow|next)"
        rf"|(?:quiz|test|drill) me on {_IT}|(?:keep|add) {_IT} (?:for|to) (?:later|practice)",
        rf"(?:practi[sc]e|drill|study|revisit|see) {_IT} (?:again )?later",
    ),
    Asks.PLAY_ON: any_of(
        rf"play(?:ing)? (?:{_IT} )?out|play (?:{_IT} )?(?:on )?from (?:here|this|there)"
        rf"|(?:finish|continue|resume) (?:{_IT}|playing|from (?:here|this))",
        rf"(?:play|try) (?:{_IT} |on )?(?:against|versus|with) (?:you|the (?:bot|engine|computer)|me|pippish)"
        rf"|lets play(?: on| {_IT})?(?=\W*$)",
        r"(?:let me|can i|ill|i want to|id like to) (?:take|play) "
        r"(?:over|(?:white|black|this|that|the \w+)s? side|as (?:white|black))|play me(?: from)?|take you on|spar",
        r"(?:start|begin|set up) a game|(?:play|practi[sc]e) (?:it|this) (?:through|to the end|as a prop)",
    ),
    Asks.FLIPS: any_of(
        r"flips?(?! the| it| sides| board)|tipping point|break[ -]?even|threshold"
        r"|cut[ -]?off|cross[ -]?over point|borderline version|(?:point of )?last take",
        r"wheres? (?:is |does |do you draw )?the (?:\w+ )?(?:line|border\w*|boundary|edge|limit)",
        rf"(?:when|where|at what (?!score)\w+(?: \w+)?) (?:does|do|would|will|is|should|can)\b.{{0,40}}\b"
        rf"(?:{_BECOMES}|right|correct|better|too good|a (?:pass|take|drop|double|cube|redouble|cash)"
        r"|(?:i|he) (?:\w+ )?(?:pass|take|drop|double|stay|run))",
        r"how (?:far|much|many|big|small|large|little|few|close)\b.{0,50}\b(?:before|until|till"
        r"|and still|to still|needs? to|have to|has to|must|would it take"
        r"|for (?:it|this|that|me|him|\w+ing) to|to (?:make|turn|flip|change|justify|get)"
        r"|(?:do|does|would|will) \w+ need|afford|away from"
        r"|(?:from|to) (?:being |becoming )?(?:a (?:pass|take|drop|double|cube|cash|redouble)|too good))",
        r"what(?:s| is)? (?:\w+ ){0,3}(?:(?:needs?|has|have|had) to "
        r"(?:be|change|happen|move)|need(?:ed)? (?:extra |more )?(?:to|for)|take (?:to|for))",
        r"at how many pips|(?:nearest|closest) position",
        rf"what (?:\w+ ){{0,2}}(?:would|could|will) (?:make|{_BECOMES})"
        r"|what (?:\w+ )?(?:turns|flips|tips|changes) (?:it|this)"
        r"|(?:smallest|minimum|minimal|slightest) (?:\w+ )?(?:change|tweak|lead|adjustment)",
        r"(?:biggest|largest|max|maximum) (?:\w+ )?deficit"
        r"|(?:is|would) (?:\S+ ){1,4}ever (?:be )?(?:right|correct|best|better)|how (?:robust|sensitive|fragile)",
    ),
}
_FLIPS_OF_A_PLAY = any_of(
    r"(?:what|which|any|a) (?:match )?(?:score|cube position)s?\b.{0,40}\b"
    r"(?:right|correct|best|better|wins?|changes?|flips?|different)"
)
# The first that fits is taken.
_SIGNS = {
    Asks.ROLLOUT: any_of(
        r"roll[ -]?outs?|roll(?:ed|ing)? (?:\S+ ){0,3}out|ro",
        r"deeper|dig in|trials|\d{3,} games|xgr|roller(?=\+)|(?:think|look) (?:harder|longer)",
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
        r"(?:run )?(?:the )?(?:race )?formula[se]?|methods?|wastage|rule (?:of )?62|8[ /-]9[ /-]12",
        r"(?:effective|adjusted) (?:pip ?)?counts?|(?:race|racing|other|the) counts",
    ),
    Asks.SCORES: any_of(
        r"(?:which|what|other|all|every|each|different|any|by|various|across|per) (?:the |match |away )*score",
        r"scores(?! are| were)|score[ -]?(?:table|chart|grid|card|map|matrix|matter|dependent|sensitive)",
        r"(?:depends?|vary|varies|change|changes) (?:on|with|by) (?:the )?(?:match )?score",
    ),
    Asks.ROLLS: any_of(
        r"market|(?:temp|heat)[ -]?map|temperature|volatil\w+|(?:anti[ -]?)?jokers?|dice distribution|^rolls",
        rf"(?:{_GOOD_OR_BAD}|which|what|all|every|each|the|his|my) (?:the )?(?:(?:21|36) )?(?:rolls|throws)",
        rf"(?:{_GOOD_OR_BAD}|which|what) numbers|(?:{_GOOD_OR_BAD}) roll",
        r"(?:every|each|by|per) (?:possible )?roll|roll[ -](?:table|chart|grid|breakdown)"
        r"|(?:hoping|rooting|praying) for|want to roll",
    ),
    Asks.PLAYS: any_of(
        r"(?:top|best|other|next|all(?: the)?|candidate|possible|legal|alternative|main)"
        r"(?: (?:\d+|few|best))? (?:plays|moves|options|choices)|top \d+",
        r"runners?[ -]up|alternatives?|candidates|contenders"
        r"|(?:second|third|next)[ -](?:best|choice|place)|(?:the|my) (?:options|choices)|what else",
        r"(?:move|play) (?:list|table|ranking)s?|(?:list|rank|order)(?: of)?(?: all)?(?: the| my)? "
        r"(?:plays|moves)|(?:anything|any other \w+)(?: else)? (?:come )?close|came second|full list",
    ),
    Asks.SHOTS: any_of(
        r"shots?|hitters|returns|exposed|(?:hitting|hit) (?:numbers|rolls|chances?|odds|probability)",
        r"(?:odds|chances?|likely|often|risk|probability)\b.{0,24}\bhit(?:s|ting)?",
    ),
    Asks.WHY: any_of(
        _WHY,
        r"^y|how (?:come|so)|what makes",
        r"expla(?:in|ined|nation)|reason(?:s|ing)?|logic|rationale"
        r"|justify|elaborate|thought process|eli5|enlighten|convince",
        r"(?:dont|cant|not|didnt) (?:really |quite )?(?:get|getting|understand|see|seeing|follow|following|buy)",
        r"help me (?:understand|see)|(?:walk|talk|take) (?:me|us) through|break (?:it|this|that) down",
        r"(?:wrong|matter|problem) with|so (?:bad|good|special|great) about|am i missing",
        r"the (?:idea|point|thinking) (?:of|behind|here)|whats the (?:idea|thinking|concept|principle)",
        r"how (?:on earth |the \w+ )?(?:is|can|could) (?:this|that|it)",
        r"are you sure|no way (?:thats|its|this is)|makes? no sense|(?:cant|cannot) be (?:right|correct)",
    ),
    Asks.VERDICT: any_of(
        r"(?:re)?doubl(?:e|es|ing)|tak(?:e|eable|ing)|pass(?:ing)?|drop(?:ping)?",
        r"cash(?:ing)?|cube|beaver|ship it|let it go|too good|play(?:ing)? on",
        r"[nd]/?[dtp]|verdict|answer|(?:best|right|correct|top) (?:play|move|action)",
        r"whats (?:best|right|correct|the play|the move)|(?:what|how) (?:do|should|would) \w+ (?:do|play)",
        r"equity|blunder|error|mistake|how (?:bad|close|big|wrong)"
        r"|(?:same|the|your) (?:play|move)|^(?:play|move|action|thoughts)|(?:now|then) what",
    ),
}
_WHICH_ROLLS_HIT = any_of(
    r"(?:(?:of )?(?:my|his|the) )?(?:rolls|numbers|ways|36|combinations"
    r"|combos)\b.{0,14}\bhits?(?: (?:a|the|my|his|that) (?:blot|checker))?",
    r"(?:hitting|hit) (?:numbers|rolls)",
    r"(?:odds|chances?|likely|often|risk|probability|percent)\b.{0,24}\bhit"
    r"(?:s|ting)?(?: (?:a|the|my|his|that) (?:blot|checker))?",
)
_OPENING = r"(?:^|[,.;!:] )\W*(?:(?:and|but|so|ok|okay|wait|hmm+|hey|now|then|also|bot|pippish)\W+)*"
_QUESTION_WORD = any_of(
    "whats?|whys?|hows?|which|whos?|wheres?|when(?= (?:is|does|do|would|should|will|can)\\b)|at wh(?:at|ich)",
    r"is|isnt|are|does|doesnt|am i|do(?= [iyw])"
    r"|(?:can|could|would|should)(?! (?:have|of|be|not|never|do|use|love|like)\b)",
    r"(?:was|wasnt|did|will|cant|shouldnt|wouldnt|couldnt) (?:i|he|she|it|that|this|my|his|the|we|\w+ing)"
    r"|any(?:thing)? (?:\w+ )?(?:wrong|good|better|merit|case|reason|close|else)|thoughts",
)
_EITHER_OR = any_of(
    r"(?:take|pass|drop|double|cube|[nd]/?[dtp]|ok|right|good|same|better|fine) or"
    r"|or (?:nah|not|what|worse|no)\W*$|yes/no|y/n|any (?:good|merit)|^cost of"
    r"|costs? what|(?:can|could|is|was) it$|but (?:can|could|should) i"
    r"|^(?:odds|chances)|(?:how|what) (?:bad|big|much|did)"
)
_REQUEST = any_of(
    r"dont (?:get|understand) (?:it|this|that|why|how)"
    r"|(?:remind|walk|talk|tell|show|let|find) me"
    r"|(?<![a-z]s )give me(?! a headache| nightmares)|for why|(?:want|like|need) to (?:know|see)",
    r"please|(?:what|how) (?:if|about)|suppose|supposing|imagine|assume|assuming|pretend|curious|wonder\w*",
    r"(?:^(?:\w+\W+)?|[,.] )(?:if|say|try|show|(?<![a-z]s )give|tell|make|put|move|run|roll"
    r"|do|apply|chart|resume|list|count|compare|same|now|and|lets|rate|grade|check|flip|swap|add|after)",
)
_JARGON = any_of(
    r"rollout|roll (?:it|this) out|(?:temp|temperature|heat)[ -]?map|market losers?",
    r"(?:match|position) id|(?:xg|og|gnu|gnubg)[ -]?id|explain(?:ed)?",
    r"(?:keith|thorp|kleinman) count|isight|epc|dmp|gammon[ -]?(?:go|save)|money (?:game|play)",
)
_REMARK = any_of(
    r"(?:he|she|they|opponent|i) (?:then |just |promptly |still )?(?:rolled|threw|danced|fanned|got)"
    r"|would have|ended up|anyway|lol|lmao|haha\w*|ugh|ouch",
)
_PLEASANTRY = any_of(
    "thanks?|thx|ty|cheers|nice|cool|love|hate|got it|i see|makes sense|fair enough|agreed?|good bot"
)


def find_sweeping_question(sentence: Sentence, position: Position) -> tuple[Asks, Span] | None:
    """Finds an order, or a question of where the decision flips. The clause is left for the other finders."""
    signs = _SWEEPING_SIGNS | {
        Asks.FLIPS: _SWEEPING_SIGNS[Asks.FLIPS] + (f"|{_FLIPS_OF_A_PLAY}" if position.dice else "")
    }
    for asks, pattern in signs.items():
        is_about_scores = asks is Asks.FLIPS and not position.dice and sentence.has(_SIGNS[Asks.SCORES])
        if (
            (found := sentence.find(pattern))
            and not is_about_scores
            and not sentence.has(r"\bto take\b.*%|(?:(?:wins|percent|chances)\b|%).*\bneed")
        ):
            return asks, Span(
                sentence.clause_at(found.start()).start, sentence.clause_at(found.end() - 1).end
            )
    return None


def find_question_of_the_odds(sentence: Sentence) -> Asks | None:
    """Comes before the plays are looked for, since these have "hit" and "blot" in them too."""
    if sentence.take_all(any_of(BLOTS_NEXT_TURN.words)):
        return Asks.NEXT
    return Asks.SHOTS if sentence.take(_WHICH_ROLLS_HIT) else None


def find_question(sentence: Sentence) -> Asks | None:
    found = [asks for asks, signs in _SIGNS.items() if sentence.find(signs)]
    # In "why, with so many shots?" the rest is detail.
    if sentence.find(any_of(_WHY, "what makes")) and Asks.ROLLOUT not in found:
        found.insert(0, Asks.WHY)
    for asks in found:
        sentence.take_all(_SIGNS[asks])
    return next(iter(found), None)


def clause_asks(words: str) -> bool:
    return "?" in words or re.search(f"{_OPENING}{_QUESTION_WORD}|{_EITHER_OR}|{_REQUEST}", words) is not None


def is_a_question(sentence: Sentence) -> bool:
    return "?" in sentence.whole or sentence.has(_OPENING + _QUESTION_WORD) or sentence.has(_EITHER_OR)


def is_a_request(sentence: Sentence) -> bool:
    return is_a_question(sentence) or sentence.has(_REQUEST)


def has_jargon(sentence: Sentence) -> bool:
    """Says whether it has a term that is seldom used except to ask about a position."""
    return sentence.has(_JARGON)


def is_a_pleasantry(sentence: Sentence) -> bool:
    return sentence.has(_PLEASANTRY)


def is_a_remark(sentence: Sentence) -> bool:
    """Says whether it tells what happened, or what the member thinks, in a way that needs no answer."""
    return sentence.has(_REMARK)
