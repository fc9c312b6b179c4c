"""Tells the story around a question from the question."""

import re

from .questions import clause_asks, is_a_request
from .sentence import Sentence, Span, any_of
from .words import FAMILIAR

_ELSEWHERE = any_of(
    r"yesterday|tonight|tomorrow|today|ago|weekend|earlier|(?<!pay )(?<!paying )later"
    r"|morning|evening|afternoon|lately|(?<!id )never|(?<!i )always",
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|(?:last|next|this|all|every) (?:night|week|month|year)|every day|(?:last|every) time",
    r"years?|minutes?|mins?|seconds|secs|hours?|oclock|clock|\d+ ?[ap]m"
    r"|(?:previous|last|next|other|earlier) (?:game|match)|directing",
    r"won|lost|beat|beaten|keeps? rolling|story"
    r"|my (?:life|luck|wife|husband|phone|kid|son|daughter|dad|mum|mom|boss|dog|cat|train|bus)"
    r"|of course|naturally|typical|smh",
    r"tournament|tourney|club|league|chouette|semis?|finals?|quarters?"
    r"|(?:round|table|game|board|page|chapter|problem|week|day) #?\d+|book|lunch|dinner|beers?|pub",
    r"(?<!why would )(?:anyone|anybody)|everyone|someone|somebody|who wants|whos (?:up|in|playing|coming|around)",
    r"brb|gtg|bye|congrats|congratulations|how are you|whats up",
)
_BELONGS_TO_THIS_GAME = any_of(
    r"(?:bar|b|\d{1,2})/(?:\d{1,2}|off|o)|\d+ to \d+ and \d+ to \d+|\d ?a ?\d+ ?a|\d[ -]?away|actually|really|instead",
    r"passed|dropped|took|doubled|redoubled|cubed|cashed|let it go"
    r"|gave up|said (?:take|pass)|[1-4] down|accepted|refused|declined"
    r"|whipped|shipped|ate|folded|id (?:pass|take|drop)|should be on|pips"
    r"|held|waited|played on|(?:didnt|without|not) (?:doubl|cub)\w+",
    r"(?:^|i |and |went for the |(?<=\w )(?=made|slotted|anchored|pointed))"
    r"(?:just |always )?(?:slot|hit|ran|split|slotted"
    r"|anchored|pointed|covered|cleared|stayed|made|double hit)",
)
_NARRATES = any_of(r"rolled|threw|had|was|were|hed|got|came")
_EXPORT = re.compile(
    r"\beq\s?[.:]|\+-{1,2}\d|\d-ply\s{2}|\bpip count\s+[xo]:|\bscore is [xo]:|\bversion\b|cubeful|cubeless",
    re.IGNORECASE,
)


def is_an_export(text: str) -> bool:
    """Recognises what a program has copied along with its ID."""
    return _EXPORT.search(text) is not None


def is_a_story(sentence: Sentence) -> bool:
    """Says whether it still tells of another game or of life away from the board, or speaks to the club."""
    return sentence.has(_ELSEWHERE)


def set_stories_aside(sentence: Sentence, *, is_a_post: bool) -> list[Span]:
    """Forgets the clauses that only tell a story. Returns those that tell one, but also say what was done here.

    A post's story is the usual thing, so there any remark in the past tense or in strange words counts as one.
    """
    mixed = []
    asks_something = is_a_request(sentence)
    for clause in sentence.clauses:
        words = sentence.text_of(clause)
        is_narrated = re.search(_NARRATES, words) or set(re.findall("[a-z]+", words)) - FAMILIAR
        if clause_asks(words) or not (re.search(_ELSEWHERE, words) or (is_a_post and is_narrated)):
            continue
        if re.search(_BELONGS_TO_THIS_GAME, words):
            mixed.append(clause)
        elif asks_something or is_a_post:
            sentence.forget(clause)
    if asks_something:
        for clause in mixed:
            for found in re.finditer(_ELSEWHERE, sentence.whole[: clause.end]):
                if found.start() >= clause.start:
                    sentence.forget(Span(*found.span()))
    return mixed
