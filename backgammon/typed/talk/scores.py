"""Finds a score."""

import re

from ...position import Away, Colour, Position, PositionError
from ..score import MONEY, MatchScore
from .people import PERSON, colour_of, last_person
from .sentence import Sentence

_NUMBER = r"(?<![\d/.])(\d{1,2})(?!\d)"
_AWAY = r" ?-? ?(?:away\b|a(?![a-z])(?!(?<= a) [a-z]{3}))"  # In "13/7 a blunder", the word is no score.
_BETWEEN = r"[ ,/:-]*(?:(?:versus|and|to|against) ?)?"
_PAIR = r"(?<![\d/.:-])(\d{1,2}) ?(?:-|:(?!\d\d)| to ) ?(\d{1,2})(?![\d/%*(]|-\d)"
_LEVEL = r"\b(\d{1,2})[ -]?(?:all(?! the way)|each|apiece)\b|\b(?:tied|level)(?: at)? (\d{1,2})\b(?!-)"
_LENGTHS = (
    r"\b(\d{1,2})[ -]?(?:point|p) (?:match|game)\b",
    r"\b(?:match|game|playing|first|race) (?:up )?to (\d{1,2})\b",
    r"\b(?:in|of) an? (\d{1,2})[ -]?point\b",
)
_LEADS, _TRAILS = (
    r"lead|leads|leading|led|up|ahead|winning",
    r"trail|trails|trailing|trailed|down|behind|losing",
)
_STANDING = rf"\b(?:(?P<leads>{_LEADS})|{_TRAILS})\b"
_SCORE_IS = r"at|its|it is|it was|it were|scores?(?: is| was| were| of)?"
_BEFORE_A_SCORE = rf"\b(?:{_SCORE_IS}|tied|level|{_LEADS}|{_TRAILS})(?: by| really| actually| now)?:? $"
_NAMED = {
    r"\bdmp\b|\bdouble match ?point\b|\b1[ -]?point match\b": (1, 1),
    r"\bgammon[ -]?go\b|\b(?:at|for|about) gg\b": (2, 1),
    r"\bgammon[ -]?save\b|\b(?:at|for|about) gs\b|^gs\b": (1, 2),
}
_MONEY = (
    r"\b(?:money|unlimited|cash)[ -]?(?:game|play|session)s?\b|\bmoney\b|\bunlimited\b|\bfor (?:cash\b|\$+)"
)
_SWAPPED = (
    r"\b(?:flip|swap|revers|switch|invert)\w* (?:the )?scores?\b(?: a?round)?"
    r"|\bscores?(?: (?:is|was|were))? (?:flipped|swapped|reversed|switched|the other way(?: a?round)?)"
    r"|\b(?:reverse|opposite) score"
)
_ABOUT_THE_CUBE = r"\b(?:(?:re)?double|cube|take|pass|drop)\b"


def find_stated_score(sentence: Sentence, position: Position) -> MatchScore | None:
    """Finds a score that cannot be mistaken for a play or for dice. Raises PositionError for half of one."""
    if away := _named(sentence, position) or _points_needed(sentence, position):
        _take_length(sentence)
        sentence.take(_SWAPPED)
        return _with_its_stage(away, 0, sentence, position)
    if length := _take_length(sentence):
        pair = _take_level(sentence) or _take_pair(sentence, position, _PAIR)
        unsaid = position.score if sentence.take(r"\bsame score\b") else (0, 0)
        return _at_points(pair or unsaid, length, sentence, position)
    pair_and_length = r"(?<![\d/-])(\d{1,2})-(\d{1,2}) ?(?:to|of|in|/) ?(?:an? )?(\d{1,2})(?![\d/-])"
    if (found := sentence.find(pair_and_length)) and int(found[3]) > max(int(found[1]), int(found[2])):
        sentence.remove(found)
        return _at_points(_roller_first(found, sentence, position), int(found[3]), sentence, position)
    if position.away and sentence.take(_SWAPPED):
        pair = _take_pair(sentence, position, _PAIR) or (position.score[1], position.score[0])
        return _at_points(pair, position.match_length, sentence, position)
    return MONEY if sentence.take(_MONEY) else None


def find_bare_score(sentence: Sentence, position: Position) -> MatchScore | None:
    """Finds points won in the position's own match, once the plays have been taken. Raises PositionError."""
    pair = _take_level(sentence)
    for found in re.finditer(_PAIR, sentence.rest):
        if not pair and _is_a_score(found, sentence, position):
            sentence.remove(found)
            pair = _roller_first(found, sentence, position)
    if pair and not position.away:
        raise PositionError(
            "This is a money game, so give the match's length too: `{}-{} to 7`.".format(*pair)
        )
    if pair:
        return _at_points(pair, position.match_length, sentence, position)
    if not sentence.find(r"\bcrawford\b"):
        return None
    if not position.away or 1 not in position.away:
        raise PositionError("Give the score too, the roller's first: `1a4a crawford`.")
    return _with_its_stage(position.away, 0, sentence, position)


def _is_a_score(pair: re.Match[str], sentence: Sentence, position: Position) -> bool:
    before, after = sentence.before(pair), sentence.whole[pair.end() :]
    if re.search(r"\b(?:roll|rolls|rolled|rolling|with|a) $", before) or after.startswith(" to play"):
        return False
    is_announced = re.search(_BEFORE_A_SCORE, before) or re.match(
        rf" (?:{_STANDING}|(?:post.?)?crawford)", after
    )
    is_announced = is_announced or re.search(r"\bscore\b[^\d·]*$", sentence.rest[: pair.start()])
    if not position.away:
        return bool(is_announced) and not re.search(r"\bit(?:s| is| was| were) $", before)
    return bool(is_announced) or ("0" in pair.groups() and not sentence.strange_words)


def _named(sentence: Sentence, position: Position) -> Away | None:
    for pattern, (ours, theirs) in _NAMED.items():
        if found := sentence.take(pattern):
            is_the_opponents = _whose(found, sentence, position) is position.colour.other
            return (theirs, ours) if is_the_opponents else (ours, theirs)
    return None


def _points_needed(sentence: Sentence, position: Position) -> Away | None:
    if level := sentence.take(
        rf"{_NUMBER}{_AWAY}[ -](?:each|all|both|apiece)\b",
        rf"\b(?:both|each)(?: [a-z]+){{0,2}} {_NUMBER}{_AWAY}(?!{_BETWEEN}\d)",
        rf"\b(?:both|each)(?: of us| sides?| players?)? need(?:s|ed)? {_NUMBER}",
    ):
        return int(level[1]), int(level[1])
    if pair := sentence.take(
        rf"{_NUMBER}{_AWAY}{_BETWEEN}(\d{{1,2}}){_AWAY}",
        rf"{_NUMBER}[ /,-]+(\d{{1,2}}){_AWAY}",
        rf"{_NUMBER}{_AWAY}(?:/| versus | to )?(\d{{1,2}})\b",
        r"(?<![\w/-])-(\d{1,2})[ ,/:]*(?:versus )?-(\d{1,2})\b",
    ):
        return _roller_first(pair, sentence, position)
    return _needed_by_each(sentence, position)


def _needed_by_each(sentence: Sentence, position: Position) -> Away | None:
    """Reads "I was 4 away and he was 2". In a match, a side that is not named keeps its score."""
    who = rf"(?P<who>{PERSON})(?: (?:is|was|were|am|are|being|at|only|just|still)){{0,2}}"
    needs = rf"{who} (?:needs?|needed|needing) (?P<number>\d{{1,2}})\b(?: point| more)?(?!%)"
    is_away = rf"{who} (?P<number>\d{{1,2}}){_AWAY}"
    away_for = rf"\b(?P<number>\d{{1,2}}){_AWAY} for (?P<who>{PERSON})"
    if not (first := sentence.take(is_away, away_for, needs)):
        return None
    needed = dict(zip((position.colour, position.colour.other), position.away or (), strict=False))
    second = sentence.take(is_away, away_for, needs, rf"{who} (?P<number>\d{{1,2}})\b(?![/-]| pips?| on\b)")
    for found in filter(None, (first, second)):
        needed[colour_of(found["who"], position)] = int(found["number"])
    if not second and (other := sentence.take(rf"{_NUMBER}{_AWAY}")):
        needed[colour_of(first["who"], position).other] = int(other[1])
    if len(needed) < len(Colour):
        raise PositionError("Give both players' scores, the roller's first: `3a5a`.")
    return needed[position.colour], needed[position.colour.other]


def _take_length(sentence: Sentence) -> int:
    found = sentence.take(*_LENGTHS)
    return int(found[1]) if found else 0


def _take_level(sentence: Sentence) -> Away | None:
    found = sentence.take(_LEVEL)
    return (int(found[1] or found[2]),) * 2 if found else None


def _take_pair(sentence: Sentence, position: Position, pattern: str) -> Away | None:
    """Prefers a pair that is announced as a score, since another may be the dice."""
    pairs = list(re.finditer(pattern, sentence.rest))
    announced = [pair for pair in pairs if re.search(_BEFORE_A_SCORE, sentence.before(pair))]
    if not pairs:
        return None
    found = (announced or pairs)[-1]
    sentence.remove(found)
    return _roller_first(found, sentence, position)


def _whose(found: re.Match[str], sentence: Sentence, position: Position) -> Colour:
    """Says whose figure comes first: that of the player whom the words next to the score name, or the roller's."""
    if after := re.match(rf" (?:to|for) ({PERSON})(?! (?:on|to|own|hold|ha))", sentence.whole[found.end() :]):
        return colour_of(after[1], position)
    being = rf"(?: (?:is|was|were|am|are|at|by|{_LEADS}|{_TRAILS}))*"
    before = re.search(rf"{PERSON}{being} $", sentence.before(found))
    return (before and last_person(before[0], position)) or position.colour


def _roller_first(pair: re.Match[str], sentence: Sentence, position: Position) -> Away:
    first, second = int(pair[1]), int(pair[2])
    whose = _whose(pair, sentence, position)
    if standing := re.search(_STANDING, sentence.whole[max(pair.start() - 14, 0) : pair.end() + 9]):
        are_points_needed = "a" in re.sub(r"to|\d", "", pair[0]) or pair[0].startswith("-")
        first, second = sorted((first, second), reverse=bool(standing["leads"]) != are_points_needed)
    return (first, second) if whose is position.colour else (second, first)


def _at_points(won: Away, length: int, sentence: Sentence, position: Position) -> MatchScore:
    away = length - won[0], length - won[1]
    return _with_its_stage(away, length, sentence, position)


def _with_its_stage(away: Away, length: int, sentence: Sentence, position: Position) -> MatchScore:
    """At 1-away it is the Crawford game, unless the words or the cube show that it is past. The reply says which."""
    is_past = bool(sentence.take(r"\b(?:post|after)[ -]?crawford\b|\bpc\b"))
    is_crawford = bool(sentence.take(r"\bcrawford\b|(?<=[\W·])c\b"))
    sentence.take_all(r"\b(?:match )?scores?\b", _STANDING.replace("?P<leads>", "") + r"(?! by| in the race)")
    needs_the_cube = position.cube > 1 or position.offer or sentence.has(_ABOUT_THE_CUBE)
    is_past |= bool(needs_the_cube) and not is_crawford and not sentence.has(r"\bgammon[ -]?(?:go|save)\b")
    return MatchScore(away, crawford=away.count(1) == 1 and not is_past, length=length)
